/* Writes the message of an error. */
#include "frl_describe.h"
#include "frl_locate.h"
#include "frl_sites.h"

#include "internal/frl_tables.h"

static void add_broken_constraint(frl_line *line, const frl_error *error, const frl_schema *schema,
                                  frl_str json, size_t offset) {
    const frl_table *table = error->table;
    /* A logic table or a test without a stored message belongs to another schema. */
    if (!frl_line_stored_cause(line, error, schema) && table->form != FRL_FORM_LOGIC)
        frl_line_constraint(line, error);
    if (error->detail != table || table->form == FRL_FORM_ENUM || offset >= json.len) return;
    const char *nearest = frl_nearest_name(table, json.text + offset);
    if (!nearest) return;
    frl_line_text(line, "; did you mean \"");
    while (*nearest) frl_line_character(line, frl_decode(&nearest));
    frl_line_text(line, "\"?");
}

static const char *other_cause(const frl_error *error, frl_str json, size_t offset) {
    if (error->cause) return frl_cause_meaning(error->cause);
    if (error->status == FRL_INVALID_JSON && (json.text || error->offset == 0))
        return frl_syntax_cause(json.text, json.len, offset);
    if (error->status == FRL_LIMIT_EXCEEDED && error->offset > 0) return "nested more deeply than the limit";
    return frl_core_status_meaning(error->status);
}

void frl_line_failure(frl_line *line, const frl_error *error, const frl_schema *schema, frl_str json,
                      size_t offset) {
    const bool has_site = frl_has_site(error, schema);
    if (has_site)
        add_broken_constraint(line, error, schema, json, offset);
    else
        frl_line_text(line, other_cause(error, json, offset));
    frl_line_text(line, " [");
    frl_line_status(line, error->status);
    frl_line_text(line, "]");
    if (error->keyword == FRL_KW_NONE) return;
    frl_line_text(line, " (");
    if (has_site)
        frl_line_location(line, error, schema);
    else
        frl_line_text(line, frl_keyword_name(error->keyword));
    frl_line_text(line, ")");
}

static void put_description(frl_line *line, const frl_error *error, const frl_schema *schema,
                            const char *json, size_t len) {
    size_t before = line->len;
    frl_line_pointer(line, error, json, len);
    if (line->len > before) frl_line_text(line, ": ");
    frl_line_failure(line, error, schema, (frl_str){json, len}, error->offset);
}

size_t frl_error_describe(char *out, size_t cap, const frl_error *error, const frl_schema *schema,
                          const char *json, size_t len) {
    frl_line line = {out, cap, 0};
    put_description(&line, error, schema, json, len);
    return frl_line_end(&line);
}

size_t frl_error_format(char *out, size_t cap, const frl_error *error, const frl_schema *schema,
                        const char *json, size_t len) {
    frl_line line = {out, cap, 0};
    frl_position position = frl_error_position(error, json, len);
    frl_line_text(&line, "line ");
    frl_line_number(&line, position.line);
    frl_line_text(&line, ", column ");
    frl_line_number(&line, position.column);
    frl_line_text(&line, ": ");
    put_description(&line, error, schema, json, len);
    return frl_line_end(&line);
}
