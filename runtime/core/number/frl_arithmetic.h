/* Integer primitives of the number layer. None needs a helper from the compiler's library on a Cortex-M4. */
#ifndef FRL_ARITHMETIC_H
#define FRL_ARITHMETIC_H

#include "internal/frl_number.h"

typedef struct frl_uint128 {
    uint64_t high, low;
} frl_uint128;

FRL_INLINE frl_uint128 frl_multiply_wide(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (frl_uint128){(uint64_t)(product >> 64), (uint64_t)product};
#else
    uint64_t low = (a & UINT32_MAX) * (b & UINT32_MAX);
    uint64_t first = (a >> 32) * (b & UINT32_MAX) + (low >> 32);
    uint64_t second = (a & UINT32_MAX) * (b >> 32) + (first & UINT32_MAX);
    return (frl_uint128){(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32),
                         second << 32 | (low & UINT32_MAX)};
#endif
}

FRL_INLINE frl_uint128 frl_add_wide(frl_uint128 a, uint64_t b) {
    return (frl_uint128){a.high + (a.low + b < b), a.low + b};
}

/* For a condition that is hard to predict. A compiler may make a branch of `?:`. */
FRL_INLINE uint64_t frl_choose(bool condition, uint64_t if_true, uint64_t if_false) {
    if (!FRL_FOR_SPEED) return condition ? if_true : if_false;
    return if_false ^ ((if_true ^ if_false) & (0 - (uint64_t)condition));
}

/* `value` must not be 0. */
FRL_INLINE int frl_leading_zero_bits(uint64_t value) {
#ifdef __GNUC__
    return __builtin_clzll(value);
#else
    int count = 0;
    for (; value >> 63 == 0; value <<= 1) count++;
    return count;
#endif
}

/* 10^power, for power <= 19. */
FRL_INLINE uint64_t frl_power_of_ten(unsigned power) {
#if FRL_FOR_SPEED
    static const uint64_t powers[] = {1U,
                                      10U,
                                      100U,
                                      1000U,
                                      10000U,
                                      100000U,
                                      1000000U,
                                      10000000U,
                                      100000000U,
                                      1000000000U,
                                      10000000000U,
                                      100000000000U,
                                      1000000000000U,
                                      10000000000000U,
                                      100000000000000U,
                                      1000000000000000U,
                                      10000000000000000U,
                                      100000000000000000U,
                                      1000000000000000000U,
                                      10000000000000000000U};
    return powers[power];
#else
    uint64_t result = 1;
    while (power--) result *= 10;
    return result;
#endif
}

#endif
