/* Writes floating-point numbers. NaN and the infinities have no text, and are refused. */
#include "frl_writer.h"

#include "internal/frl_double.h"

static bool put_number(frl_writer *w, const char *text, size_t len) {
    frl_put(w, text, len);
    return len > 0 || frl_writer_fail(w, FRL_UNSAFE_NUMBER, FRL_KW_NONE);
}

bool frl_write_double(frl_writer *w, const frl_type *type, const char *value) {
    char text[FRL_NUMBER_TEXT_MAX];
    (void)type;
    return put_number(w, text, frl_double_write(text, *(const double *)(const void *)value));
}

bool frl_write_float(frl_writer *w, const frl_type *type, const char *value) {
    char text[FRL_NUMBER_TEXT_MAX];
    (void)type;
    return put_number(w, text, frl_float_write(text, *(const float *)(const void *)value));
}
