#include "frl_artifacts.h"

#include "frl_classification.h"

static frl_status check_kind(frl_job *job, const char *name, const char *version, const char *media_type,
                             frl_purpose purpose) {
    const frl_kind *kind;
    frl_str stated_version = version ? frl_str_of(version) : (frl_str){NULL, 0};
    frl_status status =
        frl_registry_resolve(&kind, job->store->records.registry, frl_str_of(name), stated_version, purpose);
    if (status == FRL_OK && !kind->id_prefix) status = FRL_ARTIFACT_ID_UNSUPPORTED;
    if (status == FRL_OK && media_type && strcmp(media_type, FRL_MEDIA_TYPE) != 0)
        status = FRL_MEDIA_TYPE_MISMATCH;
    /* An unknown kind is left to validation, which gives the digest to set the body aside by. */
    return status == FRL_OK || frl_is_quarantined(status) ? FRL_OK : frl_job_fail(job, status, NULL);
}

frl_status frl_check_body(frl_job *job, frl_json body, frl_identity stated, frl_purpose purpose) {
    const frl_verdict *found = &job->verdict;
    bool is_named = stated.kind && stated.version;
    if (is_named) FRL_REQUIRE(check_kind(job, stated.kind, stated.version, stated.media_type, purpose));
    frl_status status = frl_job_validate(job, &job->store->records, stated.kind, stated.version, body);
    if (status == FRL_INTERNAL_ERROR || !found->kind) return status;
    if (!is_named)
        FRL_REQUIRE(check_kind(job, found->kind->name, found->kind->version, stated.media_type, purpose));
    FRL_REQUIRE(status);

    if (stated.id) {
        FRL_REQUIRE(frl_id_check(frl_str_of(stated.id), found->kind->id_prefix, found->origin));
        if (!FRL_EQUALS(found->id, stated.id))
            return frl_job_fail(job, FRL_ARTIFACT_IDENTITY_MISMATCH, "the record has another ID");
    }
    frl_classification classification = found->classification;
    if (stated.classification)
        FRL_REQUIRE(frl_classification_parse(&classification, frl_str_of(stated.classification)));
    if (!found->has_classification)
        return frl_job_fail(job, FRL_ARTIFACT_IDENTITY_MISMATCH,
                            "a record without a classification needs an envelope");
    if (classification != found->classification)
        return frl_job_fail(job, FRL_ARTIFACT_IDENTITY_MISMATCH, "the record has another classification");
    return FRL_OK;
}

frl_status frl_load_reference(frl_job *job, frl_artifact *out, frl_str id) {
    frl_path path;
    FRL_REQUIRE(frl_keyed_path(job, &path, FRL_REFERENCES, id));
    return frl_load_record(job, &out->ref, &out->ref_json, frl_place_of(&path), "ArtifactRef");
}

frl_status frl_check_binding(frl_job *job, frl_storage_binding *out, const frl_artifact_ref *ref,
                             frl_str id) {
    frl_path path;
    frl_json text;
    FRL_REQUIRE(frl_keyed_path(job, &path, FRL_BINDINGS, id));
    frl_status status = frl_load_record(job, out, &text, frl_place_of(&path), "StorageBinding");
    if (status == FRL_ARTIFACT_UNAVAILABLE)
        return frl_job_fail(job, FRL_STORE_CORRUPT, "the binding is missing");
    FRL_REQUIRE(status);
    frl_digest digest;
    FRL_REQUIRE(frl_digest_parse(&digest, ref->digest));
    frl_locator locator = frl_locator_of(&digest);
    bool agrees = frl_str_equal(out->artifact_ref_id, ref->id) &&
                  frl_str_equal(out->created_at, ref->created_at) && FRL_EQUALS(out->locator, locator.text) &&
                  strcmp(frl_storage_binding_storage_class_name(out->storage_class),
                         frl_artifact_ref_storage_class_name(ref->storage_class)) == 0;
    return agrees ? FRL_OK : FRL_BINDING_MISMATCH;
}

frl_classification frl_classification_of(const frl_artifact_ref *ref) {
    frl_classification classification;
    frl_str name = frl_str_of(frl_artifact_ref_classification_name(ref->classification));
    return frl_classification_parse(&classification, name) == FRL_OK ? classification : FRL_SECRET_REFERENCE;
}
