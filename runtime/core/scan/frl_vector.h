/* Tests on 64 bytes at once, for each instruction set. Each test gives one bit per byte, the first byte
 * lowest. Bytes compare as signed, so those from 0x80 up are the smallest. */
#ifndef FRL_VECTOR_H
#define FRL_VECTOR_H

#include "internal/frl_scan.h"

/* `count` is from 1 to 64. */
FRL_TINY uint64_t frl_first_bits(size_t count) {
    return UINT64_MAX >> (64 - count);
}

#if defined(__AVX512BW__)
#include <immintrin.h>

#define FRL_HAS_MASKS 1 /* Loading part of a block is as quick as all of it. */

typedef __m512i frl_block;

FRL_INLINE frl_block frl_block_load(const char *p) {
    return _mm512_loadu_si512(p);
}

/* Touches only the first `len` bytes. The others are loaded as 0. */
FRL_INLINE frl_block frl_block_load_first(const char *p, size_t len) {
    return _mm512_maskz_loadu_epi8(frl_first_bits(len), p);
}

/* Copies 0 to 63 bytes, and touches no others. */
FRL_INLINE void frl_copy_masked(void *to, const void *from, size_t len) {
    const uint64_t mask = (UINT64_C(1) << len) - 1;
    _mm512_mask_storeu_epi8(to, mask, _mm512_maskz_loadu_epi8(mask, from));
}

FRL_INLINE uint64_t frl_block_below(frl_block block, int limit) {
    return _mm512_cmplt_epi8_mask(block, _mm512_set1_epi8((char)limit));
}

/* Bytes that are below `limit` after an exclusive or with `flip`, or that equal `other`. */
FRL_INLINE uint64_t frl_block_either(frl_block block, int flip, int limit, int other) {
    return frl_block_below(_mm512_xor_si512(block, _mm512_set1_epi8((char)flip)), limit) |
           _mm512_cmpeq_epi8_mask(block, _mm512_set1_epi8((char)other));
}

FRL_INLINE bool frl_block_is_ascii(frl_block block) {
    return _mm512_movepi8_mask(block) == 0;
}

#else

#define FRL_HAS_MASKS 0

/* The narrower sets share the compiler's vector arithmetic, and differ in how they gather bits. */
#if defined(__AVX2__)
#include <immintrin.h>
#define FRL_LANES 32
#elif defined(__SSE2__)
#include <emmintrin.h>
#define FRL_LANES 16
#else
#include <arm_neon.h>
#define FRL_LANES 16
#endif

typedef signed char frl_lanes __attribute__((vector_size(FRL_LANES)));
typedef struct frl_block {
    frl_lanes part[64 / FRL_LANES];
} frl_block;

#define FRL_EACH_PART(i) _Pragma("GCC unroll 4") for (size_t i = 0; (i) < 64 / FRL_LANES; (i)++)

#if defined(__SSE2__)
FRL_INLINE uint32_t frl_lanes_signs(frl_lanes lanes) {
#if defined(__AVX2__)
    return (uint32_t)_mm256_movemask_epi8((__m256i)lanes);
#else
    return (uint32_t)_mm_movemask_epi8((__m128i)lanes);
#endif
}

FRL_INLINE uint64_t frl_block_bits(frl_block flags) {
    uint64_t bits = 0;
    FRL_EACH_PART(i) bits |= (uint64_t)frl_lanes_signs(flags.part[i]) << i * FRL_LANES;
    return bits;
}
#else
FRL_INLINE uint32_t frl_lanes_signs(frl_lanes lanes) {
    return vmaxvq_u8((uint8x16_t)lanes) >> 7;
}

FRL_INLINE uint64_t frl_block_bits(frl_block flags) {
    const uint8x16_t weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t weighted[4];
    FRL_EACH_PART(i) weighted[i] = (uint8x16_t)flags.part[i] & weights;
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(weighted[0], weighted[1]), vpaddq_u8(weighted[2], weighted[3]));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}
#endif

FRL_INLINE frl_block frl_block_load(const char *p) {
    frl_block block;
    FRL_EACH_PART(i) memcpy(&block.part[i], p + i * FRL_LANES, FRL_LANES);
    return block;
}

FRL_INLINE frl_block frl_block_load_first(const char *p, size_t len) {
    char padded[64] = {0};
    return frl_block_load(memcpy(padded, p, len));
}

FRL_INLINE uint64_t frl_block_below(frl_block block, int limit) {
    FRL_EACH_PART(i) block.part[i] = (frl_lanes)(block.part[i] < (signed char)limit);
    return frl_block_bits(block);
}

FRL_INLINE uint64_t frl_block_either(frl_block block, int flip, int limit, int other) {
    FRL_EACH_PART(i) {
        frl_lanes lanes = block.part[i];
        block.part[i] =
            (frl_lanes)(((lanes ^ (signed char)flip) < (signed char)limit) | (lanes == (signed char)other));
    }
    return frl_block_bits(block);
}

FRL_INLINE bool frl_block_is_ascii(frl_block block) {
    frl_lanes any = {0};
    FRL_EACH_PART(i) any |= block.part[i];
    return frl_lanes_signs(any) == 0;
}

#endif

#endif
