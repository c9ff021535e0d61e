/* What the fuzz targets share. Blocks come from the heap at their exact size, so that ASan sees any overrun.
 */
#ifndef FUZZ_H
#define FUZZ_H

#include "frl_core.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) require(condition, __FILE__, __LINE__, #condition)

FRL_INLINE void require(bool holds, const char *file, int line, const char *condition) {
    if (holds) return;
    (void)fprintf(stderr, "%s:%d: broken invariant: %s\n", file, line, condition);
    abort();
}

FRL_INLINE char *allocate(size_t size) {
    char *block = malloc(size ? size : 1);
    if (!block) abort();
    return block;
}

/* A number that follows from the input, for choices that then need no byte of it. */
FRL_INLINE size_t dice(const char *text, size_t len) {
    uint32_t hash = 0;
    for (size_t at = 0; at < len; at++) hash = (hash + (unsigned char)text[at]) * 2654435761U;
    return hash >> 8;
}

/* Gives `cx` exactly `size` bytes, at the worst alignment. Returns the block to free. */
FRL_INLINE char *open_context(frl_context *cx, size_t size) {
    char *block = allocate(size + 1);
    frl_context_init(cx, size ? block + 1 : NULL, size);
    return block;
}

FRL_INLINE bool same_bytes(const char *a, size_t a_len, const char *b, size_t b_len) {
    return a_len == b_len && memcmp(a, b, a_len) == 0;
}

FRL_INLINE bool same_error(const frl_error *a, const frl_error *b) {
    return a->status == b->status && (a->status == FRL_OK || a->offset == b->offset) &&
           (a->status != FRL_SCHEMA_VALIDATION || (a->keyword == b->keyword && a->site == b->site));
}

/* A message is one printable line, and a short buffer holds its start. */
FRL_INLINE void check_message(const frl_error *error, const frl_schema *schema, const char *json,
                              size_t len) {
    REQUIRE(error->offset <= len);
    size_t whole_len = frl_error_format(NULL, 0, error, schema, json, len);
    size_t cap = dice(json, len) % (whole_len + 1) + 1;
    char *whole = allocate(whole_len + 1), *part = allocate(cap);
    REQUIRE(frl_error_format(whole, whole_len + 1, error, schema, json, len) == whole_len);
    REQUIRE(strlen(whole) == whole_len && strstr(whole, frl_status_name(error->status)));
    for (size_t at = 0; at < whole_len; at++) REQUIRE((unsigned char)whole[at] >= ' ');
    REQUIRE(frl_error_format(part, cap, error, schema, json, len) == whole_len);
    REQUIRE(strlen(part) < cap && strncmp(part, whole, strlen(part)) == 0);
    char *location = allocate(whole_len + 1);
    size_t location_len = frl_error_location(location, whole_len + 1, error, schema);
    if (schema && error->status == FRL_SCHEMA_VALIDATION)
        REQUIRE(location_len > 0 && strstr(whole, location));
    free(location);
    free(whole);
    free(part);
}

#endif
