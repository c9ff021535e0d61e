/* Bytes and UUIDs in hex. Reading takes digits of either case. */
#include "frl_byte_strings.h"
#include "frl_slices.h"

enum { NO_BYTE = 256, HEX_CHUNK = 32 };

static const uint8_t uuid_groups[] = {4, 2, 2, 2, 6}; /* In bytes. */

/* NO_BYTE or more unless two hex digits follow. */
FRL_INLINE uint32_t next_hex_byte(frl_characters *from) {
    uint32_t byte = 0;
    for (int half = 0; half < 2; half++) {
        const uint32_t c = from->p < from->end ? frl_take_character(from) : 0;
        const bool is_hex = (c - '0' < 10) | ((c | 0x20) - 'a' < 6);
        byte = byte << 4 | (is_hex ? (c & 15) + 9 * (c >> 6) : NO_BYTE);
    }
    return byte;
}

/* Decodes all of the text, or else nothing: if it is short, does not fit, or is not plain hex. */
FRL_INLINE void decode_hex_slices(frl_byte_sink *sink, frl_characters *from) {
#ifdef FRL_SLICE
    const size_t len = (size_t)(from->end - from->p);
    if (len < FRL_SLICE || len % 2 != 0 || len / 2 > sink->room) return;
    const size_t last = len - FRL_SLICE;
    frl_slice valid = frl_decode_hex_slice(sink->bytes + last / 2, frl_slice_at(from->p + last));
    for (size_t at = 0; at < last; at += FRL_SLICE)
        valid &= frl_decode_hex_slice(sink->bytes + at / 2, frl_slice_at(from->p + at));
    if (!frl_slice_is_full(valid)) return;
    sink->len = len / 2;
    from->p = from->end;
#else
    (void)sink, (void)from;
#endif
}

/* False unless the text is a UUID without escapes. */
FRL_INLINE bool decode_uuid_slices(frl_uuid *out, const frl_text *text) {
#ifdef FRL_SLICE
    const char *p = text->at;
    if (text->len != 36 || p[8] != '-' || p[13] != '-' || p[18] != '-' || p[23] != '-') return false;
    const frl_slice32 first = {frl_load32(p), frl_load32(p + 4), frl_load32(p + 9), frl_load32(p + 14)};
    const frl_slice32 second = {frl_load32(p + 19), frl_load32(p + 24), frl_load32(p + 28),
                                frl_load32(p + 32)};
    return frl_slice_is_full(frl_decode_hex_slice(out->bytes, (frl_slice)first) &
                             frl_decode_hex_slice(out->bytes + 8, (frl_slice)second));
#else
    (void)out, (void)text;
    return false;
#endif
}

static void put_hex(frl_writer *w, const uint8_t *bytes, size_t count, bool is_upper) {
    const char *digits = is_upper ? "0123456789ABCDEF" : "0123456789abcdef";
    for (size_t at = 0; at < count;) {
        char chunk[2 * HEX_CHUNK];
        size_t len = 0;
        for (; at < count && len < sizeof chunk; at++) {
            chunk[len++] = digits[bytes[at] >> 4];
            chunk[len++] = digits[bytes[at] & 15];
        }
        frl_put(w, chunk, len);
    }
}

bool frl_decode_hex(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    const char *at = token->text.at - 1;
    frl_byte_sink sink = frl_open_sink(s, out, setting);
    frl_characters from = frl_characters_of(&token->text);
    decode_hex_slices(&sink, &from);
    while (from.p < from.end) {
        const uint32_t byte = next_hex_byte(&from);
        if (byte >= NO_BYTE) return frl_no_space(s, at, FRL_CAUSE_NOT_BYTES);
        if (sink.len == sink.room) return frl_overflow_sink(s, at, setting);
        sink.bytes[sink.len++] = (uint8_t)byte;
    }
    return frl_close_sink(s, at, out, sink, setting);
}

bool frl_encode_hex(frl_writer *w, const void *value, const void *setting) {
    const frl_byte_format *format = setting;
    frl_bytes from;
    if (!frl_bytes_to_write(w, &from, value, format)) return false;
    frl_put(w, "\"", 1);
    put_hex(w, from.bytes, from.len, format->is_upper);
    frl_put(w, "\"", 1);
    return true;
}

bool frl_decode_uuid(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    frl_characters from = frl_characters_of(&token->text);
    uint8_t *bytes = ((frl_uuid *)out)->bytes;
    bool is_uuid = true;
    (void)setting;
    if (decode_uuid_slices(out, &token->text)) return true;
    for (size_t group = 0; group < sizeof uuid_groups; group++) {
        is_uuid = is_uuid && (group == 0 || (from.p < from.end && frl_take_character(&from) == '-'));
        for (size_t i = 0; i < uuid_groups[group]; i++) {
            const uint32_t byte = next_hex_byte(&from);
            is_uuid = is_uuid && byte < NO_BYTE;
            *bytes++ = (uint8_t)byte;
        }
    }
    return (is_uuid && from.p == from.end) || frl_no_space(s, token->text.at - 1, FRL_CAUSE_NOT_A_UUID);
}

bool frl_encode_uuid(frl_writer *w, const void *value, const void *setting) {
    const uint8_t *bytes = ((const frl_uuid *)value)->bytes;
    (void)setting;
    for (size_t group = 0; group < sizeof uuid_groups; bytes += uuid_groups[group++]) {
        frl_put(w, group == 0 ? "\"" : "-", 1);
        put_hex(w, bytes, uuid_groups[group], false);
    }
    frl_put(w, "\"", 1);
    return true;
}
