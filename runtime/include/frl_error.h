/* What went wrong and where. Messages are built only on request, and link only into programs that ask. */
#ifndef FRL_ERROR_H
#define FRL_ERROR_H

#include "frl_cause.h"
#include "frl_status.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct frl_error {
    frl_status status;
    frl_keyword keyword; /* The keyword that failed, for FRL_SCHEMA_VALIDATION. */
    frl_cause cause;     /* Which of the reasons for this status it was, where there are several. */
    uint8_t has_pointer; /* Private: whether `pointer` is set. */
    size_t offset;       /* The byte of the input where the faulty value, name or token starts. */
    /* Private: the constraint that failed. See note [sites] in runtime/core/error/frl_sites.h. */
    uint32_t site : 20, arrays : 12;
    const char *member;
    const char *pointer; /* Set by N_write, which keeps no text. In the context, until the next call. */
    const struct frl_table *table;
    const void *detail; /* The failed test, the missing slot, or the table if its list lacks the string. */
} frl_error;

/* The texts of one schema. Each generated header declares an N_schema, which is linked only if it is used. */
typedef struct frl_schema {
    const char *const *pages;
    const char *abbreviations;
    uint32_t site_count;
} frl_schema;

/* Both count from 1. A column is a code point. */
typedef struct frl_position {
    size_t line, column;
} frl_position;

/* In the functions below, `json` is the input that gave the error, and `schema` may be NULL. Those that take
 * `out` work as snprintf does: they always end it with a NUL and return the length of the whole text. They
 * print member names, with control characters escaped, and never a value. */

/* Writes one line: position, pointer, cause, code and schema location. */
size_t frl_error_format(char *out, size_t cap, const frl_error *error, const frl_schema *schema,
                        const char *json, size_t len);

/* The same without the position, for callers that count lines themselves. */
size_t frl_error_describe(char *out, size_t cap, const frl_error *error, const frl_schema *schema,
                          const char *json, size_t len);

/* Writes the JSON Pointer of the faulty value, which is empty for the whole document. */
size_t frl_error_pointer(char *out, size_t cap, const frl_error *error, const char *json, size_t len);

frl_position frl_error_position(const frl_error *error, const char *json, size_t len);

/* Writes the failed keyword's place, such as "#/properties/tags/maxItems"; nothing if the error has none. */
size_t frl_error_location(char *out, size_t cap, const frl_error *error, const frl_schema *schema);

#ifdef __cplusplus
}
#endif

#endif
