/* The commonest checks of a scalar, made together with its reading: a type, then bounds. See note [cursor].
 */
#ifndef FRL_BOUNDED_H
#define FRL_BOUNDED_H

#include "frl_string.h"
#include "frl_token.h"

/* Three sites follow each other from `site`: the type's, the lower bound's and the upper bound's. */
typedef struct frl_number_rule {
    int64_t min, max;
    uint32_t site;
    uint8_t min_keyword, max_keyword; /* Which sort of bound each is; FRL_KW_NONE if there is none. */
    bool integer;
} frl_number_rule;

typedef struct frl_string_rule {
    uint32_t min, max; /* Code points. */
    uint32_t site;
} frl_string_rule;

/* Any token at `p`. The general form, which frl_bounded_number only shortens. */
const char *frl_check_number(frl_scan *s, const char *p, frl_number *number, const frl_number_rule *rule);

FRL_INLINE const char *frl_bounded_number(frl_scan *s, const char *p, frl_number *number,
                                          const frl_number_rule *rule) {
    if (!FRL_FOR_SPEED) return frl_check_number(s, p, number, rule);
    const char *after = frl_number_read_short(number, p, s->end);
    if (FRL_LIKELY(after)) {
        int64_t value = (int64_t)number->digits;
        bool is_above = !rule->min_keyword ||
                        (rule->min_keyword == FRL_KW_MINIMUM ? value >= rule->min : value > rule->min);
        bool is_below = !rule->max_keyword ||
                        (rule->max_keyword == FRL_KW_MAXIMUM ? value <= rule->max : value < rule->max);
        if (FRL_LIKELY(is_above && is_below)) return after;
    }
    frl_number general; /* Keeps the caller's in registers. */
    after = frl_check_number(s, p, &general, rule);
    *number = general;
    return after;
}

/* Any token at `p`. The general form, which frl_bounded_string only shortens. */
const char *frl_check_string(frl_scan *s, const char *p, frl_text *text, const frl_string_rule *rule);

FRL_INLINE const char *frl_bounded_string(frl_scan *s, const char *p, frl_text *text,
                                          const frl_string_rule *rule) {
    if (!FRL_FOR_SPEED) return frl_check_string(s, p, text, rule);
    if (FRL_LIKELY(*p == '"')) {
        const char *after = frl_string(s, p, text);
        FRL_TRY(after);
        if (FRL_LIKELY(text->len <= rule->max && frl_has_length(*text, rule->min))) return after;
    }
    frl_text general;
    p = frl_check_string(s, p, &general, rule);
    *text = general;
    return p;
}

#endif
