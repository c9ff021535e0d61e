#include "frl_artifacts.h"

#include "frl_classification.h"

static frl_status check_kind(frl_job *job, const char *name, const char *version, const char *media_type,
                             frl_purpose purpose) {
    const frl_kind *kind;
    frl_status status = frl_registry_resolve(&kind, job->store->records.registry, frl_str_of(name),
                                             frl_str_of(version), purpose);
    if (status == FRL_OK && !kind->id_prefix) status = FRL_ARTIFACT_ID_UNSUPPORTED;
    if (status == FRL_OK && media_type && !FRL_EQUALS(frl_str_of(media_type), FRLI_MEDIA_TYPE))
        status = FRL_MEDIA_TYPE_MISMATCH;
    /* An unknown kind passes here. Validation then refuses it, and gives the digest to quarantine it by. */
    return status == FRL_OK || frl_is_quarantined(status) ? FRL_OK : frli_fail(job, status, NULL);
}

frl_status frli_check_body(frl_job *job, frl_json body, frl_identity stated, frl_purpose purpose) {
    const frl_verdict *found = &job->verdict;
    bool is_named = stated.kind && stated.version;
    if (is_named) FRL_REQUIRE(check_kind(job, stated.kind, stated.version, stated.media_type, purpose));
    frl_status status = frli_validate(job, &job->store->records, stated.kind, stated.version, body);
    if (frli_is_fatal(status) || !found->kind) return status;
    if (!is_named)
        FRL_REQUIRE(check_kind(job, found->kind->name, found->kind->version, stated.media_type, purpose));
    FRL_REQUIRE(status);

    if (stated.id) {
        FRL_REQUIRE(frl_id_check(frl_str_of(stated.id), found->kind->id_prefix, found->origin));
        if (!FRL_EQUALS(found->id, stated.id))
            return frli_fail(job, FRL_ARTIFACT_IDENTITY_MISMATCH, "the record has another ID");
    }
    frl_classification classification = found->classification;
    if (stated.classification)
        FRL_REQUIRE(frl_classification_parse(&classification, frl_str_of(stated.classification)));
    if (!found->has_classification)
        return frli_fail(job, FRL_ARTIFACT_IDENTITY_MISMATCH,
                         "a record without a classification needs an envelope");
    if (classification != found->classification)
        return frli_fail(job, FRL_ARTIFACT_IDENTITY_MISMATCH, "the record has another classification");
    return FRL_OK;
}

frl_status frli_parsed_record(const frli_attempt *attempt, frl_json text) {
    frl_status status = frli_parsed(attempt, "a stored record is malformed");
    if (status != FRL_STORE_CORRUPT) return status;
    frl_str version;
    FRL_REQUIRE(frli_pick(attempt->job, &version, text, "schema_version"));
    return attempt->status == FRL_SCHEMA_VALIDATION && version.text && !FRL_EQUALS(version, "1.0.0")
               ? frli_fail(attempt->job, FRL_UNSUPPORTED_MAJOR, "a stored record has an unknown version")
               : status;
}

frl_status frli_load_reference(frl_job *job, frl_artifact *out, frli_file *file) {
    const frl_json *text = &out->ref_json;
    FRL_REQUIRE(frli_load(job, &out->ref_json, file, FRLI_LONGEST_RECORD));
    frli_attempt attempt = {.job = job, .len = text->len};
    while (frli_try(&attempt))
        attempt.status = frl_artifact_ref_parse(&attempt.cx, &out->ref, text->text, text->len);
    return frli_parsed_record(&attempt, *text);
}

frl_status frli_load_reference_of(frl_job *job, frl_artifact *out, frli_file *file, frl_str id) {
    FRL_REQUIRE(frli_id_path(job, &file->path, FRLI_REFERENCES, id));
    return frli_load_reference(job, out, file);
}

frl_status frli_load_binding(frl_job *job, frl_storage_binding *out, frl_json *text, frli_file *file) {
    FRL_REQUIRE(frli_load(job, text, file, FRLI_LONGEST_RECORD));
    frli_attempt attempt = {.job = job, .len = text->len};
    while (frli_try(&attempt))
        attempt.status = frl_storage_binding_parse(&attempt.cx, out, text->text, text->len);
    return frli_parsed_record(&attempt, *text);
}

frl_status frli_encode_reference(frl_job *job, frl_json *out, const frl_artifact_ref *ref) {
    frli_attempt attempt = {.job = job, .is_encoding = true};
    while (frli_try(&attempt))
        attempt.status = frl_artifact_ref_encode(&attempt.cx, ref, attempt.text, attempt.cap, &attempt.len);
    *out = (frl_json){attempt.text, attempt.len};
    if (attempt.status == FRL_OK || frli_is_fatal(attempt.status)) return attempt.status;
    return frli_fail(job, attempt.status,
                     "created_by must be UTF-8 and not empty, and each parent the ID of an ArtifactRef");
}

