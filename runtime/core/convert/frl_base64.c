/* Base64 and base64url, as in RFC 4648. Reading takes text with its padding or without. */
#include "frl_byte_strings.h"
#include "frl_slices.h"

enum { NO_SEXTET = 64, BASE64_CHUNK = 64 };

/* The characters for 62 and 63. */
FRL_INLINE const uint8_t *last_two_of(const frl_byte_format *format) {
    return (const uint8_t *)(format->is_url_safe ? "-_" : "+/");
}

FRL_INLINE uint32_t sextet_of(uint32_t c, const frl_byte_format *format) {
    uint32_t sextet = NO_SEXTET;
    sextet = c - 'A' < 26 ? c - 'A' : sextet;
    sextet = c - 'a' < 26 ? c - 'a' + 26 : sextet;
    sextet = c - '0' < 10 ? c - '0' + 52 : sextet;
    sextet = c == last_two_of(format)[0] ? 62 : sextet;
    return c == last_two_of(format)[1] ? 63 : sextet;
}

/* Decodes all whole groups of four, or else nothing: if they are few, do not fit, or are not plain base64.
 * The last slice overlaps the one before. */
FRL_INLINE void decode_base64_slices(frl_byte_sink *sink, frl_characters *from,
                                     const frl_byte_format *format) {
#ifdef FRL_SLICE
    /* Read from one or two bytes in, it turns as many = at a slice's end into A, which stands for zero. */
    static const char unpadding[FRL_SLICE + 2] = {[FRL_SLICE] = '=' ^ 'A', '=' ^ 'A'};
    const size_t len = (size_t)(from->end - from->p);
    const size_t groups = len / 4 <= sink->room / 3 ? len / 4 : len / 4 - 1;
    if (len < FRL_SLICE || groups < FRL_SLICE / 4 || groups > sink->room / 3) return;
    const uint8_t last_two[] = {last_two_of(format)[0], last_two_of(format)[1]};
    const char *const end = from->p + 4 * groups;
    const size_t padding = end == from->end && end[-1] == '=' ? 1U + (end[-2] == '=') : 0;
    uint8_t *out = sink->bytes;
    frl_slice valid = ~(frl_slice){0};
    for (const char *p = from->p; p < end - FRL_SLICE; p += FRL_SLICE, out += FRL_SLICE / 4 * 3)
        valid &= frl_decode_base64_slice(out, frl_slice_at(p), last_two);
    out = sink->bytes + 3 * groups;
    valid &= frl_decode_base64_slice(
        out - FRL_SLICE / 4 * 3, frl_slice_at(end - FRL_SLICE) ^ frl_slice_at(unpadding + padding), last_two);
    if (!frl_slice_is_full(valid) || (padding > 0 && out[-(ptrdiff_t)padding] != 0)) return;
    sink->len = 3 * groups - padding;
    from->p = end;
#else
    (void)sink, (void)from, (void)format;
#endif
}

bool frl_decode_base64(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    const char *at = token->text.at - 1;
    frl_characters from = frl_characters_of(&token->text);
    frl_byte_sink sink = frl_open_sink(s, out, setting);
    uint32_t bits = 0;
    unsigned bit_count = 0;
    unsigned padding = 0;
    decode_base64_slices(&sink, &from, setting);
    while (from.p < from.end) {
        const uint32_t c = frl_take_character(&from);
        const uint32_t sextet = sextet_of(c, setting);
        if (c == '=' && ++padding <= 2) continue;
        if (sextet >= NO_SEXTET || padding > 0) return frl_no_space(s, at, FRL_CAUSE_NOT_BYTES);
        bits = bits << 6 | sextet;
        if ((bit_count += 6) < 8) continue;
        if (sink.len == sink.room) return frl_overflow_sink(s, at, setting);
        bit_count -= 8;
        sink.bytes[sink.len++] = (uint8_t)(bits >> bit_count);
    }
    /* Each = stands for two bits that are left over, and those must be zero. */
    if (bit_count == 6 || (padding > 0 && 2 * padding != bit_count) || (bits & ((1U << bit_count) - 1)) != 0)
        return frl_no_space(s, at, FRL_CAUSE_NOT_BYTES);
    return frl_close_sink(s, at, out, sink, setting);
}

bool frl_encode_base64(frl_writer *w, const void *value, const void *setting) {
    const frl_byte_format *format = setting;
    const char *alphabet = format->is_url_safe
                               ? "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
                               : "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    frl_bytes from;
    if (!frl_bytes_to_write(w, &from, value, format)) return false;
    frl_put(w, "\"", 1);
    for (size_t at = 0; at < from.len;) {
        char chunk[BASE64_CHUNK];
        size_t len = 0;
        for (; at < from.len && len < sizeof chunk; at += 3, len += 4) {
            uint32_t bits = 0;
            for (size_t i = at; i < at + 3; i++) bits = bits << 8 | (i < from.len ? from.bytes[i] : 0U);
            for (size_t i = 0; i < 4; i++) chunk[len + i] = alphabet[bits >> (18 - 6 * i) & 63];
        }
        const size_t missing = at > from.len ? at - from.len : 0;
        memset(chunk + len - missing, '=', missing);
        frl_put(w, chunk, format->is_url_safe ? len - missing : len);
    }
    frl_put(w, "\"", 1);
    return true;
}
