/* The schemas that random_structs.c is linked with. */
#ifndef RANDOM_STRUCTS_H
#define RANDOM_STRUCTS_H

#include "internal/frl_encode.h"

typedef struct random_subject {
    const char *name;
    size_t size;
    frl_parser *parse;
    frl_status (*encode)(frl_context *cx, const void *in, char *buf, size_t cap, size_t *len);
    bool (*copy)(frl_context *cx, void *out, const void *in); /* And tells whether the two are equal. */
    void (*reveal)(void);
} random_subject;

extern const random_subject random_subjects[]; /* Ends with a row of zeros. */

/* A schema's tables are private to its source. That source is compiled with this in place of frl_make_patch,
 * which is handed them. */
frl_status reveal_root(frl_context *cx, const void *from, const void *to, char *buf, size_t cap, size_t *len,
                       const frl_table *table, const frl_encoding *encoding);

#define DEFINE_RANDOM_SUBJECT(name)                                                                          \
    static frl_status encode_##name(frl_context *cx, const void *in, char *buf, size_t cap, size_t *len) {   \
        return name##_encode(cx, in, buf, cap, len);                                                         \
    }                                                                                                        \
    static frl_status parse_##name(frl_context *cx, void *out, const char *json, size_t len) {               \
        return name##_parse(cx, out, json, len);                                                             \
    }                                                                                                        \
    static bool copy_##name(frl_context *cx, void *out, const void *in) {                                    \
        return name##_copy(cx, out, in) == FRL_OK && name##_equal(out, in);                                  \
    }                                                                                                        \
    static void reveal_##name(void) {                                                                        \
        (void)!name##_make_patch(NULL, NULL, NULL, NULL, 0, NULL);                                           \
    }
#define RANDOM_SUBJECT(name)                                                                                 \
    { #name, sizeof(name), parse_##name, encode_##name, copy_##name, reveal_##name }

#endif