frl_status frli_check_target(frl_job *job, const frl_artifact_ref *ref) {
    const frl_kind *target;
    frl_status status = frl_registry_resolve(&target, job->store->records.registry, ref->artifact_kind,
                                             ref->artifact_schema_version, FRL_FOR_READING);
    if (status != FRL_OK) return frli_fail(job, status, NULL);
    if (!target->id_prefix) return frli_fail(job, FRL_ARTIFACT_TARGET_INVALID, NULL);
    bool is_native = ref->artifact_id_origin == FRL_ARTIFACT_REF_ARTIFACT_ID_ORIGIN_NATIVE;
    return frl_id_check(ref->artifact_id, target->id_prefix, is_native ? FRL_NATIVE : FRL_LEGACY_IMPORT);
}

frl_status frli_check_filed_under(frl_job *job, const frl_digest *key, frl_str id) {
    frl_digest wanted;
    FRL_REQUIRE(frli_key_of(job, &wanted, "", id));
    return frl_digest_equal(&wanted, key)
               ? FRL_OK
               : frli_fail(job, FRL_ARTIFACT_IDENTITY_MISMATCH, "it is filed under another ID");
}

bool frli_binding_agrees(const frl_storage_binding *binding, const frl_artifact_ref *ref) {
    frl_blob blob = frli_blob_of(ref);
    frl_locator locator = frl_locator_of(&blob.digest);
    return frl_str_equal(binding->artifact_ref_id, ref->id) &&
           frl_str_equal(binding->created_at, ref->created_at) &&
           FRL_EQUALS(binding->locator, locator.text) &&
           FRL_EQUALS(frl_str_of(frl_storage_binding_storage_class_name(binding->storage_class)),
                      frl_artifact_ref_storage_class_name(ref->storage_class));
}

frl_status frli_check_binding(frl_job *job, frl_json *text, const frl_artifact_ref *ref) {
    frli_file file;
    frl_storage_binding binding = {0};
    frl_json unused;
    frli_mark mark = frli_mark_of(job);
    FRL_REQUIRE(frli_id_path(job, &file.path, FRLI_BINDINGS, ref->artifact_id));
    frl_status status = frli_load_binding(job, &binding, text ? text : &unused, &file);
    if (status == FRL_ARTIFACT_UNAVAILABLE)
        return frli_fail(job, FRL_STORE_CORRUPT, "the binding is missing");
    FRL_REQUIRE(status);
    bool agrees = frli_binding_agrees(&binding, ref);
    if (!text) frli_release(job, mark);
    return agrees ? FRL_OK : frli_fail(job, FRL_BINDING_MISMATCH, NULL);
}

frl_status frli_same_artifact(frl_job *job, bool *out, const frl_artifact_ref *a, const frl_artifact_ref *b) {
    frl_artifact_ref like_a = *b;
    like_a.id = a->id;
    like_a.created_at = a->created_at;
    like_a.availability = a->availability;
    frl_json first;
    frl_json second;
    frli_mark mark = frli_mark_of(job);
    FRL_REQUIRE(frli_encode_reference(job, &first, a));
    frl_status status = frli_encode_reference(job, &second, &like_a);
    *out = status == FRL_OK && frl_same_text(first.text, first.len, second.text, second.len);
    frli_release(job, mark);
    return frli_is_fatal(status) ? status : FRL_OK;
}

/* The schema of a reference admits only digests and classifications that parse. */
frl_blob frli_blob_of(const frl_artifact_ref *ref) {
    frl_blob blob = {.size = ref->size_bytes};
    frl_str classification = frl_str_of(frl_artifact_ref_classification_name(ref->classification));
    if (frl_digest_parse(&blob.digest, ref->digest) != FRL_OK ||
        frl_classification_parse(&blob.classification, classification) != FRL_OK)
        blob.classification = FRL_SECRET_REFERENCE;
    return blob;
}

frl_status frli_id_in_body(frl_job *job, frl_str *id, const frl_digest *digest) {
    *id = (frl_str){NULL, 0};
    frli_file file;
    frl_json text;
    frli_body_path(&file.path, digest, 0);
    frl_status status = frli_load(job, &text, &file, job->store->records.max_size);
    if (status == FRL_OK) status = frli_pick(job, id, text, "id");
    return frli_is_fatal(status) ? status : FRL_OK;
}
