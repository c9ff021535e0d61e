/* Moves and hashes bytes in bounded memory. */
#ifndef FRL_TRANSFER_H
#define FRL_TRANSFER_H

#include "frl_objects.h"

/* Where bytes go: into `buffer`, which has room for all, or to `append`, or nowhere if both are NULL. */
typedef struct frli_target {
    char *buffer;
    frl_appender *append;
    void *to;
} frli_target;

#define FRLI_NOWHERE ((frli_target){NULL, NULL, NULL})

FRL_INLINE frli_target frli_target_of(frli_object *object) {
    return (frli_target){NULL, frli_append, object};
}

/* Goes on to the end of the source, or for `limit` bytes. `hasher` may be NULL. */
frl_status frli_transfer(frl_job *job, uint64_t *size, frli_target target, frl_hasher *hasher,
                         frl_source source, uint64_t limit);

/* The same, giving the size and the digest. `out->digest.algorithm` says which. */
frl_status frli_measure(frl_job *job, frl_blob *out, frli_target target, frl_source source, uint64_t limit);

/* FRL_DIGEST_MISMATCH unless the source is exactly this blob. It reads at most one byte more than that. */
frl_status frli_transfer_verified(frl_job *job, frli_target target, frl_source source, const frl_blob *blob);

#endif
