/* The decoders that look at what a number would be written back as. See note [rounding]. */
#include "internal/frl_real.h"

#include "internal/frl_double.h"
#include "internal/frl_parse.h"

/* A double keeps any 15 digits, unless it is subnormal. */
static bool is_surely_kept(const frl_number *number) {
    return number->digits < UINT64_C(1000000000000000) && number->tail_count == 0 && number->exponent > -300;
}

static bool keeps_step(frl_scan *s, const frl_number *given, const char *text, size_t len,
                       const frl_real_constraints *constraints) {
    frl_number written;
    frl_number_read(&written, text, text + len);
    return frl_number_is_multiple(&written, constraints->step_digits, constraints->step_exponent) ||
           frl_no_space(s, given->text, FRL_CAUSE_ROUNDING);
}

bool frl_decode_double_multiple(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    char text[FRL_NUMBER_TEXT_MAX];
    return frl_decode_double_bounded(s, out, token, setting) &&
           (is_surely_kept(&token->number) ||
            keeps_step(s, &token->number, text, frl_spell_double(text, *(const double *)out, setting),
                       setting));
}

bool frl_decode_float_multiple(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    char text[FRL_NUMBER_TEXT_MAX];
    return frl_decode_float(s, out, token, setting) &&
           keeps_step(s, &token->number, text, frl_spell_float(text, *(const float *)out, setting), setting);
}

/* Dedicated code confirms nothing. It fails here, and the machine then reads the text again. */
static bool flag_unless_same(frl_scan *s, const frl_number *number, const char *written, size_t len) {
    if (frl_number_compare_text(number, written, len) == 0) return true;
    if (s->rounded_at == FRL_NOTHING_ROUNDED)
        s->rounded_at = s->origin + (uint32_t)(number->text - s->start) + 1;
    return s->rounded_at != 0 || frl_no_space(s, number->text, FRL_CAUSE_ROUNDING);
}

bool frl_decode_double_flagging(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    char text[FRL_NUMBER_TEXT_MAX];
    return frl_decode_double_bounded(s, out, token, setting) &&
           (is_surely_kept(&token->number) ||
            flag_unless_same(s, &token->number, text, frl_double_write(text, *(const double *)out)));
}

bool frl_decode_float_flagging(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    char text[FRL_NUMBER_TEXT_MAX];
    return frl_decode_float(s, out, token, setting) &&
           flag_unless_same(s, &token->number, text, frl_float_write(text, *(const float *)out));
}
