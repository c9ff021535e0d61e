/* Copies one store into another through the steps that put and freeze take, so that the destination is whole
 * at every instant. The source is only read. */
#include "frl_sync.h"

/* A reference or a receipt that is being copied. */
typedef struct parcel {
    frli_syncer *sync;
    const char *name; /* Its file's name, which the other files of that ID have too. */
    frl_artifact artifact;
    frl_frozen frozen;
} parcel;

static frl_status conflict(frl_job *job, const char *cause) {
    return frli_fail(job, FRL_IMMUTABLE_ID_CONFLICT, cause);
}

/* Reports a fault of one file, and goes on unless the medium or the memory has failed. */
static frl_status conclude(frli_syncer *sync, frl_finding finding) {
    frl_job *job = frli_at_source(sync);
    frli_progress(job, ++sync->seen, 0, "files");
    if (finding.damage == FRL_OK || frli_is_fatal(finding.damage) || job->failed_storage)
        return finding.damage;
    bool is_conflict = finding.damage == FRL_IMMUTABLE_ID_CONFLICT;
    ++*(is_conflict ? &sync->totals->conflicts : &sync->totals->damaged);
    finding.kind = is_conflict ? FRL_FOUND_CONFLICT : FRL_FOUND_DAMAGE;
    finding.detail = job->why.cause ? job->why.cause : frl_status_meaning(finding.damage);
    if (sync->report) sync->report(job->user, &finding);
    return FRL_OK;
}

static void path_of(frli_path *out, const parcel *p, const char *folder) {
    memcpy(out->folder, folder, strlen(folder) + 1);
    memcpy(out->name, p->name, strlen(p->name) + 1);
}

/* A source of an earlier release may give a candidate's ID to two records. Its copy may then do so too. */
static frl_status excuse_if_mirrored(const parcel *p, frl_status status, const char *other_folder) {
    if (status != FRL_IMMUTABLE_ID_CONFLICT) return status;
    frl_refusal why = p->sync->job->why;
    frli_file file;
    frl_json ours;
    frl_json theirs;
    path_of(&file.path, p, other_folder);
    bool is_mirrored =
        frli_load(frli_at_source(p->sync), &ours, &file, FRLI_LONGEST_RECORD) == FRL_OK &&
        frli_load(frli_at_destination(p->sync), &theirs, &file, FRLI_LONGEST_RECORD) == FRL_OK &&
        frl_same_text(ours.text, ours.len, theirs.text, theirs.len);
    return is_mirrored ? FRL_OK : conflict(frli_at_destination(p->sync), why.cause);
}

/* References. */

static frl_status write_body(void *user) {
    const parcel *p = user;
    frl_blob blob = frli_blob_of(&p->artifact.ref);
    frl_status status = FRLI_IS(p->artifact.ref, TOMBSTONED)
                            ? FRL_ARTIFACT_UNAVAILABLE
                            : frli_sync_body(p->sync, &blob, FRLI_HELD_BY_RECORD);
    if (status != FRL_ARTIFACT_UNAVAILABLE || FRLI_IS(p->artifact.ref, AVAILABLE)) return status;
    /* If the source has no label, `blob` keeps the reference's classification. */
    status = frli_load_label(frli_at_source(p->sync), &blob, NULL, &blob.digest);
    if (status != FRL_OK && status != FRL_ARTIFACT_UNAVAILABLE) return status;
    return frli_sync_label(p->sync, &blob, true);
}

