#include "frl_sync.h"

#include "frl_classification.h"

/* Gives `label` the higher of its own classification and the destination's. `*is_raised` tells whether the
 * destination has a label with a lower one. */
static frl_status merge_label(frl_job *job, frl_blob *label, bool *is_raised, frli_file *file) {
    frl_blob theirs;
    frl_status status = frli_load_label(job, &theirs, file, &label->digest);
    *is_raised = status == FRL_OK && !frl_classification_within(label->classification, theirs.classification);
    if (status == FRL_OK && !*is_raised) label->classification = theirs.classification;
    return status == FRL_ARTIFACT_UNAVAILABLE ? FRL_OK : status;
}

static frl_status write_copy(frli_syncer *sync, frl_blob *blob, frli_object *body, frli_holder holder) {
    frl_job *job = frli_at_destination(sync);
    frli_file file;
    bool is_raised;
    FRL_REQUIRE(merge_label(job, blob, &is_raised, &file));
    bool is_new = !file.exists || frli_open_body(job, NULL, blob) == FRL_ARTIFACT_UNAVAILABLE;
    frl_status status = frli_write_blob(job, blob, frli_source_of(body), holder);
    if (status == FRL_CLASSIFICATION_DOWNGRADE) return FRL_OUTPUT_EXISTS; /* A writer raised it meanwhile. */
    FRL_REQUIRE(status);
    sync->totals->raised_labels += is_raised;
    sync->totals->bodies += is_new;
    sync->totals->bytes += is_new ? blob->size : 0;
    return FRL_OK;
}

frl_status frli_sync_body(frli_syncer *sync, const frl_blob *stated, frli_holder holder) {
    frl_job *job = frli_at_source(sync);
    frl_blob blob;
    frli_object *body;
    frl_status status = frli_load_label(job, &blob, NULL, &stated->digest);
    if (status == FRL_ARTIFACT_UNAVAILABLE) frli_fail(job, status, "the label is missing");
    if (status == FRL_OK && blob.size != stated->size)
        status = frli_fail(job, FRL_STORE_CORRUPT, "the label has another size");
    if (status == FRL_OK) status = frli_open_body(job, &body, &blob);
    if (status == FRL_OK) {
        if (!frl_classification_within(stated->classification, blob.classification))
            blob.classification = stated->classification;
        for (unsigned tries = 0; frli_must_try(job, &status, &tries);)
            status = write_copy(sync, &blob, body, holder);
        frli_close(body);
    }
    frli_at_destination(sync);
    return status;
}

/* A file that is large, or cannot be read, is left for frli_sync_body. */
static void load_for_batch(frl_job *job, frli_batched *out, const frl_freeze_receipt_tree_entry *entry) {
    enum { LARGEST_FILE = 64 << 10 };
    frl_digest digest;
    frl_json body;
    *out = (frli_batched){.is_written = false};
    if (entry->size_bytes <= LARGEST_FILE && frl_digest_parse(&digest, entry->digest) == FRL_OK &&
        frli_load_label(job, &out->blob, NULL, &digest) == FRL_OK && out->blob.size == entry->size_bytes &&
        frli_load_body(job, &body, &out->blob) == FRL_OK)
        out->bytes = (frl_str){body.text, body.len};
}

frl_status frli_sync_files(frli_syncer *sync, const frl_freeze_receipt_tree_entry *entries, size_t count) {
    frl_job *job = frli_at_destination(sync);
    frli_mark mark = frli_mark_of(job);
    frli_batched *batch = frli_writes_batches(job, count) ? frli_allocate(job, count * sizeof *batch) : NULL;
    if (batch) {
        for (size_t i = 0; i < count; i++) load_for_batch(frli_at_source(sync), &batch[i], &entries[i]);
        FRL_REQUIRE(frli_write_batch(frli_at_destination(sync), batch, count));
    }
    for (size_t i = 0; i < count; i++) {
        frl_blob stated = {.size = entries[i].size_bytes, .classification = FRL_PUBLIC};
        if (batch && batch[i].is_written) {
            sync->totals->bodies++;
            sync->totals->bytes += batch[i].blob.size;
        } else {
            FRL_REQUIRE(frl_digest_parse(&stated.digest, entries[i].digest));
            FRL_REQUIRE(frli_sync_body(sync, &stated, FRLI_HELD_BY_RECORD));
        }
    }
    frli_release(job, mark);
    return FRL_OK;
}

