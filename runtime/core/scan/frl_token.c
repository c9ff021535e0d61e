#include "internal/frl_token.h"

#include "internal/frl_string.h"

const char *frl_seek_token(frl_scan *s, const char *p) {
    for (; p < s->end; p++) {
        if (frl_is_visible(*p) || !frl_is_space(*p)) return p;
        while (FRL_FOR_SPEED && s->end - p > 4 && frl_load32(p + 1) == frl_load32("    ")) p += 4;
    }
    return frl_fail(s, p, FRL_INVALID_JSON);
}

/* frl_seek_token, without the call where there is no whitespace. */
FRL_TINY const char *token(frl_scan *s, const char *p) {
    return p < s->end && frl_is_visible(*p) ? p : frl_seek_token(s, p);
}

const char *frl_seek_colon(frl_scan *s, const char *p) {
    FRL_TRY(p = token(s, p));
    return *p == ':' ? token(s, p + 1) : frl_fail(s, p, FRL_INVALID_JSON);
}

const char *frl_seek_first(frl_scan *s, const char *p, char closer, bool *more) {
    *more = false;
    if (s->depth_left == 0) return frl_fail(s, p, FRL_LIMIT_EXCEEDED);
    FRL_TRY(p = token(s, p + 1));
    if (*p == closer) return p + 1;
    s->depth_left--;
    *more = true;
    return p;
}

const char *frl_seek_next(frl_scan *s, const char *p, char closer, bool *more) {
    *more = false;
    FRL_TRY(p = token(s, p));
    if (*p == closer) {
        s->depth_left++;
        return p + 1;
    }
    if (*p != ',') return frl_fail(s, p, FRL_INVALID_JSON);
    FRL_TRY(p = token(s, p + 1));
    *more = true;
    return p;
}

const char *frl_read_literal(frl_scan *s, const char *p) {
    const char *rest = *p == 't' ? "true" : *p == 'f' ? "false" : "null";
    while (*rest && p < s->end && *p == *rest) p++, rest++;
    return *rest ? frl_fail(s, p, FRL_INVALID_JSON) : p;
}

const char *frl_skip_scalar(frl_scan *s, const char *p) {
    if (*p == '"') return frl_skip_string(s, p);
    if (frl_is_boolean(*p)) return frl_boolean(s, p);
    if (*p == 'n') return frl_null(s, p);
    if (FRL_FOR_SPEED && !s->check_number) {
        const char *after = frl_number_skip(p, s->end);
        if (after) return after;
    }
    frl_number number;
    return frl_read_number(s, p, &number);
}
