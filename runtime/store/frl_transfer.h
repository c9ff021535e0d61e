/* Moves and hashes bytes in bounded memory. */
#ifndef FRL_TRANSFER_H
#define FRL_TRANSFER_H

#include "frl_job.h"

/* Where bytes go: into `buffer`, which has room for all, or to `append`, or nowhere if both are NULL. */
typedef struct frl_drain {
    char *buffer;
    frl_appender *append;
    void *to;
} frl_drain;

/* Goes on to the end of the source, or for `limit` bytes. `hasher` may be NULL. */
frl_status frl_transfer(frl_job *job, uint64_t *size, frl_drain drain, frl_hasher *hasher, frl_source source,
                        uint64_t limit);

/* The same, giving the size and the digest. `out->digest.algorithm` says which. */
frl_status frl_measure(frl_job *job, frl_blob *out, frl_drain drain, frl_source source, uint64_t limit);

/* FRL_DIGEST_MISMATCH unless the source is exactly this blob. It reads at most one byte more than that. */
frl_status frl_match(frl_job *job, frl_drain drain, frl_source source, const frl_blob *blob);

#endif
