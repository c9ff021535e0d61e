/* The entry points of generated schemas behind one type, so that a driver is compiled once for all of them.
 */
#ifndef SUBJECT_H
#define SUBJECT_H

#include "frl_core.h"

typedef struct subject {
    frl_status (*validate)(frl_context *cx, const char *json, size_t len);
    size_t (*validate_memory)(size_t len);
    const frl_schema *schema;
} subject;

/* Defines name_subject; `NAME` is the prefix of the schema's macros. */
#define DEFINE_SUBJECT(name, NAME)                                                                           \
    static size_t subject_validate_memory_##name(size_t len) {                                               \
        (void)len;                                                                                           \
        return NAME##_VALIDATE_MEMORY(len);                                                                  \
    }                                                                                                        \
    static const subject name##_subject = {name##_validate, subject_validate_memory_##name, &name##_schema};

/* Written by subjects.py. */
extern const subject *const subjects[];

#endif
