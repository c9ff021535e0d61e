/* The leading bits of powers of ten. A fast build looks each one up in 10 KB. A small build keeps every 27th
 * and multiplies it by a power of five, since the factors of two do not change the leading bits. */
#ifndef FRL_POWERS_H
#define FRL_POWERS_H

#include "frl_arithmetic.h"

enum {
    /* Here even 2^64 * 10^power rounds to zero. It is a multiple of the stride so that 10^0 is exact: if that
     * fell short, it would lose its leading bit. */
    FRL_MIN_POWER = -351,
    FRL_MAX_POWER = 324, /* Scales the least double to an integer. */
    FRL_POWER_COUNT = FRL_MAX_POWER - FRL_MIN_POWER + 1,
    FRL_POWER_STRIDE = 27,
    FRL_STRIDED_POWER_COUNT = (FRL_POWER_COUNT + FRL_POWER_STRIDE - 1) / FRL_POWER_STRIDE,
    /* frl_power_bits never gives too much, and falls short by less than this in their last place. */
    FRL_POWER_ERROR = FRL_FOR_SPEED ? 1 : 3
};

extern const frl_uint128 frl_powers[FRL_POWER_COUNT];
/* The halves are apart because reading needs only the first. */
extern const uint64_t frl_strided_powers_high[FRL_STRIDED_POWER_COUNT];
extern const uint64_t frl_strided_powers_low[FRL_STRIDED_POWER_COUNT];

/* floor(power * log2(10)). The bias keeps the shifted value positive. */
FRL_INLINE int frl_log2_of_power(int power) {
    return (int)(((int32_t)power * 1741647 + (INT32_C(1200) << 19)) >> 19) - 1200;
}

/* For power < FRL_POWER_STRIDE. */
FRL_INLINE uint64_t frl_power_of_five(unsigned power) {
    uint32_t root = 1;
    for (unsigned left = power / 2; left > 0; left--) root *= 5;
    return (uint64_t)root * (power % 2 ? 5 * root : root);
}

/* The first 128 bits of 10^power. */
FRL_INLINE frl_uint128 frl_power_bits(int power) {
    unsigned index = (unsigned)(power - FRL_MIN_POWER);
#if FRL_FOR_SPEED
    return frl_powers[index];
#else
    uint64_t factor = frl_power_of_five(index % FRL_POWER_STRIDE);
    factor <<= frl_leading_zero_bits(factor);
    frl_uint128 upper = frl_multiply_wide(frl_strided_powers_high[index / FRL_POWER_STRIDE], factor);
    frl_uint128 lower = frl_multiply_wide(frl_strided_powers_low[index / FRL_POWER_STRIDE], factor);
    upper = frl_add_wide(upper, lower.high);
    if (upper.high >> 63) return upper;
    return (frl_uint128){upper.high << 1 | upper.low >> 63, upper.low << 1 | lower.low >> 63};
#endif
}

#endif
