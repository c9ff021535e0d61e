#include "frl_refusal.h"

#include "frl_locate.h"

size_t frl_refusal_describe(char *out, size_t cap, const frl_refusal *why) {
    frl_json text = why->text.text ? why->text : (frl_json){"", 0};
    const char *cause = why->cause;
    /* frl_error_describe has messages only for the statuses of the core. */
    if (!cause && why->error.status > FRL_SCHEMA_VALIDATION)
        cause =
            why->error.cause ? frl_cause_meaning(why->error.cause) : frl_status_meaning(why->error.status);
    if (!cause) return frl_error_describe(out, cap, &why->error, why->schema, text.text, text.len);
    frl_line line = {out, cap, 0};
    frl_line_pointer(&line, &why->error, text.text, text.len);
    if (line.len > 0) frl_line_text(&line, ": ");
    frl_line_text(&line, cause);
    frl_line_text(&line, " [");
    frl_line_text(&line, frl_status_name(why->error.status));
    frl_line_text(&line, "]");
    return frl_line_end(&line);
}
