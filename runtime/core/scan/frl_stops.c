#include "frl_stops.h"

#if FRL_VECTOR
#include "frl_vector.h"

/* Bytes from 0x80 up that are below `limit`. */
FRL_INLINE uint64_t high_below(frl_block block, int limit) {
    return frl_block_below(block, limit - 256);
}

/* The well-formed sequences of two to four bytes that lie wholly in the block (Unicode, table 3-7). */
FRL_INLINE uint64_t sound_utf8(frl_block block) {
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

FRL_INLINE uint64_t stops_in(frl_block block, bool marks_utf8) {
    /* Flipping bit 1 swaps the quote with the space, which puts it right above the control characters. */
    const uint64_t stops = frl_block_either(block, 2, ' ' + 1, '\\');
    return !marks_utf8 || frl_block_is_ascii(block) ? stops : stops & ~sound_utf8(block);
}

/* The same for the last 1 to 64 bytes of the window. */
FRL_INLINE uint64_t stops_in_rest(const frl_scan *s, const char *p, size_t len, bool marks_utf8) {
    if (!FRL_HAS_MASKS && p + len - s->start >= 64)
        return stops_in(frl_block_load(p + len - 64), marks_utf8) >> (64 - len);
    return stops_in(frl_block_load_first(p, len), marks_utf8) & frl_first_bits(len);
}

FRL_TINY void fill_window(frl_scan *s, const char *p, bool marks_utf8) {
    size_t len = FRL_LESSER((size_t)(s->end - p), FRL_WINDOW);
    const unsigned skew = (uintptr_t)p % 8;
    uint64_t *word = s->stops;
    s->window = p;
    s->window_len = len;
    s->stops_base = (uintptr_t)word - (uintptr_t)p / 8;
    if (len <= 64) {
        const uint64_t stops = stops_in_rest(s, p, len, marks_utf8);
        word[0] = stops << skew;
        word[1] = stops >> 1 >> (63 - skew);
        word[2] = 0;
        return;
    }
    /* The first block is short, so that the others start at a multiple of 8. A character that reaches past
     * it must remain a stop, so the test of UTF-8 may see no more than the block. */
    *word++ = stops_in(marks_utf8 ? frl_block_load_first(p, 64 - skew) : frl_block_load(p), marks_utf8)
              << skew;
    for (p += 64 - skew, len -= 64 - skew; len > 64; p += 64, len -= 64)
        *word++ = stops_in(frl_block_load(p), marks_utf8);
    word[0] = stops_in_rest(s, p, len, marks_utf8);
    word[1] = 0;
}

FRL_NOINLINE static void mark_with_utf8(frl_scan *s, const char *p) {
    fill_window(s, p, true);
}

FRL_INLINE void mark_stops(frl_scan *s, const char *p) {
    s->marks_utf8 ? mark_with_utf8(s, p) : fill_window(s, p, false);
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
