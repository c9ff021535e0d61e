/* Why a call failed, for calls that read more than one text, or a text that the caller does not have. */
#ifndef FRL_REFUSAL_H
#define FRL_REFUSAL_H

#include "frl_value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It owns nothing. The call that fills it in says how long `text` and `path` last. */
typedef struct frl_refusal {
    frl_error error;
    frl_json text;            /* The document that `error` points into; empty if there is none. */
    const frl_schema *schema; /* That document's schema, or NULL. */
    const char *cause;        /* A message that says more than `error` does, or NULL. */
    const char *path;         /* The file at fault, or NULL. It may hold any bytes. */
    size_t source;            /* If the call took a list of documents: the position of the refused one. */
} frl_refusal;

/* Writes one line, as snprintf does: the JSON Pointer, the cause and the code. It never prints a value, and
 * leaves `path` and `source` to the caller. */
size_t frl_refusal_describe(char *out, size_t cap, const frl_refusal *why);

#ifdef __cplusplus
}
#endif

#endif
