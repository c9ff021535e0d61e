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

static bool needs_no_respelling(const char *p, size_t len, const frl_real_rules *rules) {
    frl_number number;
    if (len == 0 || rules->listed_count > 0) return false;
    frl_number_read(&number, p, p + len);
    if (rules->has_decimals && number.exponent < -(int)rules->decimals) return false;
    return rules->step_digits == 0 ||
           frl_number_is_multiple(&number, rules->step_digits, rules->step_exponent);
}

char *frl_out_double_by_rules(frl_output *o, char *p, const double *value, const void *rules) {
    FRL_NEED_ROOM(o, p);
    const size_t len = frl_double_write(p, *value);
    if (needs_no_respelling(p, len, rules)) return p + len <= o->limit ? p + len : frl_out_full(o);
    o->doubts++;
    return frl_out_coded(o, p, frl_encode_double_by_rules, value, rules);
}

char *frl_out_float_by_rules(frl_output *o, char *p, const float *value, const void *rules) {
    FRL_NEED_ROOM(o, p);
    const size_t len = frl_float_write(p, *value);
    if (needs_no_respelling(p, len, rules)) return p + len <= o->limit ? p + len : frl_out_full(o);
    o->doubts++;
    return frl_out_coded(o, p, frl_encode_float_by_rules, value, rules);
}
