/* Writes floating-point numbers. NaN and the infinities have no text, and are refused. */
#include "internal/frl_real.h"

#include "internal/frl_double.h"

static bool put_real(frl_writer *w, const char *text, size_t len, bool has_fraction_bits) {
    frl_put(w, text, len);
    return len > 0 ||
           frl_writer_fail(w, FRL_UNSAFE_NUMBER, has_fraction_bits ? FRL_CAUSE_NAN : FRL_CAUSE_INFINITY);
}

bool frl_encode_double(frl_writer *w, const void *value, const void *setting) {
    char text[FRL_NUMBER_TEXT_MAX];
    (void)setting;
    return put_real(w, text, frl_double_write(text, *(const double *)value), frl_load64(value) << 12);
}

bool frl_encode_float(frl_writer *w, const void *value, const void *setting) {
    char text[FRL_NUMBER_TEXT_MAX];
    (void)setting;
    return put_real(w, text, frl_float_write(text, *(const float *)value), frl_load32(value) << 9);
}

bool frl_encode_double_constrained(frl_writer *w, const void *value, const void *setting) {
    char text[FRL_NUMBER_TEXT_MAX];
    return put_real(w, text, frl_spell_double(text, *(const double *)value, setting),
                    frl_load64(value) << 12);
}

bool frl_encode_float_constrained(frl_writer *w, const void *value, const void *setting) {
    char text[FRL_NUMBER_TEXT_MAX];
    return put_real(w, text, frl_spell_float(text, *(const float *)value, setting), frl_load32(value) << 9);
}
