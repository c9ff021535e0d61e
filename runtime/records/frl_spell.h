/* Writes a text as a canonical JSON string. */
#ifndef FRL_SPELL_H
#define FRL_SPELL_H

#include "frl_value.h"
#include "internal/frl_string.h"

#define FRL_SPELT_SIZE(len) (6 * (size_t)(len) + 2)

/* Writes `before` as it is, and then a string of at most FRL_SPELT_SIZE bytes. Returns the end. */
FRL_INLINE char *frl_spell(char *out, const char *before, frl_str text) {
    while (*before) *out++ = *before++;
    *out++ = '"';
    for (size_t i = 0; i < text.len; i++) {
        unsigned char byte = (unsigned char)text.text[i];
        if (byte < 0x80)
            out += frl_put_escaped(out, byte);
        else
            *out++ = text.text[i];
    }
    *out++ = '"';
    return out;
}

#endif
