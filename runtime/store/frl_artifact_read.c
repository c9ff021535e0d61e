#include "frl_artifacts.h"

static frl_status head(frl_job *job, frl_artifact *out, frl_storage_binding *binding, frl_str id,
                       const frl_authority *authority) {
    const frl_artifact_ref *ref = &out->ref;
    FRL_REQUIRE(frl_authorise(authority, id));
    FRL_REQUIRE(frl_load_reference(job, out, id));
    FRL_REQUIRE(frl_check_ceiling(authority, frl_classification_of(ref)));

    frl_digest digest;
    FRL_REQUIRE(frl_digest_parse(&digest, ref->digest));
    frl_status labelled = frl_load_label(job, &out->blob, &digest);
    if (labelled != FRL_ARTIFACT_UNAVAILABLE) {
        FRL_REQUIRE(labelled);
        FRL_REQUIRE(frl_check_ceiling(authority, out->blob.classification));
    }
    if (!frl_str_equal(ref->artifact_id, id))
        return frl_job_fail(job, FRL_ARTIFACT_IDENTITY_MISMATCH, "the reference names another artifact");
    FRL_REQUIRE(frl_check_binding(job, binding, ref, id));
    if (ref->availability != FRL_ARTIFACT_REF_AVAILABILITY_AVAILABLE) return FRL_OK;

    if (labelled != FRL_OK) return frl_job_fail(job, labelled, "the label is missing");
    void *body;
    FRL_REQUIRE(frl_open_body(job, &body, &out->blob));
    job->store->storage->close(body);
    return ref->size_bytes == out->blob.size
               ? FRL_OK
               : frl_job_fail(job, FRL_STORE_CORRUPT, "the reference has the wrong size");
}

static frl_status get(frl_job *job, frl_artifact *out, const char *id, const frl_authority *authority) {
    const frl_artifact_ref *ref = &out->ref;
    frl_storage_binding binding;
    FRL_REQUIRE(head(job, out, &binding, frl_str_of(id), authority));
    if (ref->availability != FRL_ARTIFACT_REF_AVAILABILITY_AVAILABLE)
        return frl_job_fail(job, FRL_ARTIFACT_UNAVAILABLE, "the artifact was withdrawn");
    if (ref->size_bytes > job->store->records.max_size)
        return frl_job_fail(job, FRL_LIMIT_EXCEEDED, "the record is larger than the size limit");

    size_t size = (size_t)ref->size_bytes;
    char *body = frl_job_allocate(job, size);
    if (!body) return FRL_INTERNAL_ERROR;
    frl_blob_query query = {ref->digest.text, authority, id, binding.locator.text};
    FRL_REQUIRE(frl_store_get_blob(job, &out->blob, body, size, query));
    out->body = (frl_json){body, (size_t)out->blob.size};
    frl_identity stated = {id, ref->artifact_kind.text, ref->artifact_schema_version.text,
                           ref->media_type.text, frl_artifact_ref_classification_name(ref->classification)};
    return frl_check_body(job, out->body, stated, FRL_FOR_READING);
}

/* A reader that is refused keeps nothing that was read on the way. */
static frl_status withhold_unless_ok(frl_artifact *out, frl_status status) {
    if (status != FRL_OK) *out = (frl_artifact){0};
    return status;
}

frl_status frl_store_head(frl_job *job, frl_artifact *out, const char *id, const frl_authority *authority) {
    *out = (frl_artifact){0};
    frl_storage_binding binding;
    return withhold_unless_ok(out, head(job, out, &binding, frl_str_of(id), authority));
}

frl_status frl_store_get(frl_job *job, frl_artifact *out, const char *id, const frl_authority *authority) {
    *out = (frl_artifact){0};
    return withhold_unless_ok(out, get(job, out, id, authority));
}
