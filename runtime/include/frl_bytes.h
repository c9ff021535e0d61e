/* The C types of strings that the option "convert" stores as bytes. */
#ifndef FRL_BYTES_H
#define FRL_BYTES_H

#include "frl_value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In the order of the text. */
typedef struct frl_uuid {
    uint8_t bytes[16];
} frl_uuid;

/* Bytes in the arena, or the caller's own. */
typedef struct frl_bytes {
    const uint8_t *bytes;
    size_t len;
} frl_bytes;

/* The same, held inline. */
#define FRL_BYTES(capacity)                                                                                  \
    struct {                                                                                                 \
        uint32_t len;                                                                                        \
        uint8_t bytes[capacity];                                                                             \
    }

/* Copies bytes into an frl_bytes or an FRL_BYTES. If they do not fit, this gives FRL_NO_SPACE and changes
 * nothing. `cx` may be NULL for an FRL_BYTES. */
#define FRL_COPY_BYTES(cx, target, source, length)                                                           \
    frl_copy_bytes(cx, &(target), offsetof(FRL_TYPE_OF(target), bytes) ? sizeof((target).bytes) : 0, source, \
                   length)

FRL_NODISCARD frl_status frl_copy_bytes(frl_context *cx, void *target, size_t capacity, const void *source,
                                        size_t len);

#ifdef __cplusplus
}
#endif

#endif
