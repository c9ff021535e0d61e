/* The steps on bodies and labels that artifacts, freezing and checking share. */
#ifndef FRL_BLOBS_H
#define FRL_BLOBS_H

#include "frl_layout.h"
#include "frl_transfer.h"

frl_status frl_authorise(const frl_authority *authority, frl_str resource);
frl_status frl_check_ceiling(const frl_authority *authority, frl_classification classification);

/* FRL_ARTIFACT_UNAVAILABLE if there is none. */
frl_status frl_load_label(frl_job *job, frl_blob *out, const frl_digest *digest);
frl_status frl_save_label(frl_job *job, const frl_blob *blob);

/* Opens a body that exists, has no other name and has the blob's size. */
frl_status frl_open_body(frl_job *job, void **object, const frl_blob *blob);

/* The verified read. After a failure, what the drain has got must not be used. */
frl_status frl_read_body(frl_job *job, frl_drain drain, const frl_blob *blob);

/* Checks that the digest has a label, which it gives, and a body of `size` bytes that passes a verified read.
 */
frl_status frl_require_blob(frl_job *job, frl_blob *label, frl_str digest, uint64_t size);

/* `expected` may be NULL, and may name either algorithm. */
frl_status frl_check_expected(frl_job *job, const char *expected, frl_source source, const frl_blob *blob);

/* Puts a blob whose digest and size are known. */
frl_status frl_write_blob(frl_job *job, const frl_blob *blob, frl_source source);

#endif
