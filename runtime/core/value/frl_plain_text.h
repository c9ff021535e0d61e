/* Copies text many bytes at a time, while looking for those that JSON cannot take as they are. */
#ifndef FRL_PLAIN_TEXT_H
#define FRL_PLAIN_TEXT_H

#include "internal/frl_scan.h"

#define FRL_ONES (UINT64_MAX / 255)

/* Sets the top bit of some byte if any is a quote, a backslash, a control character or not ASCII. Flipping
 * bit 1 swaps the quote with the space, which puts it right above the control characters. */
FRL_TINY uint64_t frl_unplain_bytes(uint64_t word) {
    return (word | ((word ^ FRL_ONES * 2) - FRL_ONES * 0x21) | ((word ^ FRL_ONES * '\\') - FRL_ONES)) &
           FRL_ONES * 0x80;
}

#if FRL_VECTOR
typedef signed char frl_chunk __attribute__((vector_size(16)));
typedef uint64_t frl_chunk_halves __attribute__((vector_size(16)));

FRL_TINY frl_chunk frl_copy_chunk(char *to, const char *text) {
    frl_chunk bytes;
    memcpy(&bytes, text, sizeof bytes);
    memcpy(to, &bytes, sizeof bytes);
    return (bytes < ' ') | (bytes == '"') | (bytes == '\\');
}

FRL_TINY bool frl_has_any(frl_chunk marks) {
    return (((frl_chunk_halves)marks)[0] | ((frl_chunk_halves)marks)[1]) != 0;
}
#endif

/* Copies the text, and tells whether each byte stands for itself and is ASCII. The last step overlaps the one
 * before, so nothing is read past the end. */
FRL_TINY bool frl_copy_if_plain(char *to, const char *text, size_t len) {
#if FRL_VECTOR
    if (len >= sizeof(frl_chunk)) {
        frl_chunk marks = frl_copy_chunk(to + len - sizeof(frl_chunk), text + len - sizeof(frl_chunk));
        for (size_t i = 0; i + sizeof(frl_chunk) < len; i += sizeof(frl_chunk))
            marks |= frl_copy_chunk(to + i, text + i);
        return !frl_has_any(marks);
    }
#endif
    if (len >= 8) {
        uint64_t marks = frl_unplain_bytes(frl_load64(memcpy(to + len - 8, text + len - 8, 8)));
        for (size_t i = 0; i < (FRL_VECTOR ? 1 : len - 8); i += 8)
            marks |= frl_unplain_bytes(frl_load64(memcpy(to + i, text + i, 8)));
        return !marks;
    }
    if (len >= 4) {
        const uint32_t head = frl_load32(text);
        const uint32_t tail = frl_load32(text + len - 4);
        memcpy(to, &head, 4);
        memcpy(to + len - 4, &tail, 4);
        return !frl_unplain_bytes((uint64_t)head << 32 | tail);
    }
    if (len == 0) return true;
    const unsigned char bytes[] = {(unsigned char)text[0], (unsigned char)text[len / 2],
                                   (unsigned char)text[len - 1]};
    to[0] = text[0];
    to[len / 2] = text[len / 2];
    to[len - 1] = text[len - 1];
    return !frl_unplain_bytes(FRL_ONES * 'a' << 24 | (uint64_t)bytes[0] << 16 | (uint64_t)bytes[1] << 8 |
                              bytes[2]);
}

#endif
