/* Decimal digits of an integer, for the writers. */
#ifndef FRL_DIGITS_H
#define FRL_DIGITS_H

#include "frl_arithmetic.h"

/* Divides by ten, and returns the remainder. On a 32-bit target, `/` would link a helper of 700 bytes. */
unsigned frl_take_last_digit(uint64_t *value);

FRL_INLINE uint64_t frl_divide_by_ten(uint64_t value) {
    if (FRL_FOR_SPEED) return frl_multiply_wide(value, UINT64_MAX / 5 * 4 + 1).high >> 3;
    frl_take_last_digit(&value);
    return value;
}

/* Zero has one digit. */
FRL_INLINE unsigned frl_digit_count(uint64_t value) {
    /* 1233 / 4096 is just under log10(2). */
    unsigned at_least = (unsigned)(64 - frl_leading_zero_bits(value | 1)) * 1233 >> 12;
    return at_least + ((value | 1) >= frl_power_of_ten(at_least));
}

/* Splits value < 10^8 into fours, pairs and single digits: one per byte, the first in the lowest. */
FRL_INLINE uint64_t frl_split_digits(uint32_t value) {
    /* Each step moves a part up, and one product takes the quotient out of it and puts that below. */
    uint64_t fours = ((uint64_t)value << 32) - value / 10000 * ((UINT64_C(10000) << 32) - 1);
    uint64_t hundreds = (fours * ((1 << 19) / 100 + 1)) >> 19 & 0x0000007f0000007fU;
    uint64_t pairs = (fours << 16) - hundreds * ((100 << 16) - 1);
    uint64_t tens = (pairs * ((1 << 10) / 10 + 1)) >> 10 & 0x000f000f000f000fU;
    return (pairs << 8) - tens * ((10 << 8) - 1);
}

/* Stores eight digits of frl_split_digits as text. */
FRL_INLINE void frl_store_digits(char *out, uint64_t digits) {
    uint64_t text = digits | FRL_EACH_BYTE('0');
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    __builtin_memcpy(out, &text, sizeof text);
#else
    for (int i = 0; i < 8; i++) out[i] = (char)(text >> 8 * i & 0x7f);
#endif
}

#endif
