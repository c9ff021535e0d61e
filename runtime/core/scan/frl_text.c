/* Decodes strings that the scanner has accepted. */
#include "internal/frl_string.h"

#include "frl_escape.h"
#if FRL_VECTOR
#include "frl_vector.h"
#endif

FRL_INLINE uint32_t decode(const char **p) {
    const char *at = *p;
    uint32_t code_point = (unsigned char)*at;
    size_t len = 1;
    if (code_point >= 0x80) {
        len = code_point < 0xe0 ? 2 : code_point < 0xf0 ? 3 : 4;
        code_point &= 0x7fU >> len;
        for (size_t i = 1; i < len; i++) code_point = code_point << 6 | ((uint32_t)at[i] & 0x3f);
    } else if (code_point == '\\' && at[1] != 'u') {
        len = 2;
        code_point = (unsigned char)frl_short_escape(at[1]);
    } else if (code_point == '\\') {
        len = 6;
        code_point = frl_unit_at(at);
        if (frl_is_high_surrogate(code_point)) {
            len = 12;
            code_point = 0x10000 + ((code_point & 0x3ff) << 10 | (frl_unit_at(at + 6) & 0x3ff));
        }
    }
    *p = at + len;
    return code_point;
}

uint32_t frl_decode(const char **p) {
    return decode(p);
}

FRL_INLINE size_t put_utf8(char *out, uint32_t code_point) {
    size_t len = code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    for (size_t i = len - 1; i > 0; i--, code_point >>= 6) out[i] = (char)(0x80 | (code_point & 0x3f));
    out[0] = (char)(len == 1 ? code_point : (0xf00U >> len | code_point) & 0xff);
    return len;
}

size_t frl_put_utf8(char *out, uint32_t code_point) {
    return put_utf8(out, code_point);
}

size_t frl_put_escaped(char *out, uint32_t code_point) {
    if (code_point >= 0x20 && code_point != '"' && code_point != '\\') return frl_put_utf8(out, code_point);
    out[0] = '\\';
    out[1] = code_point >= 0x20 ? (char)code_point : "uuuuuuuubtnufruuuuuuuuuuuuuuuuuu"[code_point];
    if (out[1] != 'u') return 2;
    out[2] = out[3] = '0';
    out[4] = (char)('0' + code_point / 16);
    out[5] = "0123456789abcdef"[code_point % 16];
    return 6;
}

#if FRL_VECTOR && FRL_FOR_SPEED
/* Copies some of the `left` bytes at `at`, and returns how many of them precede a backslash. Escapes often
 * lie close together, and then a word is quicker than a block. */
FRL_INLINE size_t copy_to_backslash(char *out, const char *at, size_t left) {
    if (!FRL_HAS_MASKS || left >= 8) {
        const uint64_t differs = frl_load64(at) ^ FRL_EACH_BYTE('\\');
        const uint64_t backslashes = (differs - FRL_EACH_BYTE(1)) & ~differs & FRL_EACH_BYTE(0x80);
        memcpy(out, at, 8);
        if (backslashes) return (unsigned)__builtin_ctzll(backslashes) / 8;
        if (!FRL_HAS_MASKS && left < 64) return 8;
    }
    const size_t len = FRL_LESSER(left, 64);
    const frl_block block = FRL_HAS_MASKS ? frl_block_load_first(at, len) : frl_block_load(at);
    const uint64_t backslashes = frl_block_either(block, 0, -128, '\\');
    memcpy(out, &block, sizeof block);
    return backslashes ? (unsigned)__builtin_ctzll(backslashes) : len;
}

/* Unescapes for as long as there is room to spare, and returns how many bytes it wrote. */
FRL_INLINE size_t unescape_quickly(char *out, size_t cap, const char **from, const char *end) {
    const char *at = *from;
    size_t written = 0;
    while (end - at >= (FRL_HAS_MASKS ? 1 : 8) && written + 64 + 4 <= cap) {
        const size_t plain = copy_to_backslash(out + written, at, (size_t)(end - at));
        written += plain;
        at += plain;
        if (at == end || *at != '\\') continue;
        if (at[1] != 'u') {
            out[written++] = frl_short_escape(at[1]);
            at += 2;
        } else {
            written += put_utf8(out + written, decode(&at));
        }
    }
    *from = at;
    return written;
}
#else
#define unescape_quickly(out, cap, from, end) 0
#endif

size_t frl_unescape(char *out, size_t cap, const char *at, size_t len) {
    const char *end = at + len;
    size_t written = unescape_quickly(out, cap, &at, end);
    while (at < end) {
        for (; at < end && *at != '\\'; at++, written++)
            if (written < cap) out[written] = *at;
        if (at == end) break;
        char bytes[4];
        size_t count = frl_put_utf8(bytes, frl_decode(&at));
        for (size_t i = 0; i < count; i++, written++)
            if (written < cap) out[written] = bytes[i];
    }
    return written;
}

size_t frl_copy_plain(char *out, size_t cap, const frl_text *text) {
    if (text->escaped) return frl_unescape(out, cap, text->at, text->len);
    const char *at = text->at;
    for (const char *end = at + FRL_LESSER(text->len, cap); at != end;) *out++ = *at++;
    return text->len;
}

size_t frl_count_code_points(const char *at, size_t len) {
    size_t count = 0;
    for (const char *end = at + len; at < end; count++) {
        if ((unsigned char)*at < 0x80 && *at != '\\')
            at++;
        else
            frl_decode(&at);
    }
    return count;
}

/* In UTF-16 the code points above U+FFFF sort before U+E000. */
static uint32_t utf16_rank(uint32_t code_point) {
    return code_point >= 0xe000 && code_point <= 0xffff ? code_point + 0x110000 : code_point;
}

int frl_compare_strings(const char *a, const char *b) {
    for (;;) {
        while (*a == *b && (unsigned char)*a < 0x80 && *a != '"' && *a != '\\') a++, b++;
        if (*a == '"' || *b == '"') return (*a != '"') - (*b != '"');
        uint32_t first = utf16_rank(frl_decode(&a));
        uint32_t second = utf16_rank(frl_decode(&b));
        if (first != second) return first < second ? -1 : 1;
    }
}

frl_str frl_unescape_aside(frl_scan *s, const char *at, size_t len) {
    size_t plain_len = frl_unescape(s->buffer, s->buffer_size, at, len);
    if (plain_len <= s->buffer_size) return (frl_str){s->buffer, plain_len};
    if (plain_len > frl_room(s)) return (frl_str){NULL, plain_len};
    frl_track_peak(s, plain_len);
    char *out = (char *)s->arena - plain_len; /* The far end, which leaves `top` to patterns. */
    return (frl_str){out, frl_unescape(out, plain_len, at, len)};
}

bool frl_can_work(frl_scan *s, const char *at, size_t len, size_t fixed, size_t per_byte) {
    size_t room = frl_room(s);
    if (room < fixed || (room - fixed) / (per_byte + 1) < len) return frl_no_space(s, at, FRL_CAUSE_MEMORY);
    frl_track_peak(s, fixed + (per_byte + 1) * len);
    return true;
}
