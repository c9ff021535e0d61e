/* Integers as text. */
#include "frl_digits.h"
#include "internal/frl_number.h"

size_t frl_uint64_write(char *out, uint64_t value) {
    unsigned count = frl_digit_count(value);
    frl_write_digits(out, value, count);
    return count;
}

size_t frl_int64_write(char *out, int64_t value) {
    if (value >= 0) return frl_uint64_write(out, (uint64_t)value);
    *out = '-';
    return 1 + frl_uint64_write(out + 1, 0 - (uint64_t)value);
}
