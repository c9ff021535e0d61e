/* Numbers, for dedicated encoders. */
#include "internal/frl_output.h"

char *frl_out_unsigned(char *p, uint64_t value) {
    return p + frl_uint64_write(p, value);
}

char *frl_out_signed(char *p, int64_t value) {
    *p = '-';
    return frl_out_unsigned(p + (value < 0), value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}
