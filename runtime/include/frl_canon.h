/* Canonical JSON (RFC 8785), with no heap and no tree. */
#ifndef FRL_CANON_H
#define FRL_CANON_H

#include "frl_core.h"

#ifdef __cplusplus
extern "C" {
#endif

struct frl_number;

/* Which numbers a document may hold, and how they are spelt. */
typedef struct frl_profile {
    const char *name;
    bool (*admits)(const struct frl_number *number);
    /* NULL if every number that the profile admits is already spelt canonically. */
    size_t (*write)(char *out, const struct frl_number *number);
} frl_profile;

extern const frl_profile frl_profile_safe_integer; /* jcs-rfc8785-integer-v1: plain integers within 2^53-1 */
extern const frl_profile frl_profile_integer64;    /* jcs-integer64-v1: plain integers from -2^63 to 2^64-1 */
extern const frl_profile frl_profile_rfc8785;      /* jcs-rfc8785-v1: doubles */

/* NULL for an unknown name. It links all three, and so the floating-point conversions. */
const frl_profile *frl_profile_named(const char *name, size_t len);

/* Memory that always suffices for `len` bytes of input. Typical documents use little more than `len`. */
#define FRL_CANON_MEMORY(len) FRL_MEMORY(FRL_ALIGNMENT_MEMORY + FRL_SORT_MEMORY(len) + FRL_SKIP_MEMORY(len))

/* Writes the canonical form of `json` to `out`, which may be the same buffer, with no NUL. If `cap` is too
 * small, `*len` is the size needed; after any other failure it is 0. A failure leaves `out` untouched. */
FRL_NODISCARD frl_status frl_canon(frl_context *cx, const frl_profile *profile, char *out, size_t cap,
                                   size_t *len, const char *json, size_t json_len);

typedef void frl_sink(void *user, const char *bytes, size_t len);

/* Hands the canonical form to `sink` in order. It is called only once the whole input has been accepted. */
FRL_NODISCARD frl_status frl_canon_stream(frl_context *cx, const frl_profile *profile, frl_sink *sink,
                                          void *user, const char *json, size_t json_len);

#ifdef __cplusplus
}
#endif

#endif
