/* Decodes hex and base64 sixteen characters at a time, in the compiler's portable vectors. */
#ifndef FRL_SLICES_H
#define FRL_SLICES_H

#include "frl_config.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if FRL_FOR_SPEED && FRL_VECTOR && defined(__has_builtin)
#if __has_builtin(__builtin_convertvector)
#define FRL_SLICE 16
#endif
#endif

#ifdef FRL_SLICE

typedef uint8_t frl_slice __attribute__((vector_size(FRL_SLICE)));
typedef uint16_t frl_slice16 __attribute__((vector_size(FRL_SLICE)));
typedef uint32_t frl_slice32 __attribute__((vector_size(FRL_SLICE)));
typedef uint64_t frl_slice64 __attribute__((vector_size(FRL_SLICE)));
typedef int8_t frl_signed_slice __attribute__((vector_size(FRL_SLICE)));
typedef uint8_t frl_half_slice __attribute__((vector_size(FRL_SLICE / 2)));

FRL_INLINE frl_slice frl_slice_at(const char *text) {
    frl_slice slice;
    memcpy(&slice, text, sizeof slice);
    return slice;
}

/* All ones in each byte from `first` to `last`. The range is moved to the bottom of a signed byte's. */
FRL_INLINE frl_slice frl_slice_within(frl_slice slice, char first, char last) {
    return (frl_slice)((frl_signed_slice)(slice + (uint8_t)(128 - first)) < (int8_t)(last - first - 127));
}

FRL_INLINE bool frl_slice_is_full(frl_slice slice) {
    return (((frl_slice64)slice)[0] & ((frl_slice64)slice)[1]) == UINT64_MAX;
}

/* Writes 8 bytes. Like the next, it gives all ones for each character that is valid. */
FRL_INLINE frl_slice frl_decode_hex_slice(uint8_t *out, frl_slice text) {
    const frl_slice is_letter = frl_slice_within(text | 0x20, 'a', 'f');
    const frl_slice16 nibbles = (frl_slice16)((text & 15) + (is_letter & 9));
    const frl_half_slice bytes = __builtin_convertvector(nibbles << 4 | nibbles >> 8, frl_half_slice);
    memcpy(out, &bytes, sizeof bytes);
    return is_letter | frl_slice_within(text, '0', '9');
}

/* Writes 12 bytes. `last_two` are the characters for 62 and 63. */
FRL_INLINE frl_slice frl_decode_base64_slice(uint8_t *out, frl_slice text, const uint8_t last_two[2]) {
    const frl_slice is_upper = frl_slice_within(text, 'A', 'Z');
    const frl_slice is_lower = frl_slice_within(text, 'a', 'z');
    const frl_slice is_digit = frl_slice_within(text, '0', '9');
    const frl_slice is_62 = (frl_slice)(text == last_two[0]);
    const frl_slice is_63 = (frl_slice)(text == last_two[1]);
    const frl_slice shift = (is_upper & (uint8_t) - 'A') | (is_lower & (uint8_t)(26 - 'a')) |
                            (is_digit & (52 - '0')) | (is_62 & (uint8_t)(62 - last_two[0])) |
                            (is_63 & (uint8_t)(63 - last_two[1]));
    /* Neighbours join, the first on top: 6 bits to 12, to 24, to the upper 48 of a word. */
    const frl_slice16 sextets = (frl_slice16)(text + shift);
    const frl_slice32 twelves = (frl_slice32)((sextets & 63) << 6 | sextets >> 8);
    const frl_slice64 triples = (frl_slice64)(twelves << 20 | twelves >> 16 << 8);
    const frl_slice64 sixes = triples << 32 | triples >> 32 << 8;
    const uint64_t first = __builtin_bswap64(sixes[0]);
    const uint64_t second = __builtin_bswap64(sixes[1]);
    memcpy(out, &first, 8);
    memcpy(out + 6, &second, 6);
    return is_upper | is_lower | is_digit | is_62 | is_63;
}

#endif
#endif
