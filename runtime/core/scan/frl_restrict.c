/* Holds the numbers of a scan to a profile. */
#include "internal/frl_token.h"

static bool starts_with(const frl_scan *s, const char *p, const char *prefix) {
    while (*prefix && p < s->end && *p == *prefix) p++, prefix++;
    return !*prefix;
}

static const char *check_number(frl_scan *s, const char *p, const frl_number *number, const char *after) {
    if (FRL_LIKELY(number->len > 0)) return s->admits(number) ? after : frl_fail(s, p, FRL_UNSAFE_NUMBER);
    /* The profiles count these as numbers that they do not admit. */
    bool is_nonfinite = starts_with(s, p, "NaN") || starts_with(s, p + (*p == '-'), "Infinity");
    return is_nonfinite ? frl_fail(s, p, FRL_UNSAFE_NUMBER) : frl_fail(s, after, FRL_INVALID_JSON);
}

void frl_restrict(frl_scan *s, frl_number_test *admits) {
    s->admits = admits;
    s->check_number = check_number;
}
