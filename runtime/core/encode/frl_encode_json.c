/* Writes an frl_json, minified.
 *
 * The validator sees only the whole output. So this must itself refuse text that is not one value, such as
 * `1,"admin":true`, and text that becomes another value without its whitespace, such as `1 2`. */
#include "frl_writer.h"

#include "internal/frl_token.h"

/* Returns the byte after the closing quote, or NULL. */
FRL_INLINE const char *pass_string(const char *p, const char *end) {
    const uint64_t ones = UINT64_MAX / 255;
    for (p++; p < end; p += *p == '\\' && end - p > 1 ? 2 : 1) {
        for (; FRL_FOR_SPEED && end - p > 8; p += 8) {
            uint64_t word = frl_load64(p);
            uint64_t found =
                (((word ^ ones * '"') - ones) | ((word ^ ones * '\\') - ones)) & ~word & ones * 0x80;
            if (!found) continue;
#if FRL_VECTOR
            p += (unsigned)__builtin_ctzll(found) / 8;
#endif
            break;
        }
        if (*p == '"') return p + 1;
    }
    return NULL;
}

FRL_INLINE bool is_in_word(char c) {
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
            FRL_TRY(p = pass_string(p, end));
        } else if (*p == '{' || *p == '[') {
            depth++, p++;
        } else if (depth > 0 && (*p == '}' || *p == ']')) {
            depth--, p++;
        } else if (depth > 0 && (*p == ',' || *p == ':')) {
            p++;
        } else if (is_in_word(*p)) {
            while (p < end && is_in_word(*p)) p++;
        } else if (frl_is_space(*p)) {
            bool after_word = is_in_word(p[-1]);
            frl_put(w, unwritten, (size_t)(p - unwritten));
            while (p < end && frl_is_space(*p)) p++;
            if (after_word && p < end && is_in_word(*p)) return NULL;
            unwritten = p;
        } else {
            return NULL;
        }
    } while (depth > 0);
    frl_put(w, unwritten, (size_t)(p - unwritten));
    return p;
}

bool frl_write_json(frl_writer *w, const frl_type *type, const char *value) {
    const frl_json *json = (const frl_json *)(const void *)value;
    (void)type;
    if (!frl_writer_admits(w, json->len)) return false;
    if (json->text) {
        const char *p = json->text;
        const char *end = p + json->len;
        while (p < end && frl_is_space(*p)) p++;
        while (p < end && frl_is_space(end[-1])) end--;
        if (write_value(w, p, end) == end) return true;
    }
    return frl_writer_fail(w, FRL_INVALID_JSON, FRL_KW_NONE);
}
