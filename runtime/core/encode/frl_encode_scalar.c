/* Writes bytes, literals, integers, strings and enums. */
#include "frl_writer.h"

#include "../value/frl_parts.h"
#include "../value/frl_plain_text.h"

bool frl_writer_fail(frl_writer *w, frl_status status, frl_cause cause) {
    if (w->status == FRL_OK) {
        w->status = status;
        w->cause = cause;
    }
    return false;
}

void frl_put_char(frl_writer *w, char c) {
    if (FRL_UNLIKELY(w->len == w->cap) && w->flush) w->flush(w);
    if (FRL_LIKELY(w->len < w->cap)) w->out[w->len] = c;
    if (FRL_UNLIKELY(w->len++ == FRL_MAX_SIZE)) frl_writer_fail(w, FRL_LIMIT_EXCEEDED, FRL_CAUSE_NONE);
}

/* How many bytes can be written with no further check. */
FRL_INLINE size_t room_in(const frl_writer *w) {
    const size_t limit = FRL_LESSER(w->cap, FRL_MAX_SIZE);
    return w->len < limit ? limit - w->len : 0;
}

void frl_put(frl_writer *w, const char *bytes, size_t len) {
    if (FRL_FOR_SPEED && len < room_in(w)) {
        memcpy(w->out + w->len, bytes, len);
        w->len += len;
    } else {
        for (size_t i = 0; i < len; i++) frl_put_char(w, bytes[i]);
    }
}

void frl_put_text(frl_writer *w, const char *text) {
    if (FRL_FOR_SPEED) {
        char *const out = w->out;
        size_t len = w->len;
        for (size_t room = room_in(w); room > 0 && *text; room--) out[len++] = *text++;
        w->len = len;
    }
    while (*text) frl_put_char(w, *text++);
}

/* Bad UTF-8 is passed on, for the check of the text to refuse. */
void frl_put_characters(frl_writer *w, frl_str text) {
    if (FRL_FOR_SPEED && text.len < room_in(w) && frl_copy_if_plain(w->out + w->len, text.text, text.len)) {
        w->len += text.len;
        return;
    }
    for (size_t i = 0; i < text.len; i++) {
        const size_t plain = i;
        while (i < text.len && !frl_needs_escape((unsigned char)text.text[i])) i++;
        frl_put(w, text.text + plain, i - plain);
        char escape[8];
        if (i < text.len) frl_put(w, escape, frl_put_escaped(escape, (unsigned char)text.text[i]));
    }
}

bool frl_put_string(frl_writer *w, frl_str string) {
    if (!string.text && string.len > 0)
        return frl_writer_fail(w, FRL_SCHEMA_VALIDATION, FRL_CAUSE_NULL_POINTER);
    if (string.len > FRL_MAX_SIZE) return frl_writer_fail(w, FRL_LIMIT_EXCEEDED, FRL_CAUSE_NONE);
    frl_put_char(w, '"');
    frl_put_characters(w, string);
    frl_put_char(w, '"');
    return true;
}

static bool put_stored_string(frl_writer *w, uint32_t capacity, const char *value) {
    if (capacity == 0) return frl_put_string(w, *(const frl_str *)(const void *)value);
    frl_str string = {value + FRL_INLINE_TEXT, frl_load32(value)};
    if (string.len > capacity) return frl_writer_fail(w, FRL_SCHEMA_VALIDATION, FRL_CAUSE_PAST_CAPACITY);
    if (string.len == 0 && *string.text)
        return frl_writer_fail(w, FRL_SCHEMA_VALIDATION, FRL_CAUSE_LENGTH_UNSET);
    return frl_put_string(w, string);
}

static bool put_enum(frl_writer *w, const frl_enum_table *table, const char *value) {
    uint64_t index = frl_load_unsigned(value, table->size);
    if (index >= table->count) return frl_writer_fail(w, FRL_SCHEMA_VALIDATION, FRL_CAUSE_STRAY_ENUM);
    frl_put_char(w, '"');
    frl_put_text(w, table->values[index]);
    frl_put_char(w, '"');
    return true;
}

static bool put_integer(frl_writer *w, const frl_scalar_table *table, const char *value) {
    char text[FRL_NUMBER_TEXT_MAX];
    uint64_t bits = frl_load_unsigned(value, table->size);
    uint64_t sign = (uint64_t)1 << (8 * table->size - 1);
    if (table->head.form == FRL_FORM_SIGNED && bits & sign) {
        frl_put_char(w, '-');
        bits = 2 * sign - bits;
    }
    frl_put(w, text, frl_uint64_write(text, bits));
    return true;
}

bool frl_put_scalar(frl_writer *w, const frl_table *table, const char *value) {
    const frl_scalar_table *scalar = (const frl_scalar_table *)table;
    switch (table->form) {
    case FRL_FORM_BOOLEAN: frl_put_text(w, *value ? "true" : "false"); return true;
    case FRL_FORM_SIGNED:
    case FRL_FORM_UNSIGNED: return put_integer(w, scalar, value);
    case FRL_FORM_STRING: return put_stored_string(w, ((const frl_string_table *)table)->capacity, value);
    case FRL_FORM_ENUM: return put_enum(w, (const frl_enum_table *)table, value);
    case FRL_FORM_JSON: return w->encoding->json(w, value, NULL);
    default: return w->encoding->codecs[scalar->codec](w, value, scalar->setting);
    }
}
