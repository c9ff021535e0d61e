/* Reads documents that may hold any byte: each comes after its length in four bytes, low byte first. */
#ifndef FRAMES_H
#define FRAMES_H

#include "check.h"

/* The next document, in a heap block of exactly its size that the caller frees. NULL at the end. */
static inline char *read_frame(size_t *len, FILE *input) {
    unsigned char head[4];
    if (fread(head, sizeof head, 1, input) != 1) return NULL;
    *len = head[0] | (size_t)head[1] << 8 | (size_t)head[2] << 16 | (size_t)head[3] << 24;
    char *text = malloc(*len);
    CHECK(text && fread(text, 1, *len, input) == *len, "a frame of %zu bytes", *len);
    return text;
}

#endif
