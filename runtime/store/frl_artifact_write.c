#include "frl_receipts.h"

#include "frl_classification.h"
#include "frl_paths.h"

typedef struct putting {
    frl_job *job;
    const frl_submission *submission;
    frl_str body;
    frl_blob blob;
    frl_artifact_ref ref; /* The reference to write if the artifact is new, still without its own ID. */
} putting;

/* Sorted, distinct, and copied so that the result borrows nothing from the submission. */
static frl_status copy_parents(frl_job *job, frl_artifact_ref *out, const frl_submission *submission) {
    size_t count = submission->parent_count;
    frl_str *parents =
        count <= SIZE_MAX / sizeof *parents ? frli_allocate(job, count * sizeof *parents) : NULL;
    if (!parents) return frli_no_memory(job);
    for (size_t i = 0; i < count; i++) {
        parents[i] = frl_str_of(submission->parents[i]);
        parents[i].text = frli_copy(job, parents[i]);
        if (!parents[i].text) return frli_no_memory(job);
    }
    out->provenance_parents.items = parents;
    out->provenance_parents.count = frli_sort_distinct(parents, count);
    return FRL_OK;
}

static frl_status describe(putting *put) {
    frl_job *job = put->job;
    const frl_submission *submission = put->submission;
    const frl_records *records = &job->store->records;
    FRL_REQUIRE(frli_check_body(job, submission->body, submission->identity, FRL_FOR_WRITING));
    const frl_verdict *found = &job->verdict;
    put->blob = (frl_blob){.size = put->body.len, .classification = found->classification};
    FRL_REQUIRE(frl_digest_blob(&put->blob.digest, records->ports, records->algorithm, put->body.text,
                                put->body.len));
    frl_digest_text digest = frl_digest_format(&put->blob.digest);
    frl_str creator = frl_str_of(submission->created_by ? submission->created_by : "");
    frl_artifact_ref *ref = &put->ref;
    *ref = (frl_artifact_ref){
        .artifact_id = {frli_copy(job, found->id), found->id.len},
        .artifact_id_origin = found->origin == FRL_NATIVE ? FRL_ARTIFACT_REF_ARTIFACT_ID_ORIGIN_NATIVE
                                                          : FRL_ARTIFACT_REF_ARTIFACT_ID_ORIGIN_LEGACY_IMPORT,
        .artifact_kind = frl_str_of(found->kind->name),
        .artifact_schema_version = frl_str_of(found->kind->version),
        .digest = {frli_copy(job, (frl_str){digest.text, digest.len}), digest.len},
        .media_type = frl_str_of(FRLI_MEDIA_TYPE),
        .size_bytes = put->blob.size,
        .storage_class = FRL_ARTIFACT_REF_STORAGE_CLASS_PRIVATE_CONTENT_ADDRESSED,
        .created_by = {frli_copy(job, creator), creator.len},
        .availability = FRL_ARTIFACT_REF_AVAILABILITY_AVAILABLE,
    };
    if (!ref->artifact_id.text || !ref->digest.text || !ref->created_by.text) return frli_no_memory(job);
    const char *name = frl_classification_name(found->classification);
    if (!frl_artifact_ref_classification_from_name(&ref->classification, name, strlen(name)))
        return FRL_INTERNAL_ERROR;
    FRL_REQUIRE(copy_parents(job, ref, submission));
    return frli_time_stamp(job, &ref->created_at, submission->created_at);
}

static frl_status check_expected(const putting *put) {
    return frli_check_expected(put->job, put->submission->expected_digest, frl_source_of(&put->body),
                               &put->blob);
}

static frl_status repeat(const putting *put, const frl_artifact_ref *stored) {
    frl_job *job = put->job;
    FRL_REQUIRE(frli_check_target(job, stored));
    FRL_REQUIRE(frli_check_binding(job, NULL, stored));
    if (!FRLI_IS(*stored, AVAILABLE)) return frli_unavailable(job, stored);
    FRL_REQUIRE(check_expected(put));
    bool is_same;
    FRL_REQUIRE(frli_same_artifact(job, &is_same, stored, &put->ref));
    if (!is_same || (put->submission->created_at && !frl_str_equal(stored->created_at, put->ref.created_at)))
        return frli_fail(job, FRL_IMMUTABLE_ID_CONFLICT,
                         "the ID is taken, by other bytes or with other metadata");
    FRL_REQUIRE(frli_require_blob(job, stored->digest, stored->size_bytes));
    /* The first put may have died before it settled the folder. */
    return frli_settle(job, FRLI_REFERENCES);
}

