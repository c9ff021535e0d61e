#include "frl_sites.h"

#include "internal/frl_tables.h"

static const frl_test *failed_test(const frl_error *error) {
    const unsigned form = error->table->form;
    return form >= FRL_FORM_SIGNED && form <= FRL_FORM_CODED_STRING ? error->detail : NULL;
}

/* The site that is about the failed constraint alone, or 0. */
static uint32_t own_site(const frl_error *error) {
    const frl_table *table = error->table;
    const frl_keyword keyword = error->keyword;
    if (failed_test(error)) return failed_test(error)->site;
    if (table->form == FRL_FORM_LOGIC) return error->site;
    if (!table->is_itemized) return 0;
    if (keyword == FRL_KW_REQUIRED)
        return table->site + 2U +
               (uint32_t)((const frl_slot *)error->detail - ((const frl_struct_table *)table)->slots);
    if (keyword == FRL_KW_MAX_LENGTH || keyword == FRL_KW_MAX_ITEMS) return table->site + 2U;
    return table->site +
           (error->detail || keyword == FRL_KW_MIN_LENGTH || keyword == FRL_KW_MIN_ITEMS ? 1U : 0U);
}

bool frl_has_site(const frl_error *error, const frl_schema *schema) {
    if (!schema || error->status != FRL_SCHEMA_VALIDATION || !error->table) return false;
    const uint32_t own = own_site(error);
    return (own || error->site) && own <= schema->site_count && error->site <= schema->site_count;
}

/* Adds a page's text up to a tab or the end of the line, and returns that. */
static const char *add_expanded(frl_line *line, const frl_schema *schema, const char *p) {
    for (; *p != '\t' && *p != '\n'; p++) {
        const char *phrase = schema->abbreviations;
        if ((unsigned char)*p >= ' ') {
            frl_line_bytes(line, p, 1);
            continue;
        }
        for (char before = (char)(*p - 1); before > 0; phrase++) before = (char)(before - (*phrase == '\0'));
        frl_line_text(line, phrase);
    }
    return p;
}

/* Adds the site's location, and returns what follows it on its line. */
static const char *add_site(frl_line *line, const frl_schema *schema, uint32_t site) {
    const size_t start = line->len;
    const char *p = schema->pages[(site - 1) / FRL_SITES_PER_PAGE];
    for (size_t before = (site - 1) % FRL_SITES_PER_PAGE;; before--) {
        line->len = start + (unsigned char)*p++ - 1;
        p = add_expanded(line, schema, p);
        if (before == 0) return p;
        while (*p++ != '\n') continue;
    }
}

void frl_line_location(frl_line *line, const frl_error *error, const frl_schema *schema) {
    const size_t start = line->len;
    if (own_site(error)) add_site(line, schema, own_site(error));
    if (line->len > start || !error->site) return;
    add_site(line, schema, error->site);
    if (error->member) {
        frl_line_text(line, "/properties/");
        frl_line_text(line, error->member);
    }
    for (unsigned i = 0; i < error->arrays; i++) frl_line_text(line, "/items");
    frl_line_text(line, "/");
    frl_line_text(line, frl_keyword_name(error->keyword));
}

bool frl_line_stored_cause(frl_line *line, const frl_error *error, const frl_schema *schema) {
    const char *p = own_site(error) ? add_site(&(frl_line){NULL, 0, 0}, schema, own_site(error)) : "";
    if (*p != '\t') return false;
    add_expanded(line, schema, p + 1);
    return true;
}

size_t frl_error_location(char *out, size_t cap, const frl_error *error, const frl_schema *schema) {
    frl_line line = {out, cap, 0};
    if (frl_has_site(error, schema)) frl_line_location(&line, error, schema);
    return frl_line_end(&line);
}
