#include "frl_stops.h"

#if FRL_VECTOR
#include "frl_vector.h"

/* Bytes from 0x80 up that are below `limit`. */
FRL_INLINE uint64_t high_below(frl_block block, int limit) {
    return frl_block_below(block, limit - 256);
}

/* The well-formed sequences of two to four bytes that lie wholly in the block (Unicode, table 3-7). */
static uint64_t sound_utf8(const char *p) {
    frl_block block = frl_block_load(p);
    uint64_t tail = high_below(block, 0xc0);
    uint64_t below_e0 = high_below(block, 0xe0);
    uint64_t below_f0 = high_below(block, 0xf0);
    uint64_t e0 = high_below(block, 0xe1) & ~below_e0;
    uint64_t ed = high_below(block, 0xee) & ~high_below(block, 0xed);
    uint64_t f0 = high_below(block, 0xf1) & ~below_f0;
    uint64_t next_below_a0 = high_below(block, 0xa0) >> 1;
    uint64_t next_below_90 = high_below(block, 0x90) >> 1;

    uint64_t two = below_e0 & ~high_below(block, 0xc2) & tail >> 1;
    uint64_t three =
        below_f0 & ~below_e0 & tail >> 1 & tail >> 2 & ~(e0 & next_below_a0) & ~(ed & ~next_below_a0);
    uint64_t four = f0 & ~next_below_90 & tail >> 1 & tail >> 2 & tail >> 3; /* Higher leads are rare. */
    return two * 0x3 | three * 0x7 | four * 0xf;
}

FRL_INLINE uint64_t stops_in(const char *p) {
    frl_block block = frl_block_load(p);
    /* Flipping bit 1 swaps the quote with the space, which puts it right above the control characters. */
    uint64_t stops = frl_block_either(block, 2, ' ' + 1, '\\');
    return FRL_LIKELY(frl_block_is_ascii(block)) ? stops : stops & ~sound_utf8(p);
}

/* The same for the last `len` bytes of the input, fewer than 64. */
FRL_INLINE uint64_t stops_in_rest(const frl_scan *s, const char *p, size_t len) {
    if (s->end - s->start >= 64) return stops_in(s->end - 64) >> (64 - len);
    char padded[64] = {0};
    memcpy(padded, p, len);
    return stops_in(padded) & (((uint64_t)1 << len) - 1);
}

FRL_INLINE void mark_stops(frl_scan *s, const char *p) {
    size_t len = (size_t)(s->end - p) < FRL_WINDOW ? (size_t)(s->end - p) : FRL_WINDOW;
    uint64_t *stops = s->stops;
    s->window = p;
    s->window_len = len;
    for (; len >= 64; len -= 64, p += 64) *stops++ = stops_in(p);
    if (len > 0) *stops++ = stops_in_rest(s, p, len);
    *stops = 0;
}

#ifdef FRL_PICK_VECTOR
/* This file again, compiled for wider instructions by tools/cmake/vector_paths.cmake. */
void frl_mark_stops_avx2(frl_scan *s, const char *p);
void frl_mark_stops_avx512bw(frl_scan *s, const char *p);

void frl_mark_stops(frl_scan *s, const char *p) {
    /* Processors from before VBMI2 lower their clock for AVX-512, and lose more than it gains. */
    if (__builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bw"))
        frl_mark_stops_avx512bw(s, p);
    else if (__builtin_cpu_supports("avx2"))
        frl_mark_stops_avx2(s, p);
    else
        mark_stops(s, p);
}
#else
void frl_mark_stops(frl_scan *s, const char *p) {
    mark_stops(s, p);
}
#endif
#endif
