#include "frl_blobs.h"

#include "frl_classification.h"

static frl_status explain_mismatch(frl_job *job, frl_status status) {
    if (status != FRL_DIGEST_MISMATCH) return status;
    return frli_fail(job, status, "the bytes are damaged, or changed while they were stored");
}

frl_status frli_stage_body(frl_job *job, frli_object **out, const frli_path *path, const frl_blob *blob,
                           frl_source source) {
    FRL_REQUIRE(frli_stage(job, out, path, FRL_BODY_PREFIX, blob->size));
    uint64_t size = blob->size;
    frl_status status = job->store->storage->verifies_writes
                            ? frli_transfer_verified(job, frli_target_of(*out), source, blob)
                            : frli_transfer(job, &size, frli_target_of(*out), NULL, source, blob->size);
    if (status == FRL_OK && size == blob->size) return FRL_OK;
    frli_close(*out);
    *out = NULL;
    return explain_mismatch(job, status == FRL_OK ? FRL_DIGEST_MISMATCH : status);
}

frl_status frli_verify_staged(frl_job *job, frli_object *staged, const frl_blob *blob) {
    if (staged->storage->verifies_writes) return FRL_OK;
    return explain_mismatch(job, frli_transfer_verified(job, FRLI_NOWHERE, frli_source_of(staged), blob));
}

static frl_status add_body(frl_job *job, const frli_path *path, const frl_blob *blob, frl_source source) {
    frli_object *staged;
    FRL_REQUIRE(frli_stage_body(job, &staged, path, blob, source));
    frl_status status = frli_flush(staged);
    if (status == FRL_OK) status = frli_verify_staged(job, staged, blob);
    if (status == FRL_OK) status = frli_publish(staged);
    frli_close(staged);
    return status;
}

/* A damaged body is reported, and never overwritten. */
static frl_status ensure_body(frl_job *job, const frl_blob *blob, frl_source source, uint32_t copy) {
    const frl_storage_port *storage = job->store->storage;
    frli_path path;
    frl_object_facts facts;
    frli_body_path(&path, &blob->digest, copy);
    frl_status status = frli_find(job, &facts, frli_place_of(&path));
    if (status == FRL_OK && facts.is_shared)
        status = frli_from_port(job, storage->recover(storage->user, frli_place_of(&path)));
    if (status == FRL_OK) status = frli_verify_copy(job, blob, copy);
    if (status == FRL_ARTIFACT_UNAVAILABLE) status = add_body(job, &path, blob, source);
    FRL_REQUIRE(status);
    /* Also for a body that was there: its writer may have died before doing so. */
    return frli_settle(job, path.folder);
}

/* Step b of note [gc beside writers]. */
static frl_status hold(frl_job *job, const frli_file *file, frl_body_custody *custody, frli_holder holder) {
    if (FRLI_CUSTODY_IS(*custody, KEPT)) return frli_settle(job, FRLI_CUSTODY);
    if (custody->revision == 0 && holder != FRLI_HELD_BY_CUSTODY) return FRL_OK;
    if (holder != FRLI_HELD_BY_RECORD)
        custody->state = FRL_BODY_CUSTODY_STATE_KEPT;
    else if (!FRLI_CUSTODY_IS(*custody, OMITTED))
        custody->state = FRL_BODY_CUSTODY_STATE_RELEASED;
    FRL_REQUIRE(frli_save_custody(job, file, custody));
    return frli_settle(job, FRLI_CUSTODY);
}

static frl_status try_writing(frl_job *job, const frl_blob *blob, frl_source source, frli_holder holder) {
    frl_blob label;
    frli_file label_file;
    frl_status status = frli_load_label(job, &label, &label_file, &blob->digest);
    if (status != FRL_OK && status != FRL_ARTIFACT_UNAVAILABLE) return status;
    if (status == FRL_OK && !frl_classification_within(label.classification, blob->classification))
        return frli_fail(job, FRL_CLASSIFICATION_DOWNGRADE,
                         "the same bytes were stored at a higher classification");
    bool is_labelled =
        status == FRL_OK && label.classification == blob->classification && label.size == blob->size;

    frl_body_custody custody;
    frli_file custody_file;
    FRL_REQUIRE(frli_load_custody(job, &custody, &custody_file, &blob->digest));
    if (FRLI_CUSTODY_IS(custody, COLLECTED) && !frli_has_locks(job)) custody.copy++;
    FRL_REQUIRE(ensure_body(job, blob, source, custody.copy));
    FRL_REQUIRE(is_labelled ? frli_settle(job, FRLI_LABELS) : frli_save_label(job, &label_file, blob));
    return hold(job, &custody_file, &custody, holder);
}

frl_status frli_write_blob(frl_job *job, const frl_blob *blob, frl_source source, frli_holder holder) {
    frli_object *lock;
    FRL_REQUIRE(frli_lock_digest(job, &lock, &blob->digest));
    frl_status status = FRL_OK;
    for (unsigned tries = 0; frli_must_try(job, &status, &tries);)
        status = try_writing(job, blob, source, holder);
    frli_close(lock);
    return status;
}

frl_status frli_check_expected(frl_job *job, const char *expected, frl_source source, const frl_blob *blob) {
    if (!expected) return FRL_OK;
    frl_digest wanted;
    FRL_REQUIRE(frl_digest_parse(&wanted, frl_str_of(expected)));
    frl_blob found = *blob;
    found.digest.algorithm = wanted.algorithm;
    if (wanted.algorithm != blob->digest.algorithm)
        FRL_REQUIRE(frli_measure(job, &found, FRLI_NOWHERE, source, blob->size));
    return frl_digest_equal(&found.digest, &wanted)
               ? FRL_OK
               : frli_fail(job, FRL_DIGEST_MISMATCH, "the bytes do not have the expected digest");
}

/* A record is a JSON object with an ID, perhaps after white space or a byte-order mark. */
static frl_status find_holder(frli_holder *out, frl_source source, uint64_t size) {
    unsigned char first = 0;
    size_t len;
    if (size > FRL_ID_SIZE(0) && size <= FRL_MAX_SIZE)
        FRL_REQUIRE(source.read(source.from, &first, 1, &len, 0));
    bool may_be_record =
        first == '{' || first == ' ' || first == '\t' || first == '\r' || first == '\n' || first == 0xef;
    *out = may_be_record ? FRLI_HELD_BY_CUSTODY : FRLI_HELD_BY_DEFAULT;
    return FRL_OK;
}

frl_status frl_store_put_blob(frl_job *job, frl_blob *out, frl_source source,
                              frl_classification classification, const char *expected_digest) {
    if ((unsigned)classification >= FRL_CLASSIFICATION_COUNT) return FRL_UNKNOWN_CLASSIFICATION;
    *out = (frl_blob){.digest.algorithm = job->store->records.algorithm, .classification = classification};
    FRL_REQUIRE(frli_require_writable(job));

    /* The digest names the folder to write in, so the bytes are needed twice. */
    frli_object *copy = NULL;
    if (source.is_one_way) FRL_REQUIRE(frli_scratch(job, &copy));
    frl_status status =
        frli_measure(job, out, copy ? frli_target_of(copy) : FRLI_NOWHERE, source, UINT64_MAX);
    if (copy) source = frli_source_of(copy);
    frli_holder holder;
    if (status == FRL_OK) status = frli_check_expected(job, expected_digest, source, out);
    if (status == FRL_OK) status = find_holder(&holder, source, out->size);
    if (status == FRL_OK) status = frli_write_blob(job, out, source, holder);
    frli_close(copy);
    return status;
}
