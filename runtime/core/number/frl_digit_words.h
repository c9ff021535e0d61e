/* Reads digits many at a time, with no branch on their number, which is hard to predict. */
#ifndef FRL_DIGIT_WORDS_H
#define FRL_DIGIT_WORDS_H

#include "frl_arithmetic.h"

#if FRL_VECTOR && defined(__AVX2__)
#include <immintrin.h>
#elif FRL_VECTOR && defined(__SSE2__)
#include <emmintrin.h>
#endif

#define FRL_DIGIT_WINDOW 32

/* One bit for each of 16 bytes that is a digit, the first byte lowest. */
FRL_INLINE uint64_t frl_digit_bits(const char *p) {
#if FRL_VECTOR && defined(__SSE2__)
    /* The sum moves the digits to the least signed values. */
    __m128i bytes = _mm_add_epi8(_mm_loadu_si128((const void *)p), _mm_set1_epi8(0x80 - '0'));
    return (unsigned)_mm_movemask_epi8(_mm_cmplt_epi8(bytes, _mm_set1_epi8(-0x80 + 10)));
#else
    uint64_t bits = 0;
    for (int half = 0; half < 16; half += 8) {
        uint64_t bytes = frl_load_digits(p + half);
        uint64_t others = bytes | ((bytes & FRL_EACH_BYTE(0x7f)) + FRL_EACH_BYTE(0x80 - 10));
        /* The product gathers the top bit of each byte. */
        bits |= (~others & FRL_EACH_BYTE(0x80)) * 0x0002040810204081U >> 56 << half;
    }
    return bits;
#endif
}

/* One bit for each byte of the window at `p` that is no digit. All bits past the window are set. */
FRL_INLINE uint64_t frl_non_digit_bits(const char *p) {
    return ~(frl_digit_bits(p) | frl_digit_bits(p + 16) << 16);
}

#if FRL_VECTOR && defined(__AVX2__)

/* The value of the 1 to 19 digits of the number that starts a window. `point` is `stop` if it has none. */
FRL_INLINE uint64_t frl_value_of_digits(const char *window, const char *first, const char *point,
                                        const char *stop) {
    (void)first; /* A sign saturates to 0, and so do the lanes before it. */
    const __m256i zero = _mm256_set1_epi8('0');
    __m256i front =
        _mm256_subs_epu8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)window)), zero);
    __m256i back =
        _mm256_subs_epu8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)(window + 16))), zero);

    /* Each lane names the byte that it takes, so that the last digit comes last and the point drops out. */
    __m256i from =
        _mm256_setr_epi8(-32, -31, -30, -29, -28, -27, -26, -25, -24, -23, -22, -21, -20, -19, -18, -17, -16,
                         -15, -14, -13, -12, -11, -10, -9, -8, -7, -6, -5, -4, -3, -2, -1);
    from = _mm256_add_epi8(from, _mm256_set1_epi8((char)(stop - window)));
    if (point != stop)
        from = _mm256_add_epi8(from, _mm256_cmpgt_epi8(_mm256_set1_epi8((char)(point + 1 - window)), from));
    /* A shuffle gives 0 for an index with its top bit set. */
    __m256i digits =
        _mm256_or_si256(_mm256_shuffle_epi8(front, _mm256_adds_epu8(from, _mm256_set1_epi8(0x70))),
                        _mm256_shuffle_epi8(back, _mm256_sub_epi8(from, _mm256_set1_epi8(16))));

    __m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    __m256i fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
    __m128i packed = _mm_packus_epi32(_mm256_castsi256_si128(fours), _mm256_extracti128_si256(fours, 1));
    __m128i eights = _mm_madd_epi16(packed, _mm_set1_epi32(1 << 16 | 10000));
    uint64_t lower = (uint64_t)_mm_extract_epi64(eights, 1);
    return (uint32_t)_mm_extract_epi32(eights, 1) * UINT64_C(10000000000000000) +
           (uint32_t)lower * UINT64_C(100000000) + (lower >> 32);
}

#else

/* The value of the digits from `p` to `stop`, of which there is at least one. It reads at least eight bytes.
 */
FRL_INLINE uint64_t frl_value_of_run(const char *p, const char *stop) {
    unsigned missing = (unsigned)(p - stop) % 8;
    uint64_t value = frl_join_digits(frl_load_digits(p) << 8 * missing);
    for (p += 8 - missing; p < stop; p += 8) value = value * 100000000 + frl_join_digits(frl_load_digits(p));
    return value;
}

FRL_INLINE uint64_t frl_value_of_digits(const char *window, const char *first, const char *point,
                                        const char *stop) {
    (void)window;
    uint64_t whole = frl_value_of_run(first, point);
    if (point == stop) return whole;
    return whole * frl_power_of_ten((unsigned)(stop - point - 1)) + frl_value_of_run(point + 1, stop);
}

#endif

#endif
