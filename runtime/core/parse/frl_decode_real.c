/* See note [rounding]. Nothing here computes with floating point. */
#include "internal/frl_real.h"

#include "internal/frl_double.h"
#include "internal/frl_parse.h"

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
    const frl_real_constraints *constraints = setting;
    if (!frl_decode_double(s, out, token, NULL)) return false;
    return !constraints || frl_double_is_within(out, constraints) ||
           frl_no_space(s, token->number.text, FRL_CAUSE_ROUNDING);
}

bool frl_decode_float(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    const frl_real_constraints *constraints = setting;
    frl_number number = token->number;
    number.plain = false; /* Whoever chooses `float` has chosen rounding, for integers too. */
    if (FRL_UNLIKELY(!frl_number_to_float(&number, out))) {
        if (number.exponent >= 0) return frl_no_space(s, number.text, FRL_CAUSE_OVERFLOW);
        memset(out, 0, sizeof(float));
    }
    if (!constraints) return true;
    const float *least = &constraints->limits.as_float[0];
    const float *greatest = &constraints->limits.as_float[1];
    if (frl_rank_of_float(out) < frl_rank_of_float(least)) memcpy(out, least, sizeof *least);
    if (frl_rank_of_float(out) > frl_rank_of_float(greatest)) memcpy(out, greatest, sizeof *greatest);
    /* Bounds may lie so close together that no float is between them. */
    return frl_float_is_within(out, constraints) || frl_no_space(s, number.text, FRL_CAUSE_ROUNDING);
}
