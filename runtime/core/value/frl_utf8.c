/* Checks UTF-8 that comes from a program, not from the scanner. */
#include "frl_value.h"

#include "internal/frl_scan.h"

/* Unicode, table 3-7. */
bool frl_is_utf8(const char *text, size_t len) {
    for (size_t i = 0; i < len;) {
        if (FRL_FOR_SPEED && len - i >= 8 && (frl_load64(text + i) & UINT64_MAX / 255 * 0x80) == 0) {
            i += 8;
            continue;
        }
        unsigned lead = (unsigned char)text[i++];
        if (lead < 0x80) continue;
        if (lead < 0xc2 || lead > 0xf4) return false;
        unsigned low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
        unsigned high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
        for (; lead & 0x40; lead <<= 1, i++, low = 0x80, high = 0xbf)
            if (i == len || (unsigned char)text[i] < low || (unsigned char)text[i] > high) return false;
    }
    return true;
}
