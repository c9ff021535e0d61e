/* The encoder's output. It goes on counting when the buffer is full, so that the caller learns the size. */
#ifndef FRL_WRITER_H
#define FRL_WRITER_H

#include "internal/frl_encode.h"
#include "internal/frl_scan.h"

struct frl_writer {
    char *out;
    size_t cap, len;
    uint32_t depth_left;
    frl_context *cx;
};

/* Records the error and returns false. */
FRL_COLD bool frl_writer_fail(frl_writer *w, frl_status status, frl_keyword keyword);

/* Writes a whole value, and leaves any failure in `cx`. */
bool frl_writer_run(frl_context *cx, const frl_type *type, const void *value, char *out, size_t cap,
                    size_t *len);

FRL_INLINE bool frl_writer_has_room(const frl_writer *w, size_t len) {
    return w->len + len <= w->cap;
}

FRL_INLINE void frl_put_char(frl_writer *w, char c) {
    if (FRL_LIKELY(w->len < w->cap)) w->out[w->len] = c;
    w->len++;
}

/* `len` is at most FRL_MAX_SIZE. */
FRL_INLINE void frl_put(frl_writer *w, const char *bytes, size_t len) {
    if (FRL_LIKELY(frl_writer_has_room(w, len)) && len > 0) {
        char *to = w->out + w->len;
        if (FRL_FOR_SPEED && len >= 8 && len <= 16) {
            memcpy(to, bytes, 8);
            memcpy(to + len - 8, bytes + len - 8, 8);
        } else {
            memcpy(to, bytes, len);
        }
    }
    w->len += len;
}

/* Whether the text may grow by `count` bytes. Asking first keeps `len` from wrapping. */
FRL_INLINE bool frl_writer_admits(frl_writer *w, size_t count) {
    return FRL_LIKELY(w->len <= FRL_MAX_SIZE && count <= FRL_MAX_SIZE - w->len) ||
           frl_writer_fail(w, FRL_LIMIT_EXCEEDED, FRL_KW_NONE);
}

/* An integer or enum of `size` bytes, without its sign extended. */
uint64_t frl_load_unsigned(const char *value, size_t size);

#endif
