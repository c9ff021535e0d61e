/* What the codecs of base64, hex and UUIDs share. */
#ifndef FRL_BYTE_STRINGS_H
#define FRL_BYTE_STRINGS_H

#include "../value/frl_list.h"
#include "internal/frl_convert.h"
#include "internal/frl_parse.h"

/* The characters of a string that the scanner has accepted, without their escapes. */
typedef struct frl_characters {
    const char *p, *end;
    bool escaped;
} frl_characters;

FRL_INLINE frl_characters frl_characters_of(const frl_text *text) {
    return (frl_characters){text->at, text->at + text->len, text->escaped};
}

/* One past ASCII comes as 0x80 or more. */
FRL_INLINE uint32_t frl_take_character(frl_characters *from) {
    if (FRL_LIKELY(!from->escaped || *from->p != '\\')) return (unsigned char)*from->p++;
    return frl_decode(&from->p);
}

/* Where decoded bytes go: into an FRL_BYTES, or else into free memory on their way to the arena. */
typedef struct frl_byte_sink {
    uint8_t *bytes;
    size_t len, room;
} frl_byte_sink;

FRL_INLINE frl_byte_sink frl_open_sink(frl_scan *s, void *out, const frl_byte_format *format) {
    if (format->capacity > 0) return (frl_byte_sink){(uint8_t *)out + FRL_INLINE_TEXT, 0, format->capacity};
    return (frl_byte_sink){s->top, 0, frl_room(s)};
}

/* Records that the bytes of the string at `at` do not fit. */
bool frl_overflow_sink(frl_scan *s, const char *at, const frl_byte_format *format);

FRL_INLINE bool frl_close_sink(frl_scan *s, const char *at, void *out, frl_byte_sink sink,
                               const frl_byte_format *format) {
    frl_str stored = {NULL, 0};
    if (format->capacity > 0) {
        *(uint32_t *)out = (uint32_t)sink.len;
        return true;
    }
    if (sink.len > 0 && !frl_store_text(s, at, (const char *)sink.bytes, sink.len, &stored)) return false;
    *(frl_bytes *)out = (frl_bytes){(const uint8_t *)stored.text, stored.len};
    return true;
}

/* The bytes of either sort of value. False, with the failure recorded, if it is malformed. */
bool frl_bytes_to_write(frl_writer *w, frl_bytes *out, const void *value, const frl_byte_format *format);

#endif
