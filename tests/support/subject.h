/* The entry points of generated schemas behind one type, so that a driver is compiled once for all of them.
 */
#ifndef SUBJECT_H
#define SUBJECT_H

#include "frl_stream.h"
#include "frl_value.h"

typedef struct subject {
    frl_status (*validate)(frl_context *cx, const char *json, size_t len);
    frl_status (*parse)(frl_context *cx, void *out, const char *json, size_t len);
    frl_status (*encode)(frl_context *cx, const void *in, char *buf, size_t cap, size_t *len);
    frl_status (*write)(frl_context *cx, const void *in, frl_appender *append, void *to);
    frl_status (*copy)(frl_context *cx, void *out, const void *in);
    bool (*equal)(const void *a, const void *b);
    void (*begin)(frl_context *cx, frl_stream *in, void *out); /* `out` is NULL to validate. */
    struct subject_memory (*memory)(size_t len);
    size_t size; /* Of the root type. */
    const frl_schema *schema;
} subject;

/* What the header promises for a text of some length. */
typedef struct subject_memory {
    size_t validate, parse, encode;
} subject_memory;

/* Defines name_subject; `NAME` is the prefix of the schema's macros. */
#define DEFINE_SUBJECT(name, NAME)                                                                           \
    static frl_status subject_parse_##name(frl_context *cx, void *out, const char *json, size_t len) {       \
        return name##_parse(cx, out, json, len);                                                             \
    }                                                                                                        \
    static frl_status subject_encode_##name(frl_context *cx, const void *in, char *buf, size_t cap,          \
                                            size_t *len) {                                                   \
        return name##_encode(cx, in, buf, cap, len);                                                         \
    }                                                                                                        \
    static frl_status subject_write_##name(frl_context *cx, const void *in, frl_appender *append,            \
                                           void *to) {                                                       \
        return name##_write(cx, in, append, to);                                                             \
    }                                                                                                        \
    static frl_status subject_copy_##name(frl_context *cx, void *out, const void *in) {                      \
        return name##_copy(cx, out, in);                                                                     \
    }                                                                                                        \
    static bool subject_equal_##name(const void *a, const void *b) {                                         \
        return name##_equal(a, b);                                                                           \
    }                                                                                                        \
    static void subject_begin_##name(frl_context *cx, frl_stream *in, void *out) {                           \
        if (out)                                                                                             \
            name##_parse_begin(cx, in, out);                                                                 \
        else                                                                                                 \
            name##_validate_begin(cx, in);                                                                   \
    }                                                                                                        \
    static subject_memory subject_memory_##name(size_t len) {                                                \
        (void)len;                                                                                           \
        return (subject_memory){NAME##_VALIDATE_MEMORY(len), NAME##_PARSE_MEMORY(len),                       \
                                NAME##_ENCODE_MEMORY(len)};                                                  \
    }                                                                                                        \
    static const subject name##_subject = {                                                                  \
        name##_validate,     subject_parse_##name, subject_encode_##name, subject_write_##name,              \
        subject_copy_##name, subject_equal_##name, subject_begin_##name,  subject_memory_##name,             \
        sizeof(name),        &name##_schema};

/* Written by subjects.py. */
extern const subject *const subjects[];

#endif