static frl_status add_reference(parcel *p) {
    const frl_artifact_ref *ref = &p->artifact.ref;
    frl_json binding;
    FRL_REQUIRE(frli_check_binding(frli_at_source(p->sync), &binding, ref));
    if (frli_is_candidate(ref) && FRLI_IS(*ref, AVAILABLE)) {
        frl_blob blob = frli_blob_of(ref);
        FRL_REQUIRE(frli_load_body(p->sync->job, &p->artifact.body, &blob));
        frl_status status =
            frli_claim_for_put(frli_at_destination(p->sync), ref->artifact_id, p->artifact.body);
        FRL_REQUIRE(excuse_if_mirrored(p, status, FRLI_RECEIPTS));
    }
    frl_job *job = frli_at_destination(p->sync);
    frl_storage_binding standing;
    bool is_bound;
    FRL_REQUIRE(frli_find_standing_binding(job, &is_bound, &standing, ref->artifact_id));
    if (is_bound && !frli_binding_agrees(&standing, ref))
        return conflict(job, "an unfinished put holds the ID at the destination");
    FRL_REQUIRE(
        frli_commit_reference(job, &p->artifact, is_bound ? (frl_json){NULL, 0} : binding, write_body, p));
    p->sync->totals->references++;
    return FRL_OK;
}

static frl_status add_unless_there(parcel *p) {
    frl_job *job = frli_at_destination(p->sync);
    frl_object_facts facts;
    frli_object *lock;
    FRL_REQUIRE(frli_lock_artifact(job, &lock, p->artifact.ref.artifact_id));
    frl_status status = frli_find(job, &facts, (frl_place){FRLI_REFERENCES, p->name});
    if (status == FRL_OK) status = FRL_OUTPUT_EXISTS;
    if (status == FRL_ARTIFACT_UNAVAILABLE) status = add_reference(p);
    frli_close(lock);
    return status;
}

/* This mends a destination from which a damaged binding was moved away. */
static frl_status restore_binding(const parcel *p) {
    frli_file file = {.exists = false};
    path_of(&file.path, p, FRLI_BINDINGS);
    frl_status status = frli_find(frli_at_destination(p->sync), &file.facts, frli_place_of(&file.path));
    if (status != FRL_ARTIFACT_UNAVAILABLE) return status;
    frl_json binding;
    frli_object *lock;
    FRL_REQUIRE(frli_check_binding(frli_at_source(p->sync), &binding, &p->artifact.ref));
    FRL_REQUIRE(frli_lock_artifact(frli_at_destination(p->sync), &lock, p->artifact.ref.artifact_id));
    status = frli_save(p->sync->job, &file, binding);
    frli_close(lock);
    return status;
}

static frl_status try_reference(parcel *p) {
    const frl_artifact_ref *ours = &p->artifact.ref;
    frl_job *job = frli_at_destination(p->sync);
    frl_artifact theirs;
    frli_file file;
    path_of(&file.path, p, FRLI_REFERENCES);
    frl_status status = frli_load_reference(job, &theirs, &file);
    if (status == FRL_ARTIFACT_UNAVAILABLE) return add_unless_there(p);
    if (status != FRL_OK)
        return frli_is_fatal(status) ? status
                                     : frli_fail(job, status, "the destination's reference is damaged");
    bool is_same = frl_same_text(theirs.ref_json.text, theirs.ref_json.len, p->artifact.ref_json.text,
                                 p->artifact.ref_json.len);
    if (!is_same) FRL_REQUIRE(frli_same_artifact(job, &is_same, ours, &theirs.ref));
    if (!is_same) return conflict(job, "the destination has other bytes or metadata under this ID");
    if (frl_str_equal(ours->id, theirs.ref.id)) FRL_REQUIRE(restore_binding(p));
    if (!FRLI_IS(*ours, TOMBSTONED) || FRLI_IS(theirs.ref, TOMBSTONED)) return FRL_OK;
    bool is_new;
    FRL_REQUIRE(frli_tombstone(job, &is_new, ours->artifact_id));
    p->sync->totals->tombstones += is_new;
    return FRL_OK;
}

static frl_status copy_reference(parcel *p, frli_file *file, const frl_digest *key) {
    frl_job *job = frli_at_source(p->sync);
    FRL_REQUIRE(frli_load_reference(job, &p->artifact, file));
    FRL_REQUIRE(frli_check_filed_under(job, key, p->artifact.ref.artifact_id));
    frl_status status = FRL_OK;
    for (unsigned tries = 0; frli_must_try(job, &status, &tries);) status = try_reference(p);
    return status;
}

