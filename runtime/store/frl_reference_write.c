/* The two changes that a reference knows: it is committed, and it may be tombstoned. */
#include "frl_artifacts.h"

frl_status frli_lock_artifact(frl_job *job, frli_object **out, frl_str id) {
    return frli_lock(job, out, "artifact:", id);
}

/* Without locks a binding is never replaced: its writer may be about to commit the reference to it. */
frl_status frli_find_standing_binding(frl_job *job, bool *is_found, frl_storage_binding *out, frl_str id) {
    *is_found = false;
    if (frli_has_locks(job)) return FRL_OK;
    frli_file file;
    frl_json text;
    FRL_REQUIRE(frli_id_path(job, &file.path, FRLI_BINDINGS, id));
    frl_status status = frli_load_binding(job, out, &text, &file);
    *is_found = status == FRL_OK;
    return status == FRL_ARTIFACT_UNAVAILABLE ? FRL_OK : status;
}

frl_status frli_commit_reference(frl_job *job, const frl_artifact *artifact, frl_json binding,
                                 frli_body_writer *write_body, void *user) {
    frli_file file = {.exists = false};
    frl_digest key;
    FRL_REQUIRE(frli_key_of(job, &key, "", artifact->ref.artifact_id));
    FRL_REQUIRE(write_body(user));
    frli_path_in(&file.path, FRLI_BINDINGS, &key, FRLI_JSON);
    FRL_REQUIRE(binding.text ? frli_save(job, &file, binding) : frli_settle(job, FRLI_BINDINGS));

    /* Step b of note [gc beside writers]: until now, nothing kept gc from the body. */
    frl_body_custody custody;
    frl_blob blob = frli_blob_of(&artifact->ref);
    FRL_REQUIRE(frli_load_custody(job, &custody, NULL, &blob.digest));
    if (FRLI_CUSTODY_IS(custody, RELEASED) || FRLI_CUSTODY_IS(custody, COLLECTED))
        FRL_REQUIRE(write_body(user));

    frli_path_in(&file.path, FRLI_REFERENCES, &key, FRLI_JSON);
    return frli_save(job, &file, artifact->ref_json);
}

static frl_status try_tombstoning(frl_job *job, bool *is_new, frl_str id) {
    frl_artifact artifact;
    frli_file file;
    frl_status status = frli_load_reference_of(job, &artifact, &file, id);
    if (status == FRL_ARTIFACT_UNAVAILABLE) return frli_fail(job, status, "no stored record has this ID");
    FRL_REQUIRE(status);
    if (!frl_str_equal(artifact.ref.artifact_id, id))
        return frli_fail(job, FRL_ARTIFACT_IDENTITY_MISMATCH, "the reference names another artifact");
    /* The first call may have died before it settled the folder. */
    if (FRLI_IS(artifact.ref, TOMBSTONED)) return frli_settle(job, FRLI_REFERENCES);
    *is_new = true;
    artifact.ref.availability = FRL_ARTIFACT_REF_AVAILABILITY_TOMBSTONED;
    FRL_REQUIRE(frli_encode_reference(job, &artifact.ref_json, &artifact.ref));
    return frli_save(job, &file, artifact.ref_json);
}

frl_status frli_tombstone(frl_job *job, bool *is_new, frl_str id) {
    *is_new = false;
    frli_object *lock;
    FRL_REQUIRE(frli_lock_artifact(job, &lock, id));
    frli_mark mark = frli_mark_of(job);
    frl_status status = FRL_OK;
    for (unsigned tries = 0; frli_must_try(job, &status, &tries);) status = try_tombstoning(job, is_new, id);
    frli_release(job, mark);
    frli_close(lock);
    return status;
}

frl_status frl_store_tombstone(frl_job *job, const char *id) {
    bool is_new;
    return frli_tombstone(job, &is_new, frl_str_of(id));
}
