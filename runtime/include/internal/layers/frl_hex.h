/* Lowercase hex, the only spelling that digests and IDs have. */
#ifndef FRL_HEX_H
#define FRL_HEX_H

#include "frl_core.h"

/* Returns the end of the digits. */
FRL_INLINE char *frl_hex_write(char *out, const uint8_t *bytes, size_t count) {
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < count; i++) {
        *out++ = digits[bytes[i] >> 4];
        *out++ = digits[bytes[i] & 15];
    }
    return out;
}

/* Hashes are random, so this does not branch on a digit. */
FRL_INLINE bool frl_hex_read(uint8_t *bytes, size_t count, const char *digits) {
    bool is_hex = true;
    for (size_t i = 0; i < count; i++) {
        unsigned byte = 0;
        for (int half = 0; half < 2; half++) {
            unsigned c = (unsigned char)*digits++;
            is_hex &= (c - '0' < 10) | (c - 'a' < 6);
            byte = byte << 4 | ((c & 15) + 9 * (c >> 6));
        }
        bytes[i] = (uint8_t)byte;
    }
    return is_hex;
}

#endif
