/* Floating-point numbers, for dedicated encoders. */
#include "internal/frl_output.h"

char *frl_out_double(char *p, double value) {
    const size_t len = frl_double_write(p, value);
    return len > 0 ? p + len : NULL;
}

char *frl_out_float(char *p, float value) {
    const size_t len = frl_float_write(p, value);
    return len > 0 ? p + len : NULL;
}

static bool needs_no_respelling(const char *p, size_t len, const frl_real_constraints *constraints) {
    frl_number number;
    if (len == 0 || constraints->listed_count > 0) return false;
    frl_number_read(&number, p, p + len);
    if (constraints->has_decimals && number.exponent < -(int)constraints->decimals) return false;
    return constraints->step_digits == 0 ||
           frl_number_is_multiple(&number, constraints->step_digits, constraints->step_exponent);
}

char *frl_out_double_constrained(frl_output *o, char *p, const double *value, const void *constraints) {
    FRL_NEED_ROOM(o, p);
    const size_t len = frl_double_write(p, *value);
    if (needs_no_respelling(p, len, constraints)) return p + len <= o->limit ? p + len : frl_out_full(o);
    o->doubts++;
    return frl_out_coded(o, p, frl_encode_double_constrained, value, constraints);
}

char *frl_out_float_constrained(frl_output *o, char *p, const float *value, const void *constraints) {
    FRL_NEED_ROOM(o, p);
    const size_t len = frl_float_write(p, *value);
    if (needs_no_respelling(p, len, constraints)) return p + len <= o->limit ? p + len : frl_out_full(o);
    o->doubts++;
    return frl_out_coded(o, p, frl_encode_float_constrained, value, constraints);
}
