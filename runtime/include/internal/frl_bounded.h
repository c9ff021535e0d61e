/* The commonest checks of a scalar, made together with its reading: a type, then bounds. Each function takes
 * any token at `p`. See note [cursor]. */
#ifndef FRL_BOUNDED_H
#define FRL_BOUNDED_H

#include "frl_string.h"
#include "frl_token.h"

/* Dedicated code gives no reasons. The machine finds them afterwards: see frl_run_dedicated. */
FRL_TINY const char *frl_refuse(frl_scan *s) {
    s->cx->error.status = FRL_SCHEMA_VALIDATION;
    return NULL;
}

/* The general form, which frl_bounded_integer only shortens. */
const char *frl_call_bounded_integer(frl_scan *s, const char *p, frl_number *number, int64_t min,
                                     int64_t max);

/* INT64_MIN and INT64_MAX stand for no bound. */
FRL_INLINE const char *frl_bounded_integer(frl_scan *s, const char *p, frl_number *number, int64_t min,
                                           int64_t max) {
    const char *after = frl_number_read_short(number, p, s->end);
    if (FRL_LIKELY(after && frl_number_small_value(number) >= min && frl_number_small_value(number) <= max))
        return after;
    frl_number general; /* Keeps the caller's in registers. */
    after = frl_call_bounded_integer(s, p, &general, min, max);
    *number = general;
    return after;
}

const char *frl_call_bounded_string(frl_scan *s, const char *p, frl_text *text, size_t min, size_t max);

/* The bounds count code points. */
FRL_INLINE const char *frl_bounded_string(frl_scan *s, const char *p, frl_text *text, size_t min,
                                          size_t max) {
    if (FRL_UNLIKELY(*p != '"')) return frl_refuse(s);
    FRL_TRY(p = frl_string(s, p, text));
    return FRL_LIKELY(frl_has_length(*text, min) && !frl_has_length(*text, max + 1)) ? p : frl_refuse(s);
}

#endif
