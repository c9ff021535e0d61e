/* What timer.c needs from the code that it times. */
#ifndef CONTENDER_H
#define CONTENDER_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct document {
    const char *json;
    size_t len;
} document;

typedef struct tally {
    size_t accepted; /* Documents. */
    size_t written;  /* Bytes, from a contender whose speed is measured by its output; else 0. */
} tally;

/* Untimed work, done once. The documents stay in place until the program ends. */
void contender_prepare(const document *documents, size_t count);

/* Handles each document once. */
tally contender_pass(const document *documents, size_t count);

#ifdef __cplusplus
}
#endif

#endif
