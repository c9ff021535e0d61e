/* Judges documents that have no schema, for the scanner's tests. */
#ifndef DOCUMENTS_H
#define DOCUMENTS_H

#include "check.h"
#include "frl_core.h"

#include <string.h>

/* A literal and its length, since some hold a NUL. */
#define TEXT(literal) literal, sizeof(literal) - 1

/* The input and the memory have exactly their stated sizes, so that a sanitizer sees any step outside. */
static inline frl_error judge_within(size_t memory_size, uint32_t max_depth, const char *json, size_t len) {
    CHECK(memory_size < SIZE_MAX, "%zu bytes of text have no memory bound", len);
    char *memory = malloc(memory_size + 1);
    char *copy = malloc(len + !len);
    CHECK(memory && copy, "%zu bytes", memory_size + len);
    frl_context cx;
    frl_context_init(&cx, memory + 1, memory_size);
    cx.max_depth = max_depth;
    frl_status status = frl_json_validate(&cx, memcpy(copy, json, len), len);
    CHECK(status == cx.error.status, "the context holds %s", frl_status_name(cx.error.status));
    free(memory);
    free(copy);
    return cx.error;
}

static inline frl_error judge(const char *json, size_t len) {
    return judge_within(FRL_JSON_MEMORY(len), FRL_DEFAULT_DEPTH, json, len);
}

static inline void expect(const char *json, size_t len, frl_status status, size_t offset) {
    frl_error error = judge(json, len);
    CHECK(error.status == status && error.offset == offset, "%.*s\n  gave %s at %zu, not %s at %zu", (int)len,
          json, frl_status_name(error.status), error.offset, frl_status_name(status), offset);
}

/* A document in the making. */
typedef struct draft {
    char text[1 << 16];
    size_t len;
} draft;

/* Adds `piece` that many times, and returns the offset of the first. */
static inline size_t repeat(draft *document, const char *piece, size_t times) {
    size_t start = document->len;
    size_t len = strlen(piece);
    CHECK(len * times <= sizeof document->text - start, "%zu more bytes", len * times);
    for (; times > 0; times--, document->len += len) memcpy(document->text + document->len, piece, len);
    return start;
}

static inline size_t add(draft *document, const char *piece) {
    return repeat(document, piece, 1);
}

#endif
