/* Reads digits many at a time, with no branch on their number, which is hard to predict. */
#ifndef FRL_DIGIT_WORDS_H
#define FRL_DIGIT_WORDS_H

#include "frl_arithmetic.h"

#if FRL_VECTOR && defined(__SSE2__)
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

/* The value of the 1 to 19 digits from `p` to `stop`. It reads at least eight bytes. */
FRL_INLINE uint64_t frl_value_of_digits(const char *p, const char *stop) {
    unsigned missing = (unsigned)(p - stop) % 8;
    uint64_t value = frl_join_digits(frl_load_digits(p) << 8 * missing);
    for (p += 8 - missing; p < stop; p += 8) value = value * 100000000 + frl_join_digits(frl_load_digits(p));
    return value;
}

#endif
