/* Keeps put and freeze from giving one candidate ID to two records. Each looks at what the other has
 * committed. Without locks both could look before either commits, so there each first publishes a claim,
 * which holds the record's digest and stands for good. */
#include "frl_receipts.h"

frl_status frli_record_digest(frl_job *job, frl_digest_text *out, frl_json record) {
    const frl_records *records = &job->store->records;
    frl_digest digest;
    frli_attempt attempt = {.job = job, .len = record.len};
    while (frli_try(&attempt))
        attempt.status = frl_digest_record(&attempt.cx, &digest, records->ports, records->algorithm,
                                           &frl_profile_safe_integer, record);
    FRL_REQUIRE(attempt.status);
    *out = frl_digest_format(&digest);
    return FRL_OK;
}

static frl_status claim(frl_job *job, frl_str id, frl_str record_digest) {
    if (frli_has_locks(job)) return FRL_OK;
    frli_file file;
    frl_digest key;
    frl_json claimed;
    FRL_REQUIRE(frli_key_of(job, &key, "", id));
    frli_path_in(&file.path, FRLI_CLAIMS, &key, "");
    frl_status status = frli_load(job, &claimed, &file, FRLI_LONGEST_SMALL_FILE);
    if (status == FRL_ARTIFACT_UNAVAILABLE)
        return frli_save(job, &file, (frl_json){record_digest.text, record_digest.len});
    FRL_REQUIRE(status);
    return frl_same_text(claimed.text, claimed.len, record_digest.text, record_digest.len)
               ? FRL_OK
               : frli_fail(job, FRL_IMMUTABLE_ID_CONFLICT, "the ID is taken by another candidate record");
}

frl_status frli_claim_for_put(frl_job *job, frl_str id, frl_json candidate) {
    frl_digest_text ours;
    FRL_REQUIRE(frli_record_digest(job, &ours, candidate));
    frl_frozen frozen;
    frli_mark mark = frli_mark_of(job);
    frl_status status = frli_load_receipt_of(job, &frozen, id);
    if (status == FRL_OK && !FRL_EQUALS(frozen.receipt.candidate_record_digest, ours.text))
        status = frli_fail(job, FRL_IMMUTABLE_ID_CONFLICT, "the ID was frozen with another candidate record");
    frli_release(job, mark);
    if (status != FRL_OK && status != FRL_ARTIFACT_UNAVAILABLE) return status;
    return claim(job, id, (frl_str){ours.text, ours.len});
}

frl_status frli_claim_for_freeze(frl_job *job, frl_str id, frl_str record_digest) {
    frl_artifact stored;
    frli_file file;
    frl_status status = frli_load_reference_of(job, &stored, &file, id);
    if (status == FRL_ARTIFACT_UNAVAILABLE) return claim(job, id, record_digest);
    FRL_REQUIRE(status);
    if (!FRLI_IS(stored.ref, AVAILABLE)) return frli_unavailable(job, &stored.ref);
    frl_blob blob = frli_blob_of(&stored.ref);
    frl_digest_text theirs;
    FRL_REQUIRE(frli_load_body(job, &stored.body, &blob));
    FRL_REQUIRE(frli_record_digest(job, &theirs, stored.body));
    return FRL_EQUALS(record_digest, theirs.text)
               ? FRL_OK
               : frli_fail(
                     job, FRL_IMMUTABLE_ID_CONFLICT,
                     "the ID was put with another candidate record; a changed candidate needs a new ID");
}