static frl_status visit_reference(void *user, frli_file *file, const frl_digest *key) {
    parcel p = {.sync = user, .name = file->path.name};
    frl_status status = copy_reference(&p, file, key);
    /* It may have been tombstoned and collected meanwhile. */
    if (status == FRL_ARTIFACT_UNAVAILABLE) status = copy_reference(&p, file, key);
    return conclude(p.sync, (frl_finding){.part = FRL_PART_REFERENCE,
                                          .name = p.name,
                                          .id = p.artifact.ref.artifact_id.text,
                                          .damage = status});
}

/* Receipts. */

static frl_status write_files(void *user) {
    const parcel *p = user;
    const frl_freeze_receipt *receipt = &p->frozen.receipt;
    for (size_t done = 0; done < receipt->entries.count; done += FRLI_LARGEST_BATCH) {
        size_t count = FRL_LESSER(receipt->entries.count - done, FRLI_LARGEST_BATCH);
        p->sync->seen += count;
        frli_progress(p->sync->job, p->sync->seen, 0, "files");
        FRL_REQUIRE(frli_sync_files(p->sync, receipt->entries.items + done, count));
    }
    return FRL_OK;
}

static frl_status add_receipt(parcel *p) {
    frl_job *job = frli_at_destination(p->sync);
    const frl_freeze_receipt *receipt = &p->frozen.receipt;
    frl_object_facts facts;
    frl_status status = frli_find(job, &facts, (frl_place){FRLI_RECEIPTS, p->name});
    if (status != FRL_ARTIFACT_UNAVAILABLE) return status == FRL_OK ? FRL_OUTPUT_EXISTS : status;
    status = frli_validate_receipt(job, p->frozen.json);
    if (!frl_is_quarantined(status)) FRL_REQUIRE(status); /* A device's registry may lack the kind. */
    status = frli_claim_for_freeze(job, receipt->candidate_id, receipt->candidate_record_digest);
    /* A candidate may be frozen first and tombstoned later. */
    if (status != FRL_ARTIFACT_UNAVAILABLE) FRL_REQUIRE(excuse_if_mirrored(p, status, FRLI_REFERENCES));
    FRL_REQUIRE(frli_commit_receipt(job, &p->frozen, write_files, p));
    p->sync->totals->receipts++;
    return FRL_OK;
}

static frl_status try_receipt(parcel *p) {
    frl_job *job = frli_at_destination(p->sync);
    frl_frozen theirs;
    frl_status status = frli_load_receipt_of(job, &theirs, p->frozen.receipt.candidate_id);
    if (status == FRL_OK) {
        const char *difference = frli_receipts_differ(&p->frozen.receipt, &theirs.receipt);
        return difference ? conflict(job, difference) : FRL_OK;
    }
    if (status != FRL_ARTIFACT_UNAVAILABLE)
        return frli_is_fatal(status) ? status
                                     : frli_fail(job, status, "the destination's receipt is damaged");
    frli_freeze_locks locks;
    FRL_REQUIRE(frli_lock_freeze(job, &locks, p->frozen.receipt.candidate_id));
    status = add_receipt(p);
    frli_unlock_freeze(&locks);
    return status;
}

static frl_status visit_receipt(void *user, frli_file *file, const frl_digest *key) {
    parcel p = {.sync = user, .name = file->path.name};
    frl_job *job = p.sync->job;
    frl_status status = frli_load_receipt(job, &p.frozen, file);
    if (status == FRL_OK) status = frli_check_filed_under(job, key, p.frozen.receipt.candidate_id);
    if (status == FRL_OK)
        for (unsigned tries = 0; frli_must_try(job, &status, &tries);) status = try_receipt(&p);
    return conclude(p.sync, (frl_finding){.part = FRL_PART_RECEIPT,
                                          .name = p.name,
                                          .id = p.frozen.receipt.candidate_id.text,
                                          .damage = status});
}

