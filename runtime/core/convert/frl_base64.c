/* Base64 and base64url, as in RFC 4648. Reading takes text with its padding or without. */
#include "frl_byte_strings.h"

enum { NO_SEXTET = 64, BASE64_CHUNK = 64 };

/* Each character's value plus one; 0 if it has none. It holds both alphabets. */
#define EIGHT_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3, (n) + 4, (n) + 5, (n) + 6, (n) + 7
static const uint8_t sextets_plus_one[128] = {['0'] = EIGHT_FROM(53),
                                              61,
                                              62,
                                              ['A'] = EIGHT_FROM(1),
                                              EIGHT_FROM(9),
                                              EIGHT_FROM(17),
                                              25,
                                              26,
                                              ['a'] = EIGHT_FROM(27),
                                              EIGHT_FROM(35),
                                              EIGHT_FROM(43),
                                              51,
                                              52,
                                              ['+'] = 63,
                                              ['/'] = 64,
                                              ['-'] = 63,
                                              ['_'] = 64};
#undef EIGHT_FROM

/* NO_SEXTET or more for a character outside the alphabet. */
FRL_INLINE uint32_t sextet_of(uint32_t c, const frl_byte_format *format) {
    const bool is_foreign = format->is_url_safe ? (c == '+') | (c == '/') : (c == '-') | (c == '_');
    return (sextets_plus_one[c & 127] - 1U) | (uint32_t)((c > 127) | is_foreign) << 6;
}

/* Takes four characters at a time, up to the first that needs care. */
FRL_INLINE void decode_quartets(frl_byte_sink *sink, frl_characters *from, const frl_byte_format *format) {
    for (; from->end - from->p >= 4 && sink->room - sink->len >= 3; from->p += 4) {
        uint32_t bits = 0;
        uint32_t seen = 0;
        for (int i = 0; i < 4; i++) {
            const uint32_t sextet = sextet_of((unsigned char)from->p[i], format);
            bits = bits << 6 | sextet;
            seen |= sextet;
        }
        if (seen >= NO_SEXTET) return;
        for (int shift = 16; shift >= 0; shift -= 8) sink->bytes[sink->len++] = (uint8_t)(bits >> shift);
    }
}

bool frl_decode_base64(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    const char *at = token->text.at - 1;
    frl_characters from = frl_characters_of(&token->text);
    frl_byte_sink sink = frl_open_sink(s, out, setting);
    uint32_t bits = 0;
    unsigned bit_count = 0;
    unsigned padding = 0;
    while (from.p < from.end) {
        if (FRL_FOR_SPEED && bit_count == 0 && padding == 0) decode_quartets(&sink, &from, setting);
        if (from.p == from.end) break;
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
