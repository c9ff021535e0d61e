/* Writes literals, integers, strings and enums. */
#include "frl_writer.h"

#include "../value/frl_list.h"
#include "internal/frl_string.h"

bool frl_write_boolean(frl_writer *w, const frl_type *type, const char *value) {
    (void)type;
    if (*value)
        frl_put(w, "true", 4);
    else
        frl_put(w, "false", 5);
    return true;
}

uint64_t frl_load_unsigned(const char *value, size_t size) {
    uint16_t half;
    if (size == 1) return (unsigned char)*value;
    if (size > 2) return size == 4 ? frl_load32(value) : frl_load64(value);
    memcpy(&half, value, sizeof half);
    return half;
}

bool frl_write_unsigned(frl_writer *w, const frl_type *type, const char *value) {
    char text[FRL_NUMBER_TEXT_MAX];
    frl_put(w, text, frl_uint64_write(text, frl_load_unsigned(value, type->size)));
    return true;
}

bool frl_write_signed(frl_writer *w, const frl_type *type, const char *value) {
    char text[FRL_NUMBER_TEXT_MAX];
    uint64_t sign = (uint64_t)1 << (8 * type->size - 1);
    frl_put(w, text, frl_int64_write(text, (int64_t)((frl_load_unsigned(value, type->size) ^ sign) - sign)));
    return true;
}

FRL_INLINE bool needs_escape(uint64_t word) {
    /* Flipping bit 1 swaps the quote with the space, which puts it right above the control characters. */
    const uint64_t ones = UINT64_MAX / 255;
    return (((word ^ ones * 2) - ones * 0x21) | ((word ^ ones * '\\') - ones)) & ~word & ones * 0x80;
}

/* Copies whole words while none needs an escape, and returns how many bytes that was. There is room for all.
 */
FRL_INLINE size_t copy_plain(char *to, const char *text, size_t len) {
    if (len < 4) return 0;
    if (len < 8) {
        if (needs_escape((uint64_t)frl_load32(text) << 32 | frl_load32(text + len - 4))) return 0;
        memcpy(to, text, 4);
        memcpy(to + len - 4, text + len - 4, 4);
        return len;
    }
    size_t done = 0;
    for (; done + 8 < len; done += 8) {
        if (needs_escape(frl_load64(text + done))) return done;
        memcpy(to + done, text + done, 8);
    }
    if (needs_escape(frl_load64(text + len - 8))) return done;
    memcpy(to + len - 8, text + len - 8, 8);
    return len;
}

/* Bad UTF-8 is passed on, for the validator to refuse. */
FRL_NOINLINE static bool write_escaping(frl_writer *w, const char *text, size_t len) {
    frl_put_char(w, '"');
    for (size_t i = 0; i < len;) {
        if (FRL_FOR_SPEED && frl_writer_has_room(w, len - i)) {
            size_t plain = copy_plain(w->out + w->len, text + i, len - i);
            w->len += plain;
            i += plain;
        }
        for (size_t stop = len - i < 8 ? len : i + 8; i < stop; i++) {
            unsigned char byte = (unsigned char)text[i];
            char escape[16];
            if (byte >= 0x20 && byte != '"' && byte != '\\') {
                frl_put_char(w, text[i]);
            } else {
                frl_put(w, escape, frl_put_escaped(escape, byte));
                if (!frl_writer_admits(w, 0)) return false;
            }
        }
    }
    frl_put_char(w, '"');
    return true;
}

FRL_INLINE bool write_text(frl_writer *w, const char *text, size_t len) {
    if (!frl_writer_admits(w, len)) return false;
    if (FRL_FOR_SPEED && FRL_LIKELY(frl_writer_has_room(w, len + 2))) {
        char *to = w->out + w->len;
        if (FRL_LIKELY(copy_plain(to + 1, text, len) == len)) {
            w->len += len + 2;
            to[0] = to[len + 1] = '"';
            return true;
        }
    }
    return write_escaping(w, text, len);
}

bool frl_write_string(frl_writer *w, const frl_type *type, const char *value) {
    const frl_str *string = (const frl_str *)(const void *)value;
    (void)type;
    if (!string->text && string->len > 0) return frl_writer_fail(w, FRL_SCHEMA_VALIDATION, FRL_KW_TYPE);
    return write_text(w, string->text, string->len);
}

bool frl_write_inline_string(frl_writer *w, const frl_type *type, const char *value) {
    uint32_t len = frl_load32(value);
    if (len > type->count) return frl_writer_fail(w, FRL_SCHEMA_VALIDATION, FRL_KW_MAX_LENGTH);
    return write_text(w, value + FRL_INLINE_TEXT, len);
}

bool frl_write_enum(frl_writer *w, const frl_type *type, const char *value) {
    uint64_t index = frl_load_unsigned(value, type->size);
    if (index >= type->count) return frl_writer_fail(w, FRL_SCHEMA_VALIDATION, FRL_KW_ENUM);
    return write_text(w, type->words[index].text, type->words[index].len);
}
