#include "frl_blobs.h"

#include "frl_classification.h"

/* FRL_OUTPUT_EXISTS if the name was taken meanwhile. */
static frl_status add_body(frl_job *job, frl_place place, const frl_blob *blob, frl_source source) {
    const frl_storage_port *storage = job->store->storage;
    void *staged;
    FRL_REQUIRE(storage->stage(storage->user, &staged, place, FRL_BODY_PREFIX));
    uint64_t size;
    frl_status status = frl_transfer(job, &size, (frl_drain){.append = storage->append, .to = staged}, NULL,
                                     source, blob->size);
    if (status == FRL_OK) status = storage->flush(staged);
    if (status == FRL_OK)
        status = frl_match(job, (frl_drain){0}, (frl_source){.read = storage->read, .from = staged}, blob);
    if (status == FRL_OK) status = storage->publish(staged);
    storage->close(staged);
    return status == FRL_DIGEST_MISMATCH
               ? frl_job_fail(job, status, "the bytes changed while they were stored")
               : status;
}

static frl_status ensure_body(frl_job *job, const frl_blob *blob, frl_source source) {
    const frl_storage_port *storage = job->store->storage;
    frl_path path = frl_body_path(&blob->digest);
    frl_place place = frl_place_of(&path);
    void *present;
    frl_object_facts facts;
    frl_status status = storage->open(storage->user, &present, &facts, place);
    if (status == FRL_ARTIFACT_UNAVAILABLE) {
        status = add_body(job, place, blob, source);
        if (status != FRL_OUTPUT_EXISTS) return status;
    } else {
        FRL_REQUIRE(status);
        storage->close(present);
        if (facts.is_shared) FRL_REQUIRE(storage->recover(storage->user, place));
        /* Whoever put it there may have died before flushing the folder. */
        FRL_REQUIRE(storage->settle(storage->user, place.folder));
    }
    return frl_read_body(job, (frl_drain){0}, blob);
}

static frl_status write_locked(frl_job *job, const frl_blob *blob, frl_source source) {
    frl_blob label;
    frl_status status = frl_load_label(job, &label, &blob->digest);
    if (status != FRL_OK && status != FRL_ARTIFACT_UNAVAILABLE) return status;
    if (status == FRL_OK && !frl_classification_within(label.classification, blob->classification))
        return frl_job_fail(job, FRL_CLASSIFICATION_DOWNGRADE,
                            "the same bytes are stored at a higher classification");
    FRL_REQUIRE(frl_prepare_shard(job, &blob->digest));
    FRL_REQUIRE(ensure_body(job, blob, source));
    FRL_REQUIRE(frl_save_label(job, blob));
    return frl_read_body(job, (frl_drain){0}, blob);
}

frl_status frl_write_blob(frl_job *job, const frl_blob *blob, frl_source source) {
    frl_digest_text digest = frl_digest_format(&blob->digest);
    void *lock;
    FRL_REQUIRE(frl_lock(job, &lock, "", (frl_str){digest.text, digest.len}));
    struct frl_block *mark = job->blocks;
    frl_status status = write_locked(job, blob, source);
    frl_job_release(job, mark);
    job->store->storage->close(lock);
    return status;
}

frl_status frl_check_expected(frl_job *job, const char *expected, frl_source source, const frl_blob *blob) {
    if (!expected) return FRL_OK;
    frl_digest wanted;
    FRL_REQUIRE(frl_digest_parse(&wanted, frl_str_of(expected)));
    frl_blob found = *blob;
    found.digest.algorithm = wanted.algorithm;
    if (wanted.algorithm != blob->digest.algorithm)
        FRL_REQUIRE(frl_measure(job, &found, (frl_drain){0}, source, blob->size));
    return frl_digest_equal(&found.digest, &wanted)
               ? FRL_OK
               : frl_job_fail(job, FRL_DIGEST_MISMATCH, "the bytes do not have the expected digest");
}

frl_status frl_store_put_blob(frl_job *job, frl_blob *out, frl_source source,
                              frl_classification classification, const char *expected_digest) {
    if ((unsigned)classification >= FRL_CLASSIFICATION_COUNT) return FRL_UNKNOWN_CLASSIFICATION;
    *out = (frl_blob){.digest.algorithm = job->store->records.algorithm, .classification = classification};

    /* The digest names the folder to write in, so the bytes are needed twice. */
    const frl_storage_port *storage = job->store->storage;
    frl_drain copy = {0};
    frl_source again = source;
    if (source.is_one_way) {
        FRL_REQUIRE(storage->scratch(storage->user, &copy.to));
        copy.append = storage->append;
        again = (frl_source){.read = storage->read, .from = copy.to};
    }
    frl_status status = frl_measure(job, out, copy, source, UINT64_MAX);
    if (status == FRL_OK) status = frl_check_expected(job, expected_digest, again, out);
    if (status == FRL_OK) status = frl_write_blob(job, out, again);
    if (source.is_one_way) storage->close(copy.to);
    return status;
}