/* Blobs. A file system's listing may miss a label that is being replaced, but never a body. So on a file
 * system, a label that has a body is copied when that body is visited. */

static frl_status copy_blob(frli_syncer *sync, const frl_digest *key) {
    frl_status status = frli_sync_blob(sync, key);
    /* The body may have been freed while it was read. */
    if (status == FRL_ARTIFACT_UNAVAILABLE) status = frli_sync_blob(sync, key);
    frli_path label;
    frli_path_in(&label, FRLI_LABELS, key, FRLI_JSON);
    return conclude(sync, (frl_finding){.part = FRL_PART_LABEL, .name = label.name, .damage = status});
}

static frl_status visit_body(void *user, frli_file *file, const frl_digest *key) {
    (void)file;
    return copy_blob(user, key);
}

/* Whether the visit of its body has copied this label. A body with a custody file does not count, since it
 * may have been stored again after the bodies were listed. */
static bool was_left_to_body(frl_job *job, frli_file *file, const frl_digest *key) {
    if (!frli_has_locks(job)) return false;
    frli_body_path(&file->path, key, 0);
    if (frli_find(job, &file->facts, frli_place_of(&file->path)) != FRL_OK) return false;
    frli_path_in(&file->path, FRLI_CUSTODY, key, FRLI_JSON);
    return frli_find(job, &file->facts, frli_place_of(&file->path)) == FRL_ARTIFACT_UNAVAILABLE;
}

static frl_status visit_label(void *user, frli_file *file, const frl_digest *key) {
    frli_syncer *sync = user;
    return was_left_to_body(sync->job, file, key) ? FRL_OK : copy_blob(sync, key);
}

static frl_status copy_all(frli_syncer *sync) {
    frl_job *job = frli_at_destination(sync);
    FRL_REQUIRE(frli_require_writable(job));
    if (sync->source->records.algorithm != sync->destination->records.algorithm)
        return frli_fail(job, FRL_STORE_PATH_INVALID, "the two stores have different algorithms");
    frli_at_source(sync);
    FRL_REQUIRE(frli_walk_folder(&(frli_walk){job, visit_reference, NULL, sync}, FRLI_REFERENCES, FRLI_JSON));
    FRL_REQUIRE(frli_walk_folder(&(frli_walk){job, visit_receipt, NULL, sync}, FRLI_RECEIPTS, FRLI_JSON));
    if (frli_has_locks(job)) FRL_REQUIRE(frli_walk_bodies(&(frli_walk){job, visit_body, NULL, sync}));
    FRL_REQUIRE(frli_walk_folder(&(frli_walk){job, visit_label, NULL, sync}, FRLI_LABELS, FRLI_JSON));
    /* A file that needed no copying may come from a writer who died before settling its folder. */
    static const char *const folders[] = {FRLI_LABELS, FRLI_CUSTODY, FRLI_BINDINGS, FRLI_REFERENCES,
                                          FRLI_RECEIPTS};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
        FRL_REQUIRE(frli_settle(frli_at_destination(sync), folders[i]));
    return FRL_OK;
}

frl_status frl_store_sync(frl_job *job, frl_sync_totals *out, frl_reporter *report, frl_store *destination) {
    *out = (frl_sync_totals){0};
    frli_syncer sync = {
        .job = job, .source = job->store, .destination = destination, .totals = out, .report = report};
    frl_status status = copy_all(&sync);
    frli_at_source(&sync);
    FRL_REQUIRE(status);
    if (out->damaged > 0) return frli_fail(job, FRL_STORE_CORRUPT, "what is damaged was not copied");
    return out->conflicts > 0 ? conflict(job, "the two stores give an ID to different records") : FRL_OK;
}
