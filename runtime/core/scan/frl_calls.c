#include "internal/frl_calls.h"

const char *frl_call_first(frl_scan *s, const char *p, char closer, bool *more) {
    return frl_first(s, p, closer, more);
}

const char *frl_call_next(frl_scan *s, const char *p, char closer, bool *more) {
    return frl_next(s, p, closer, more);
}

const char *frl_call_colon(frl_scan *s, const char *p) {
    return frl_colon(s, p);
}

const char *frl_call_name(frl_scan *s, const char *p, frl_text *name) {
    return frl_name(s, p, name);
}

const char *frl_call_string(frl_scan *s, const char *p, frl_text *text) {
    return frl_string(s, p, text);
}

const char *frl_call_read_number(frl_scan *s, const char *p, frl_number *number) {
    return frl_read_number(s, p, number);
}

/* Many messages end with a small integer, too near the end for frl_number_read_short. So it gets a copy. */
FRL_INLINE const char *read_last_integer(const frl_scan *s, const char *p, frl_number *number) {
    if (!FRL_FOR_SPEED) return NULL;
    if (!FRL_VECTOR || s->end - p > 8 || s->end - s->start < 8) return NULL;
    const uint64_t last = frl_load64(s->end - 8) >> 8 * (8 - (s->end - p));
    char padded[24] = {0};
    memcpy(padded, &last, sizeof last);
    FRL_TRY(frl_number_read_short(number, padded, padded + sizeof padded));
    number->text = p;
    return p + number->len;
}

const char *frl_call_bounded_integer(frl_scan *s, const char *p, frl_number *number, int64_t min,
                                     int64_t max) {
    const char *after = read_last_integer(s, p, number);
    FRL_TRY(p = after ? after : frl_read_number(s, p, number));
    const bool is_valid = frl_number_is_integer(number) &&
                          (min == INT64_MIN || frl_number_compare(number, min, 0) >= 0) &&
                          (max == INT64_MAX || frl_number_compare(number, max, 0) <= 0);
    return is_valid ? p : frl_refuse(s);
}

const char *frl_call_bounded_string(frl_scan *s, const char *p, frl_text *text, size_t min, size_t max) {
    return frl_bounded_string(s, p, text, min, max);
}

frl_key *frl_call_names_add(frl_scan *s, frl_names *names, frl_text name, uint32_t stride) {
    return frl_names_add(s, names, name, stride);
}
