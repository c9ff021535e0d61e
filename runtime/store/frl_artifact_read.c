#include "frl_artifacts.h"

/* Makes every check of `head` but opening the body. Fills `out->blob` from the label. */
static frl_status read_reference(frl_job *job, frl_artifact *out, const char *id,
                                 const frl_authority *authority) {
    const frl_artifact_ref *ref = &out->ref;
    frli_file file;
    FRL_REQUIRE(frli_authorise(authority, id));
    FRL_REQUIRE(frli_load_reference_of(job, out, &file, frl_str_of(id)));
    frl_blob stated = frli_blob_of(ref);
    FRL_REQUIRE(frli_check_ceiling(authority, stated.classification));
    frl_status labelled = frli_load_label(job, &out->blob, NULL, &stated.digest);
    if (labelled != FRL_ARTIFACT_UNAVAILABLE) {
        FRL_REQUIRE(labelled);
        FRL_REQUIRE(frli_check_ceiling(authority, out->blob.classification));
    }
    FRL_REQUIRE(frli_check_target(job, ref));
    if (!FRL_EQUALS(ref->artifact_id, id))
        return frli_fail(job, FRL_ARTIFACT_IDENTITY_MISMATCH, "the reference names another artifact");
    FRL_REQUIRE(frli_check_binding(job, NULL, ref));
    if (!FRLI_IS(*ref, AVAILABLE)) return FRL_OK;
    if (labelled != FRL_OK) return frli_fail(job, labelled, "the label is missing");
    if (ref->size_bytes == out->blob.size) return FRL_OK;
    /* If the label's size is the wrong one, this fails and says so. */
    FRL_REQUIRE(frli_open_body(job, NULL, &out->blob));
    return frli_fail(job, FRL_STORE_CORRUPT, "the reference has the wrong size");
}

static frl_status head(frl_job *job, frl_artifact *out, const char *id, const frl_authority *authority) {
    FRL_REQUIRE(read_reference(job, out, id, authority));
    return FRLI_IS(out->ref, AVAILABLE) ? frli_open_body(job, NULL, &out->blob) : FRL_OK;
}

static frl_status get(frl_job *job, frl_artifact *out, const char *id, const frl_authority *authority) {
    const frl_artifact_ref *ref = &out->ref;
    FRL_REQUIRE(read_reference(job, out, id, authority));
    if (!FRLI_IS(*ref, AVAILABLE)) return frli_unavailable(job, ref);
    FRL_REQUIRE(frli_load_body(job, &out->body, &out->blob));
    frl_identity stated = {id, ref->artifact_kind.text, ref->artifact_schema_version.text,
                           ref->media_type.text, frl_artifact_ref_classification_name(ref->classification)};
    return frli_check_body(job, out->body, stated, FRL_FOR_READING);
}

/* Clears `out` after a failure, so that a refused reader learns nothing from it. */
static frl_status withhold_unless_ok(frl_artifact *out, frl_status status) {
    if (status != FRL_OK) *out = (frl_artifact){0};
    return status;
}

frl_status frl_store_head(frl_job *job, frl_artifact *out, const char *id, const frl_authority *authority) {
    *out = (frl_artifact){0};
    return withhold_unless_ok(out, head(job, out, id, authority));
}

frl_status frl_store_get(frl_job *job, frl_artifact *out, const char *id, const frl_authority *authority) {
    *out = (frl_artifact){0};
    return withhold_unless_ok(out, get(job, out, id, authority));
}
