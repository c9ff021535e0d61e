/* The steps on freeze receipts and candidate IDs that the store's operations share. */
#ifndef FRL_RECEIPTS_H
#define FRL_RECEIPTS_H

#include "frl_artifacts.h"
#include "frl_freeze.h"

#define FRLI_CANDIDATE_KIND "CandidateArtifact"
#define FRLI_RECEIPT_KIND "FreezeReceipt"

/* These check a receipt, pending or not, against its schema only. FRL_ARTIFACT_UNAVAILABLE if it is
 * absent. */
frl_status frli_load_receipt(frl_job *job, frl_frozen *out, frli_file *file);
frl_status frli_load_receipt_of(frl_job *job, frl_frozen *out, frl_str candidate_id);

/* Validates a receipt through the registry, with all the rules of its kind. */
frl_status frli_validate_receipt(frl_job *job, frl_json receipt);

/* Why two receipts are not of one freeze, or NULL if they are. Only the digests and the candidate count. */
const char *frli_receipts_differ(const frl_freeze_receipt *a, const frl_freeze_receipt *b);

/* Takes the two locks of a candidate's ID, which keep out other freezes and puts. */
typedef struct frli_freeze_locks {
    frli_object *freeze, *artifact;
} frli_freeze_locks;

frl_status frli_lock_freeze(frl_job *job, frli_freeze_locks *out, frl_str candidate_id);
void frli_unlock_freeze(const frli_freeze_locks *locks);

/* Writes the receipt as pending, then the bodies, and last the receipt itself. It may lose a race: see note
 * [races without locks]. */
frl_status frli_commit_receipt(frl_job *job, const frl_frozen *frozen, frli_body_writer *write_bodies,
                               void *user);

/* A candidate can be put and frozen, but its ID must name one record. These two give
 * FRL_IMMUTABLE_ID_CONFLICT if the other operation has another, and need the ID's lock. */
frl_status frli_claim_for_put(frl_job *job, frl_str id, frl_json candidate);
frl_status frli_claim_for_freeze(frl_job *job, frl_str id, frl_str record_digest);

FRL_INLINE bool frli_is_candidate(const frl_artifact_ref *ref) {
    return FRL_EQUALS(ref->artifact_kind, FRLI_CANDIDATE_KIND);
}

/* The digest of a candidate's or a receipt's canonical bytes, under the store's algorithm. */
frl_status frli_record_digest(frl_job *job, frl_digest_text *out, frl_json record);

#endif
