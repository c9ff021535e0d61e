/* See note [rounding]. Nothing here computes with floating point. */
#include "internal/frl_real.h"

#include "internal/frl_double.h"
#include "internal/frl_parse.h"

/* Integers that are ordered as the values are, with -0 equal to 0. */
FRL_INLINE int64_t rank_of_double(const void *value) {
    uint64_t bits = frl_load64(value);
    return bits >> 63 ? -(int64_t)(bits & INT64_MAX) : (int64_t)bits;
}

FRL_INLINE int32_t rank_of_float(const void *value) {
    uint32_t bits = frl_load32(value);
    return bits >> 31 ? -(int32_t)(bits & INT32_MAX) : (int32_t)bits;
}

bool frl_decode_double(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    enum { MOST_WHOLE_DIGITS = 308 };
    const frl_number *number = &token->number;
    const bool fits = frl_number_to_double(number, out);
    (void)setting;
    if (FRL_UNLIKELY(!fits)) {
        frl_no_space(s, number->text, FRL_CAUSE_OVERFLOW);
        if (number->exponent < 0) s->cx->error.cause = FRL_CAUSE_UNDERFLOW;
        if (number->plain && number->len <= MOST_WHOLE_DIGITS) s->cx->error.cause = FRL_CAUSE_PRECISION;
    }
    return fits;
}

bool frl_decode_double_bounded(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    const frl_real_rules *rules = setting;
    if (!frl_decode_double(s, out, token, NULL)) return false;
    return !rules ||
           (rank_of_double(out) >= rank_of_double(&rules->limits.as_double[0]) &&
            rank_of_double(out) <= rank_of_double(&rules->limits.as_double[1])) ||
           frl_no_space(s, token->number.text, FRL_CAUSE_ROUNDING);
}

bool frl_decode_float(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    const frl_real_rules *rules = setting;
    frl_number number = token->number;
    number.plain = false; /* Whoever chooses `float` has chosen rounding, for integers too. */
    if (FRL_UNLIKELY(!frl_number_to_float(&number, out))) {
        if (number.exponent >= 0) return frl_no_space(s, number.text, FRL_CAUSE_OVERFLOW);
        memset(out, 0, sizeof(float));
    }
    if (!rules) return true;
    const float *least = &rules->limits.as_float[0];
    const float *greatest = &rules->limits.as_float[1];
    if (rank_of_float(out) < rank_of_float(least)) memcpy(out, least, sizeof *least);
    if (rank_of_float(out) > rank_of_float(greatest)) memcpy(out, greatest, sizeof *greatest);
    /* Bounds may lie so close together that no float is between them. */
    return rank_of_float(out) >= rank_of_float(least) || frl_no_space(s, number.text, FRL_CAUSE_ROUNDING);
}
