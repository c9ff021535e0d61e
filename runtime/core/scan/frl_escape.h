/* The spelling of escapes, for the code that checks them and the code that decodes them. */
#ifndef FRL_ESCAPE_H
#define FRL_ESCAPE_H

#include "frl_core.h"

/* What a backslash and `letter` stand for, or 0. */
FRL_INLINE char frl_short_escape(char letter) {
#if FRL_FOR_SPEED
    static const char meanings[256] = {['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
                                       ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t'};
    return meanings[(unsigned char)letter];
#else
    for (const char *pair = "\"\"\\\\//b\bf\fn\nr\rt\t"; *pair; pair += 2)
        if (*pair == letter) return pair[1];
    return '\0';
#endif
}

FRL_INLINE bool frl_is_hex(char c) {
    return ((unsigned char)(c - '0') < 10) | ((unsigned char)((c | 0x20) - 'a') < 6);
}

FRL_INLINE uint32_t frl_hex_value(char c) {
    return ((uint32_t)c & 15) + 9 * ((uint32_t)c >> 6);
}

/* `p` is at \uXXXX. */
FRL_INLINE uint32_t frl_unit_at(const char *p) {
    if (FRL_FOR_SPEED)
        return frl_hex_value(p[2]) << 12 | frl_hex_value(p[3]) << 8 | frl_hex_value(p[4]) << 4 |
               frl_hex_value(p[5]);
    uint32_t unit = 0;
    for (int i = 2; i < 6; i++) unit = unit << 4 | frl_hex_value(p[i]);
    return unit;
}

FRL_INLINE bool frl_is_high_surrogate(uint32_t unit) {
    return unit >> 10 == 0xd800 >> 10;
}

FRL_INLINE bool frl_is_low_surrogate(uint32_t unit) {
    return unit >> 10 == 0xdc00 >> 10;
}

#endif
