/* Writes an frl_json, minified.
 *
 * The validator sees only the whole output. So this must itself refuse text that is not one value, such as
 * `1,"admin":true`, and text that becomes another value without its whitespace, such as `1 2`. */
#include "frl_writer.h"

#include "../value/frl_span.h"
#include "internal/frl_token.h"

FRL_INLINE bool is_in_bare_token(char c) {
    return (unsigned char)((c | 0x20) - 'a') < 26 || frl_is_number(c) || c == '.' || c == '+';
}

/* Returns the end of the value at `p`, or NULL. Only brackets and strings are followed; the validator does
 * the rest. */
static const char *write_value(frl_writer *w, const char *p, const char *end) {
    const char *unwritten = p;
    size_t depth = 0;
    do {
        if (p == end) return NULL;
        if (*p == '"') {
            FRL_TRY(p = frl_pass_string(p, end));
        } else if (*p == '{' || *p == '[') {
            depth++, p++;
        } else if (depth > 0 && (*p == '}' || *p == ']')) {
            depth--, p++;
        } else if (depth > 0 && (*p == ',' || *p == ':')) {
            p++;
        } else if (is_in_bare_token(*p)) {
            while (p < end && is_in_bare_token(*p)) p++;
        } else if (frl_is_space(*p)) {
            bool after_bare_token = is_in_bare_token(p[-1]);
            frl_put(w, unwritten, (size_t)(p - unwritten));
            p = frl_pass_space(p, end);
            if (after_bare_token && p < end && is_in_bare_token(*p)) return NULL;
            unwritten = p;
        } else {
            return NULL;
        }
    } while (depth > 0);
    frl_put(w, unwritten, (size_t)(p - unwritten));
    return p;
}

bool frl_encode_json(frl_writer *w, const void *value, const void *setting) {
    const frl_json *json = value;
    (void)setting;
    if (json->len > FRL_MAX_SIZE) return frl_writer_fail(w, FRL_LIMIT_EXCEEDED, FRL_CAUSE_NONE);
    if (json->text) {
        const char *p = json->text;
        const char *end = p + json->len;
        p = frl_pass_space(p, end);
        while (p < end && frl_is_space(end[-1])) end--;
        const size_t start = w->len;
        if (write_value(w, p, end) == end) return true;
        if (!w->flush) w->len = start;
    }
    return frl_writer_fail(w, FRL_INVALID_JSON, FRL_CAUSE_NOT_ONE_VALUE);
}