static frl_status encode_binding(frl_job *job, frl_json *out, const frl_artifact_ref *ref,
                                 const frl_blob *blob) {
    frl_locator locator = frl_locator_of(&blob->digest);
    frl_storage_binding binding = {
        .artifact_ref_id = ref->id,
        .storage_class = FRL_STORAGE_BINDING_STORAGE_CLASS_PRIVATE_CONTENT_ADDRESSED,
        .locator = frl_str_of(locator.text),
        .classification = frl_classification_within(blob->classification, FRL_PRIVATE_HUMAN)
                              ? FRL_STORAGE_BINDING_CLASSIFICATION_PRIVATE_OPERATIONAL
                              : FRL_STORAGE_BINDING_CLASSIFICATION_RESTRICTED_SOURCE,
        .created_at = ref->created_at,
    };
    FRL_REQUIRE(frli_new_id(job, &binding.id, "bind"));
    frli_attempt attempt = {.job = job, .is_encoding = true};
    while (frli_try(&attempt))
        attempt.status =
            frl_storage_binding_encode(&attempt.cx, &binding, attempt.text, attempt.cap, &attempt.len);
    *out = (frl_json){attempt.text, attempt.len};
    return attempt.status;
}

/* Gives the reference its ID and a new binding. If another put of these bytes has left a binding, the
 * reference takes that one, and its ID. */
static frl_status bind(const putting *put, frl_artifact_ref *ref, frl_json *new_binding) {
    frl_job *job = put->job;
    frl_storage_binding standing;
    bool is_bound;
    FRL_REQUIRE(frli_find_standing_binding(job, &is_bound, &standing, ref->artifact_id));
    if (!is_bound) {
        FRL_REQUIRE(frli_new_id(job, &ref->id, "aref"));
        return encode_binding(job, new_binding, ref, &put->blob);
    }
    ref->id = standing.artifact_ref_id;
    if (!put->submission->created_at) ref->created_at = standing.created_at;
    return frli_binding_agrees(&standing, ref)
               ? FRL_OK
               : frli_fail(job, FRL_IMMUTABLE_ID_CONFLICT, "the ID is taken, by a put of other bytes");
}

static frl_status write_body(void *user) {
    const putting *put = user;
    return frli_write_blob(put->job, &put->blob, frl_source_of(&put->body), FRLI_HELD_BY_RECORD);
}

static frl_status add(putting *put, frl_artifact *out) {
    frl_json binding = {NULL, 0};
    out->ref = put->ref;
    FRL_REQUIRE(bind(put, &out->ref, &binding));
    FRL_REQUIRE(frli_encode_reference(put->job, &out->ref_json, &out->ref));
    FRL_REQUIRE(check_expected(put));
    if (frli_is_candidate(&out->ref))
        FRL_REQUIRE(frli_claim_for_put(put->job, out->ref.artifact_id, put->submission->body));
    return frli_commit_reference(put->job, out, binding, write_body, put);
}

static frl_status try_putting(putting *put, frl_artifact *out) {
    frli_file file;
    frl_status status = frli_load_reference_of(put->job, out, &file, put->ref.artifact_id);
    if (status == FRL_ARTIFACT_UNAVAILABLE) return add(put, out);
    return status == FRL_OK ? repeat(put, &out->ref) : status;
}

frl_status frl_store_put(frl_job *job, frl_artifact *out, const frl_submission *submission) {
    *out = (frl_artifact){0};
    putting put = {
        .job = job, .submission = submission, .body = {submission->body.text, submission->body.len}};
    FRL_REQUIRE(describe(&put));
    frli_object *lock;
    FRL_REQUIRE(frli_lock_artifact(job, &lock, put.ref.artifact_id));
    frl_status status = FRL_OK;
    for (unsigned tries = 0; frli_must_try(job, &status, &tries);) status = try_putting(&put, out);
    frli_close(lock);
    if (status != FRL_OK) *out = (frl_artifact){0};
    return status;
}
