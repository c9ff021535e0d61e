/* Strings, for dedicated encoders. */
#include "internal/frl_output.h"

#include "../value/frl_list.h"
#include "../value/frl_plain_text.h"

/* Copies up to 16 bytes, and gives how many of them need no escape. `*seen` collects their top bits. */
FRL_TINY size_t copy_until_escape(char *to, const char *text, size_t len, uint64_t *seen) {
#if FRL_VECTOR
    if (len >= sizeof(frl_chunk)) {
        frl_chunk bytes;
        memcpy(&bytes, text, sizeof bytes);
        memcpy(to, &bytes, sizeof bytes);
        const frl_chunk_halves marks =
            (frl_chunk_halves)(((bytes & -32) == 0) | (bytes == '"') | (bytes == '\\'));
        *seen |= ((frl_chunk_halves)bytes)[0] | ((frl_chunk_halves)bytes)[1];
        if (marks[0]) return (unsigned)__builtin_ctzll(marks[0]) / 8;
        return marks[1] ? 8 + (unsigned)__builtin_ctzll(marks[1]) / 8 : 16;
    }
#endif
    size_t count = 0;
    for (; count < FRL_LESSER(len, 16) && !frl_needs_escape((unsigned char)text[count]); count++)
        *seen |= (unsigned char)(to[count] = text[count]);
    return count;
}

FRL_NOINLINE static char *write_escaping(frl_output *o, char *p, const char *text, size_t len) {
    uint64_t seen = 0;
    for (size_t i = 0; i < len;) {
        FRL_NEED_ROOM(o, p);
        const size_t plain = copy_until_escape(p, text + i, len - i, &seen);
        p += plain;
        i += plain;
        if (plain == 16 || i == len) continue;
        const char c = text[i++];
        p[0] = '\\';
        p[1] = c == '\n' ? 'n' : c;
        p += c == '\n' || c >= ' ' ? 2 : frl_put_escaped(p, (unsigned char)c);
    }
    if (seen & FRL_ONES * 0x80 && !frl_is_utf8(text, len)) return NULL;
    *p++ = '"';
    FRL_NEED_ROOM(o, p);
    return p;
}

FRL_TINY char *write_string(frl_output *o, char *p, const char *text, size_t len) {
    if (FRL_UNLIKELY(len > FRL_MAX_SIZE || (ptrdiff_t)len > o->limit - p - 2)) return frl_out_full(o);
    *p++ = '"';
    if (FRL_UNLIKELY(!frl_copy_if_plain(p, text, len))) return write_escaping(o, p, text, len);
    p[len] = '"';
    return p + len + 1;
}

char *frl_out_string(frl_output *o, char *p, const char *text, size_t len) {
    return FRL_LIKELY(text || len == 0) ? write_string(o, p, text, len) : NULL;
}

char *frl_out_inline_string(frl_output *o, char *p, const void *string, uint32_t capacity) {
    const char *text = (const char *)string + FRL_INLINE_TEXT;
    const uint32_t len = frl_load32(string);
    if (FRL_UNLIKELY(len - 1 >= capacity) && (len > 0 || *text)) return NULL;
    return write_string(o, p, text, len);
}
