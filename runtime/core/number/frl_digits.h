/* Decimal digits of an integer, for the writers. */
#ifndef FRL_DIGITS_H
#define FRL_DIGITS_H

#include "frl_arithmetic.h"

#if FRL_VECTOR && defined(__SSE2__)
#include <emmintrin.h>
#endif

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

/* The same for both halves of value < 10^16. */
FRL_INLINE void frl_split_sixteen(uint64_t value, uint64_t *first, uint64_t *second) {
#if FRL_VECTOR && defined(__SSE2__)
    const __m128i eights = _mm_set_epi64x((int64_t)(value % 100000000), (int64_t)(value / 100000000));
    const __m128i upper =
        _mm_srli_epi64(_mm_mul_epu32(eights, _mm_set1_epi64x((INT64_C(1) << 45) / 10000 + 1)), 45);
    const __m128i lower = _mm_sub_epi32(eights, _mm_mul_epu32(upper, _mm_set1_epi64x(10000)));
    const __m128i fours = _mm_or_si128(upper, _mm_slli_epi64(lower, 32));
    const __m128i hundreds = _mm_srli_epi16(_mm_mulhi_epu16(fours, _mm_set1_epi32((1 << 19) / 100 + 1)), 3);
    const __m128i rest = _mm_sub_epi16(fours, _mm_mullo_epi16(hundreds, _mm_set1_epi32(100)));
    const __m128i pairs = _mm_or_si128(hundreds, _mm_slli_epi32(rest, 16));
    const __m128i tens = _mm_mulhi_epu16(pairs, _mm_set1_epi16((1 << 16) / 10 + 1));
    const __m128i digits =
        _mm_sub_epi16(_mm_slli_epi16(pairs, 8), _mm_mullo_epi16(tens, _mm_set1_epi16((10 << 8) - 1)));
    *first = (uint64_t)_mm_cvtsi128_si64(digits);
    *second = (uint64_t)_mm_cvtsi128_si64(_mm_unpackhi_epi64(digits, digits));
#else
    *first = frl_split_digits((uint32_t)(value / 100000000));
    *second = frl_split_digits((uint32_t)(value % 100000000));
#endif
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
