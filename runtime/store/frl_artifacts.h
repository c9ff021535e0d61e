/* The steps on references, bindings and record bodies that the store's operations share. */
#ifndef FRL_ARTIFACTS_H
#define FRL_ARTIFACTS_H

#include "frl_blobs.h"
#include "frl_registry.h"
#include "frl_storage_binding.h"

#define FRLI_MEDIA_TYPE "application/json"

/* Validates a body, and checks that it has the stated identity. Fills in `job->verdict`. */
frl_status frli_check_body(frl_job *job, frl_json body, frl_identity stated, frl_purpose purpose);

/* These check a file against its schema only, and need no registry. FRL_ARTIFACT_UNAVAILABLE if it is
 * absent. */
frl_status frli_load_reference(frl_job *job, frl_artifact *out, frli_file *file);
frl_status frli_load_reference_of(frl_job *job, frl_artifact *out, frli_file *file, frl_str id);
frl_status frli_load_binding(frl_job *job, frl_storage_binding *out, frl_json *text, frli_file *file);

/* Gives the status of parsing a stored record: FRL_STORE_CORRUPT, unless it has a later version. */
frl_status frli_parsed_record(const frli_attempt *attempt, frl_json text);

frl_status frli_encode_reference(frl_job *job, frl_json *out, const frl_artifact_ref *ref);

/* Checks that the registry knows the kind that the reference names, and that the ID suits it. */
frl_status frli_check_target(frl_job *job, const frl_artifact_ref *ref);

/* FRL_ARTIFACT_IDENTITY_MISMATCH unless `key`, which a file's name spells, is that of the ID. */
frl_status frli_check_filed_under(frl_job *job, const frl_digest *key, frl_str id);

/* Loads the binding of a reference, and checks that the two agree. */
frl_status frli_check_binding(frl_job *job, frl_json *text, const frl_artifact_ref *ref);
bool frli_binding_agrees(const frl_storage_binding *binding, const frl_artifact_ref *ref);

/* Whether the two differ in no more than their own IDs, their times and their availability. */
frl_status frli_same_artifact(frl_job *job, bool *out, const frl_artifact_ref *a, const frl_artifact_ref *b);

/* The body as the reference describes it. */
frl_blob frli_blob_of(const frl_artifact_ref *ref);

#define FRLI_IS(ref, AVAILABILITY) ((ref).availability == FRL_ARTIFACT_REF_AVAILABILITY_##AVAILABILITY)

/* The refusal for a reference that is not available. */
FRL_INLINE frl_status frli_unavailable(frl_job *job, const frl_artifact_ref *ref) {
    return frli_fail(job, FRL_ARTIFACT_UNAVAILABLE,
                     FRLI_IS(*ref, TOMBSTONED) ? "the ID is tombstoned, for good"
                                               : "the reference is marked unavailable");
}

/* Reads the ID that the body states. `id->text` is NULL if it states none. */
frl_status frli_id_in_body(frl_job *job, frl_str *id, const frl_digest *digest);

/* Writing. Each needs the lock of the ID, and may lose a race: see note [races without locks]. */

frl_status frli_lock_artifact(frl_job *job, frli_object **out, frl_str id);

/* Stores what a reference or a receipt needs, as FRLI_HELD_BY_RECORD. */
typedef frl_status frli_body_writer(void *user);

/* Finds the ID's binding on a medium without locks, where the first binding is never replaced. */
frl_status frli_find_standing_binding(frl_job *job, bool *is_found, frl_storage_binding *out, frl_str id);

/* Writes the body, the binding unless its `text` is NULL, and last the reference. */
frl_status frli_commit_reference(frl_job *job, const frl_artifact *artifact, frl_json binding,
                                 frli_body_writer *write_body, void *user);

/* Takes the lock itself. `*is_new` is false if the reference was tombstoned before. */
frl_status frli_tombstone(frl_job *job, bool *is_new, frl_str id);

#endif
