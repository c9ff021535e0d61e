#include "frl_receipts.h"

#include "frl_walk.h"

frl_status frli_load_receipt(frl_job *job, frl_frozen *out, frli_file *file) {
    FRL_REQUIRE(frli_load(job, &out->json, file, FRLI_LONGEST_RECORD));
    frli_attempt attempt = {.job = job, .len = out->json.len};
    while (frli_try(&attempt))
        attempt.status = frl_freeze_receipt_parse(&attempt.cx, &out->receipt, out->json.text, out->json.len);
    return frli_parsed_record(&attempt, out->json);
}

frl_status frli_load_receipt_of(frl_job *job, frl_frozen *out, frl_str candidate_id) {
    frli_file file;
    FRL_REQUIRE(frli_id_path(job, &file.path, FRLI_RECEIPTS, candidate_id));
    return frli_load_receipt(job, out, &file);
}

frl_status frli_validate_receipt(frl_job *job, frl_json receipt) {
    /* No caller's size limit may make unreadable what the store itself wrote. */
    frl_records records = job->store->records;
    records.max_size = FRLI_LONGEST_RECORD;
    return frli_validate(job, &records, FRLI_RECEIPT_KIND, NULL, receipt);
}

const char *frli_receipts_differ(const frl_freeze_receipt *a, const frl_freeze_receipt *b) {
    if (!frl_str_equal(a->candidate_id, b->candidate_id) ||
        !frl_str_equal(a->expected_draft_digest, b->expected_draft_digest) ||
        !frl_str_equal(a->candidate_record_digest, b->candidate_record_digest))
        return "this ID was frozen with another candidate record; a changed candidate needs a new ID";
    if (!frl_str_equal(a->schema_registry_digest, b->schema_registry_digest))
        return "the candidate was frozen under another registry";
    if (!frl_str_equal(a->freeze_policy_digest, b->freeze_policy_digest))
        return "the candidate was frozen under another policy";
    return NULL;
}

frl_status frli_lock_freeze(frl_job *job, frli_freeze_locks *out, frl_str candidate_id) {
    FRL_REQUIRE(frli_lock(job, &out->freeze, "freeze:", candidate_id));
    frl_status status = frli_lock_artifact(job, &out->artifact, candidate_id);
    if (status != FRL_OK) frli_close(out->freeze);
    return status;
}

void frli_unlock_freeze(const frli_freeze_locks *locks) {
    frli_close(locks->artifact);
    frli_close(locks->freeze);
}

/* A pending receipt is a copy under a name of its own: step a of note [gc beside writers]. */
frl_status frli_commit_receipt(frl_job *job, const frl_frozen *frozen, frli_body_writer *write_bodies,
                               void *user) {
    frli_file pending = {.exists = false};
    frli_file receipt = {.exists = false};
    frl_str unique;
    frl_digest key;
    FRL_REQUIRE(frli_id_path(job, &receipt.path, FRLI_RECEIPTS, frozen->receipt.candidate_id));
    FRL_REQUIRE(frli_new_id(job, &unique, "pending"));
    FRL_REQUIRE(frli_key_of(job, &key, "", unique));
    frli_path_in(&pending.path, FRLI_RECEIPTS, &key, FRLI_PENDING);

    frl_status status = frli_save(job, &pending, frozen->json);
    /* Only this writer knows the name, so FRL_OUTPUT_EXISTS means that the port repeated the write. */
    if (status == FRL_OK || status == FRL_OUTPUT_EXISTS) status = write_bodies(user);
    if (status == FRL_OK) {
        status = frli_save(job, &receipt, frozen->json);
        if (status == FRL_IO_ERROR && !frli_has_locks(job)) return status; /* The receipt may yet arrive. */
    }
    /* A pending receipt that stays does no harm, so a failure here must not replace the outcome or its cause.
     */
    const frl_storage_port *storage = job->store->storage;
    (void)storage->remove(storage->user, frli_place_of(&pending.path));
    return status;
}

typedef struct search {
    frl_job *job;
    const char *id;
    frli_path found;
} search;

static frl_status compare_id(void *user, frli_file *file, const frl_digest *key) {
    (void)key;
    search *wanted = user;
    frl_json text;
    frl_str id = {NULL, 0};
    frl_status status = *wanted->found.name ? FRL_ARTIFACT_UNAVAILABLE
                                            : frli_load(wanted->job, &text, file, FRLI_LONGEST_RECORD);
    if (status == FRL_OK) status = frli_pick(wanted->job, &id, text, "id");
    if (id.text && FRL_EQUALS(id, wanted->id)) wanted->found = file->path;
    return frli_is_fatal(status) ? status : FRL_OK;
}

static frl_status find_receipt(frl_job *job, frl_frozen *out, const char *id) {
    if (frl_id_check(frl_str_of(id), "freeze", FRL_NATIVE) != FRL_OK)
        return frli_load_receipt_of(job, out, frl_str_of(id));
    search wanted = {.job = job, .id = id};
    FRL_REQUIRE(frli_walk_folder(&(frli_walk){job, compare_id, NULL, &wanted}, FRLI_RECEIPTS, FRLI_JSON));
    if (!*wanted.found.name) return FRL_ARTIFACT_UNAVAILABLE;
    return frli_load_receipt(job, out, &(frli_file){.path = wanted.found});
}

frl_status frl_store_get_receipt(frl_job *job, frl_frozen *out, const char *id,
                                 const frl_authority *authority) {
    *out = (frl_frozen){0};
    frl_frozen found;
    FRL_REQUIRE(frli_authorise(authority, id));
    FRL_REQUIRE(frli_check_ceiling(authority, FRL_PRIVATE_OPERATIONAL));
    FRL_REQUIRE(find_receipt(job, &found, id));
    if (!FRL_EQUALS(found.receipt.id, id) && !FRL_EQUALS(found.receipt.candidate_id, id))
        return frli_fail(job, FRL_ARTIFACT_IDENTITY_MISMATCH, "the receipt names another candidate");
    FRL_REQUIRE(frli_validate_receipt(job, found.json));
    *out = found;
    return FRL_OK;
}
