#include "frl_byte_strings.h"

#include "../value/frl_arena.h"

bool frl_overflow_sink(frl_scan *s, const char *at, const frl_byte_format *format) {
    return frl_no_space(s, at, format->capacity > 0 ? FRL_CAUSE_CAPACITY : FRL_CAUSE_MEMORY);
}

bool frl_bytes_to_write(frl_writer *w, frl_bytes *out, const void *value, const frl_byte_format *format) {
    if (format->capacity == 0) {
        *out = *(const frl_bytes *)value;
        if (out->len > FRL_MAX_SIZE) return frl_writer_fail(w, FRL_LIMIT_EXCEEDED, FRL_CAUSE_NONE);
        return out->bytes || out->len == 0 ||
               frl_writer_fail(w, FRL_SCHEMA_VALIDATION, FRL_CAUSE_NULL_POINTER);
    }
    *out = (frl_bytes){(const uint8_t *)value + FRL_INLINE_TEXT, *(const uint32_t *)value};
    return out->len <= format->capacity || frl_writer_fail(w, FRL_SCHEMA_VALIDATION, FRL_CAUSE_PAST_CAPACITY);
}

frl_status frl_copy_bytes(frl_context *cx, void *target, size_t capacity, const void *source, size_t len) {
    if (!target) return FRL_NO_SPACE; /* It is the result of an FRL_APPEND that failed. */
    uint8_t *copy = NULL;
    if (capacity > 0 && len <= capacity) copy = (uint8_t *)target + FRL_INLINE_TEXT;
    if (capacity == 0 && cx && len > 0) copy = frl_arena_take(cx, len, 1);
    if (!copy && len > 0) {
        if (cx)
            cx->error = (frl_error){.status = FRL_NO_SPACE,
                                    .cause = capacity > 0 ? FRL_CAUSE_CAPACITY : FRL_CAUSE_MEMORY};
        return FRL_NO_SPACE;
    }
    if (len > 0) memmove(copy, source, len);
    if (capacity > 0)
        *(uint32_t *)target = (uint32_t)len;
    else
        *(frl_bytes *)target = (frl_bytes){copy, len};
    return FRL_OK;
}
