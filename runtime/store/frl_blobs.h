/* The steps on bodies, labels and custody that all the store's operations share. */
#ifndef FRL_BLOBS_H
#define FRL_BLOBS_H

#include "frl_body_custody.h"
#include "frl_files.h"
#include "frl_transfer.h"

/* `resource` may be NULL, to ask only whether the authority may read at all. */
frl_status frli_authorise(const frl_authority *authority, const char *resource);
frl_status frli_check_ceiling(const frl_authority *authority, frl_classification classification);

/* Labels. */

/* FRL_ARTIFACT_UNAVAILABLE if there is none. `file` may be NULL. */
frl_status frli_load_label(frl_job *job, frl_blob *out, frli_file *file, const frl_digest *digest);
frl_status frli_encode_label(frl_job *job, frl_json *out, const frl_blob *blob);
frl_status frli_save_label(frl_job *job, const frli_file *file, const frl_blob *blob);

/* Custody. See note [gc beside writers]. */

/* Most bodies have no custody file, and `out->revision` is then 0. `file` may be NULL. */
frl_status frli_load_custody(frl_job *job, frl_body_custody *out, frli_file *file, const frl_digest *digest);

/* Writes the revision after `custody->revision`, and leaves the folder to be settled. */
frl_status frli_save_custody(frl_job *job, const frli_file *file, const frl_body_custody *custody);

#define FRLI_CUSTODY_IS(custody, STATE)                                                                      \
    ((custody).revision > 0 && (custody).state == FRL_BODY_CUSTODY_STATE_##STATE)

/* Reading. */

/* Checks that the body exists, has no other name and has the blob's size. Opens it unless `out` is NULL. */
frl_status frli_open_body(frl_job *job, frli_object **out, const frl_blob *blob);

/* After FRL_ARTIFACT_UNAVAILABLE from frli_open_body: whether the body was freed on purpose, and not lost. */
bool frli_body_was_freed(const frl_job *job);

/* The verified read. After a failure, what the target has got must not be used. */
frl_status frli_read_body(frl_job *job, frli_target target, const frl_blob *blob);

/* Verifies this copy of the body, even if the custody names another. */
frl_status frli_verify_copy(frl_job *job, const frl_blob *blob, uint32_t copy);

/* The verified read into the job's memory, for a record. */
frl_status frli_load_body(frl_job *job, frl_json *out, const frl_blob *blob);

/* Checks that the digest has a label, and a body of `size` bytes that passes a verified read. */
frl_status frli_require_blob(frl_job *job, frl_str digest, uint64_t size);

/* Writing. */

/* `expected` may be NULL, and may name either algorithm. */
frl_status frli_check_expected(frl_job *job, const char *expected, frl_source source, const frl_blob *blob);

/* What stops gc from freeing a body that is being written. */
typedef enum frli_holder {
    FRLI_HELD_BY_RECORD,  /* A binding or a pending receipt. */
    FRLI_HELD_BY_DEFAULT, /* Nothing: it is a plain blob that no tombstone can name. */
    FRLI_HELD_BY_CUSTODY  /* Its custody, since a record may have the same bytes. */
} frli_holder;

/* Puts a blob whose digest and size are known. */
frl_status frli_write_blob(frl_job *job, const frl_blob *blob, frl_source source, frli_holder holder);

/* Stages a body, ready to be flushed. */
frl_status frli_stage_body(frl_job *job, frli_object **out, const frli_path *path, const frl_blob *blob,
                           frl_source source);

/* Checks that a staged and flushed body has reached the medium intact. */
frl_status frli_verify_staged(frl_job *job, frli_object *staged, const frl_blob *blob);

/* Batches. */

enum { FRLI_LARGEST_BATCH = 64 };

typedef struct frli_batched {
    frl_blob blob;
    frl_str bytes; /* If `bytes.text` is NULL, the batch skips this blob. */
    bool is_written;
} frli_batched;

bool frli_writes_batches(const frl_job *job, size_t count);

/* Writes those of the blobs that are new, as FRLI_HELD_BY_RECORD, where that is faster together. The others
 * are left for frli_write_blob. */
frl_status frli_write_batch(frl_job *job, frli_batched *items, size_t count);

#endif