static frl_status try_labelling(frli_syncer *sync, frl_blob label, bool is_record) {
    frl_job *job = frli_at_destination(sync);
    frli_file file;
    bool is_raised;
    FRL_REQUIRE(merge_label(job, &label, &is_raised, &file));
    if (file.exists && !is_raised) return frli_settle(job, FRLI_LABELS);
    if (!file.exists) {
        frl_body_custody custody;
        frli_file custody_file;
        FRL_REQUIRE(frli_load_custody(job, &custody, &custody_file, &label.digest));
        /* Not "collected": gc would then free the body of a writer who puts these bytes right now. */
        frl_body_custody omitted = {.state = FRL_BODY_CUSTODY_STATE_OMITTED, .is_record = is_record};
        if (!custody_file.exists) FRL_REQUIRE(frli_save_custody(job, &custody_file, &omitted));
        FRL_REQUIRE(frli_settle(job, FRLI_CUSTODY));
    }
    FRL_REQUIRE(frli_save_label(job, &file, &label));
    sync->totals->raised_labels += is_raised;
    return FRL_OK;
}

frl_status frli_sync_label(frli_syncer *sync, const frl_blob *label, bool is_record) {
    frl_job *job = frli_at_destination(sync);
    frli_object *lock;
    FRL_REQUIRE(frli_lock_digest(job, &lock, &label->digest));
    frl_status status = FRL_OK;
    for (unsigned tries = 0; frli_must_try(job, &status, &tries);)
        status = try_labelling(sync, *label, is_record);
    frli_close(lock);
    return status;
}

/* Whether a reference of the source names the body. */
static frl_status is_a_records(frli_syncer *sync, bool *out, const frl_digest *digest) {
    frl_job *job = frli_at_source(sync);
    frl_str id;
    frl_artifact artifact;
    frli_file file;
    FRL_REQUIRE(frli_id_in_body(job, &id, digest));
    frl_status status =
        id.text ? frli_load_reference_of(job, &artifact, &file, id) : FRL_ARTIFACT_UNAVAILABLE;
    if (status == FRL_OK) artifact.blob = frli_blob_of(&artifact.ref);
    *out = status == FRL_OK && frl_digest_equal(&artifact.blob.digest, digest);
    return frli_is_fatal(status) ? status : FRL_OK;
}

/* Whether the destination has the body, and would keep it as long as the source does. */
static frl_status is_held(frl_job *job, bool *out, const frl_blob *label, const frl_body_custody *ours,
                          const frl_body_custody *theirs) {
    *out = FRLI_CUSTODY_IS(*ours, KEPT)
               ? FRLI_CUSTODY_IS(*theirs, KEPT)
               : !FRLI_CUSTODY_IS(*theirs, RELEASED) && !FRLI_CUSTODY_IS(*theirs, COLLECTED);
    frl_status status = *out ? frli_open_body(job, NULL, label) : FRL_OK;
    if (status != FRL_ARTIFACT_UNAVAILABLE) return status;
    *out = false;
    return FRL_OK;
}

frl_status frli_sync_blob(frli_syncer *sync, const frl_digest *digest) {
    frl_blob label;
    frl_body_custody ours;
    frl_body_custody theirs;
    frli_file file;
    bool is_raised;
    frl_status labelled = frli_load_label(frli_at_source(sync), &label, NULL, digest);
    if (labelled != FRL_OK) return labelled == FRL_ARTIFACT_UNAVAILABLE ? FRL_OK : labelled;
    FRL_REQUIRE(frli_load_custody(sync->job, &ours, NULL, digest));
    FRL_REQUIRE(merge_label(frli_at_destination(sync), &label, &is_raised, &file));
    FRL_REQUIRE(frli_load_custody(sync->job, &theirs, NULL, digest));

    bool is_kept = FRLI_CUSTODY_IS(ours, KEPT);
    bool is_released = FRLI_CUSTODY_IS(ours, RELEASED) || FRLI_CUSTODY_IS(ours, COLLECTED);
    bool is_done = is_released || (theirs.is_record && !is_kept);
    if (!is_done && file.exists) FRL_REQUIRE(is_held(sync->job, &is_done, &label, &ours, &theirs));
    if (!is_done && !is_kept && !file.exists && sync->totals->conflicts > 0) {
        /* The body of a conflicting record must not arrive as a plain blob. */
        FRL_REQUIRE(is_a_records(sync, &is_done, digest));
        if (is_done) return FRL_OK;
    }
    if (!is_done) {
        frl_status status =
            frli_sync_body(sync, &label, is_kept ? FRLI_HELD_BY_CUSTODY : FRLI_HELD_BY_DEFAULT);
        if (status != FRL_ARTIFACT_UNAVAILABLE || !frli_body_was_freed(sync->job)) return status;
    }
    return file.exists && !is_raised ? FRL_OK : frli_sync_label(sync, &label, ours.is_record);
}
