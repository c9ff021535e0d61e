/* The spelling of escapes, for the code that checks them and the code that decodes them. */
#ifndef FRL_ESCAPE_H
#define FRL_ESCAPE_H

#include "frl_core.h"

/* What a backslash and `letter` stand for, or 0. */
FRL_INLINE char frl_short_escape(char letter) {
    if (letter == '"' || letter == '\\' || letter == '/') return letter;
    return letter >= 'b' && letter <= 't' ? "\b\0\0\0\f\0\0\0\0\0\0\0\n\0\0\0\r\0\t"[letter - 'b'] : '\0';
}

FRL_INLINE bool frl_is_hex(char c) {
    return ((unsigned char)(c - '0') < 10) | ((unsigned char)((c | 0x20) - 'a') < 6);
}

FRL_INLINE uint32_t frl_hex_value(char c) {
    return ((uint32_t)c & 15) + 9 * ((uint32_t)c >> 6);
}

FRL_INLINE bool frl_is_high_surrogate(uint32_t unit) {
    return unit >> 10 == 0xd800 >> 10;
}

FRL_INLINE bool frl_is_low_surrogate(uint32_t unit) {
    return unit >> 10 == 0xdc00 >> 10;
}

#endif
