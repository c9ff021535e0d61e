#include "frl_artifacts.h"

#include "frl_classification.h"
#include "frl_paths.h"

typedef struct putting {
    const frl_submission *submission;
    frl_str body;
    frl_blob blob;
    frl_artifact_ref ref; /* What a first put writes, less its ID. */
} putting;

static frl_status describe(frl_job *job, putting *put) {
    const frl_submission *submission = put->submission;
    const frl_records *records = &job->store->records;
    FRL_REQUIRE(frl_check_body(job, submission->body, submission->identity, FRL_FOR_WRITING));
    const frl_verdict *found = &job->verdict;
    put->blob = (frl_blob){.size = put->body.len, .classification = found->classification};
    FRL_REQUIRE(frl_digest_blob(&put->blob.digest, records->ports, records->algorithm, put->body.text,
                                put->body.len));

    frl_paths parents = {frl_job_allocate(job, submission->parent_count * sizeof(frl_str)),
                         submission->parent_count};
    frl_digest_text digest = frl_digest_format(&put->blob.digest);
    frl_str kept_digest = {frl_job_copy(job, (frl_str){digest.text, digest.len}), digest.len};
    if (!parents.items || !kept_digest.text) return FRL_INTERNAL_ERROR;
    for (size_t i = 0; i < parents.count; i++) parents.items[i] = frl_str_of(submission->parents[i]);
    frl_paths_normalise(&parents);

    put->ref = (frl_artifact_ref){
        .artifact_id = found->id,
        .artifact_id_origin = found->origin == FRL_NATIVE ? FRL_ARTIFACT_REF_ARTIFACT_ID_ORIGIN_NATIVE
                                                          : FRL_ARTIFACT_REF_ARTIFACT_ID_ORIGIN_LEGACY_IMPORT,
        .artifact_kind = frl_str_of(found->kind->name),
        .artifact_schema_version = frl_str_of(found->kind->version),
        .digest = kept_digest,
        .media_type = frl_str_of(FRL_MEDIA_TYPE),
        .size_bytes = put->blob.size,
        .storage_class = FRL_ARTIFACT_REF_STORAGE_CLASS_PRIVATE_CONTENT_ADDRESSED,
        .created_by = frl_str_of(submission->created_by ? submission->created_by : ""),
        .provenance_parents = {.items = parents.items, .count = parents.count},
        .availability = FRL_ARTIFACT_REF_AVAILABILITY_AVAILABLE,
    };
    const char *name = frl_classification_name(found->classification);
    if (!frl_artifact_ref_classification_from_name(&put->ref.classification, name, strlen(name)))
        return FRL_INTERNAL_ERROR;
    return frl_stamp(job, &put->ref.created_at, submission->created_at);
}

static frl_status repeat(frl_job *job, const frl_artifact *stored, const putting *put) {
    frl_storage_binding binding;
    FRL_REQUIRE(frl_check_binding(job, &binding, &stored->ref, put->ref.artifact_id));
    if (stored->ref.availability != FRL_ARTIFACT_REF_AVAILABILITY_AVAILABLE)
        return frl_job_fail(job, FRL_ARTIFACT_UNAVAILABLE, "the artifact was withdrawn");
    FRL_REQUIRE(
        frl_check_expected(job, put->submission->expected_digest, frl_source_of(&put->body), &put->blob));

    frl_artifact_ref again = put->ref;
    again.id = stored->ref.id;
    if (!put->submission->created_at) again.created_at = stored->ref.created_at;
    frl_json ours;
    frl_str theirs;
    FRL_REQUIRE(frl_job_canon(job, &theirs, stored->ref_json));
    frl_status status = frl_job_encode(job, &ours, &job->store->own, "ArtifactRef", &again);
    if (status == FRL_INTERNAL_ERROR) return status;
    if (status != FRL_OK || !frl_str_equal(theirs, (frl_str){ours.text, ours.len}))
        return frl_job_fail(job, FRL_IMMUTABLE_ID_CONFLICT,
                            "the ID is taken, by other bytes or with other metadata");

    frl_blob label;
    FRL_REQUIRE(frl_require_blob(job, &label, again.digest, again.size_bytes));
    /* The first put may have died before it flushed the folder. */
    return job->store->storage->settle(job->store->storage->user, FRL_REFERENCES);
}

static frl_status encode_binding(frl_job *job, frl_json *out, const putting *put) {
    frl_locator locator = frl_locator_of(&put->blob.digest);
    frl_storage_binding binding = {
        .artifact_ref_id = put->ref.id,
        .storage_class = FRL_STORAGE_BINDING_STORAGE_CLASS_PRIVATE_CONTENT_ADDRESSED,
        .locator = frl_str_of(locator.text),
        .classification = frl_classification_within(put->blob.classification, FRL_PRIVATE_HUMAN)
                              ? FRL_STORAGE_BINDING_CLASSIFICATION_PRIVATE_OPERATIONAL
                              : FRL_STORAGE_BINDING_CLASSIFICATION_RESTRICTED_SOURCE,
        .created_at = put->ref.created_at,
    };
    FRL_REQUIRE(frl_mint(job, &binding.id, "bind"));
    return frl_job_encode(job, out, &job->store->own, "StorageBinding", &binding);
}

static frl_status save_in(frl_job *job, const char *folder, frl_str id, frl_json text) {
    frl_path path;
    FRL_REQUIRE(frl_keyed_path(job, &path, folder, id));
    return frl_save(job, frl_place_of(&path), text, job->store->storage->replace);
}

static frl_status add(frl_job *job, frl_artifact *out, putting *put) {
    frl_json binding;
    FRL_REQUIRE(frl_mint(job, &put->ref.id, "aref"));
    FRL_REQUIRE(frl_job_encode(job, &out->ref_json, &job->store->own, "ArtifactRef", &put->ref));
    /* Parsed back, so that the result borrows nothing from the submission. */
    FRL_REQUIRE(frl_job_parse(job, &out->ref, &job->store->own, "ArtifactRef", out->ref_json));
    FRL_REQUIRE(encode_binding(job, &binding, put));

    frl_source body = frl_source_of(&put->body);
    FRL_REQUIRE(frl_check_expected(job, put->submission->expected_digest, body, &put->blob));
    FRL_REQUIRE(frl_write_blob(job, &put->blob, body));
    FRL_REQUIRE(save_in(job, FRL_BINDINGS, put->ref.artifact_id, binding));
    return save_in(job, FRL_REFERENCES, put->ref.artifact_id, out->ref_json); /* The commit point. */
}

frl_status frl_store_put(frl_job *job, frl_artifact *out, const frl_submission *submission) {
    *out = (frl_artifact){0};
    putting put = {.submission = submission, .body = {submission->body.text, submission->body.len}};
    FRL_REQUIRE(describe(job, &put));
    void *lock;
    FRL_REQUIRE(frl_lock(job, &lock, "artifact:", put.ref.artifact_id));
    frl_status status = frl_load_reference(job, out, put.ref.artifact_id);
    if (status == FRL_OK)
        status = repeat(job, out, &put);
    else if (status == FRL_ARTIFACT_UNAVAILABLE)
        status = add(job, out, &put);
    job->store->storage->close(lock);
    return status;
}
