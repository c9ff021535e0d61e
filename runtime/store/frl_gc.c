/* Frees the bodies that nothing needs. The steps are those of note [gc beside writers]. */
#include "frl_gc.h"

enum { UNLABELLED = 0 }; /* In place of a suspect's revision. */

static frl_status unless_gone(frl_status status) {
    return status == FRL_ARTIFACT_UNAVAILABLE ? FRL_OK : status;
}

/* Step 2: which of the suspects are needed? */

static frl_status ask_binding(void *user, frli_file *file, const frl_digest *key) {
    frli_collector *gc = user;
    frl_storage_binding binding;
    frl_json text;
    frli_progress(gc->job, ++gc->seen, 0, "files");
    frl_status status = frli_load_binding(gc->job, &binding, &text, file);
    /* No running writer has a damaged binding. If it has a reference, that protects the body. */
    if (status != FRL_OK) return frli_is_fatal(status) ? status : FRL_OK;
    frli_suspect *suspect = frli_suspects_find(&gc->suspects, binding.locator);
    if (!suspect) return FRL_OK;
    frli_path_in(&file->path, FRLI_REFERENCES, key, FRLI_JSON);
    status = frli_find(gc->job, &file->facts, frli_place_of(&file->path));
    if (status == FRL_ARTIFACT_UNAVAILABLE) suspect->is_named = true;
    return frli_is_fatal(status) ? status : FRL_OK;
}

static frl_status ask_reference(void *user, frli_file *file, const frl_digest *key) {
    (void)key;
    frli_collector *gc = user;
    frl_artifact artifact;
    frli_progress(gc->job, ++gc->seen, 0, "files");
    FRL_REQUIRE(frli_load_reference(gc->job, &artifact, file));
    if (!FRLI_IS(artifact.ref, TOMBSTONED)) frli_suspects_name(&gc->suspects, artifact.ref.digest);
    return FRL_OK;
}

static frl_status ask_receipt(void *user, frli_file *file, const frl_digest *key) {
    (void)key;
    frli_collector *gc = user;
    frl_frozen frozen;
    frli_progress(gc->job, ++gc->seen, 0, "files");
    frl_status status = frli_load_receipt(gc->job, &frozen, file);
    for (size_t i = 0; status == FRL_OK && i < frozen.receipt.entries.count; i++)
        frli_suspects_name(&gc->suspects, frozen.receipt.entries.items[i].digest);
    return unless_gone(status);
}

/* Unfinished writes come first, so that one which commits meanwhile is seen in one form or the other. */
static frl_status ask_records(frli_collector *gc) {
    frl_job *job = gc->job;
    frli_walk receipts = {job, ask_receipt, NULL, gc};
    frli_suspects_sort(&gc->suspects);
    /* Under locks, a real run has freed abandoned bindings and pending receipts by now. A dry run has not, so
     * it ignores them. */
    if (!gc->is_dry_run || !frli_has_locks(job)) {
        FRL_REQUIRE(frli_walk_folder(&(frli_walk){job, ask_binding, NULL, gc}, FRLI_BINDINGS, FRLI_JSON));
        FRL_REQUIRE(frli_walk_folder(&receipts, FRLI_RECEIPTS, FRLI_PENDING));
    }
    FRL_REQUIRE(frli_walk_folder(&(frli_walk){job, ask_reference, NULL, gc}, FRLI_REFERENCES, FRLI_JSON));
    return frli_walk_folder(&receipts, FRLI_RECEIPTS, FRLI_JSON);
}

/* Steps 3 and 4. */

static void settle_later(frli_collector *gc, const frl_digest *digest) {
    gc->unsettled_shards[digest->hash[0] / 8] |= (uint8_t)(1U << digest->hash[0] % 8);
}

static frl_status settle_shards(const frli_collector *gc) {
    for (unsigned shard = 0; shard <= UINT8_MAX && !gc->is_dry_run; shard++) {
        if (!(gc->unsettled_shards[shard / 8] >> shard % 8 & 1)) continue;
        frli_path path;
        frli_body_path(&path, &(frl_digest){gc->job->store->records.algorithm, {(uint8_t)shard}}, 0);
        FRL_REQUIRE(frli_settle(gc->job, path.folder));
    }
    return FRL_OK;
}

static frl_status free_copies(frli_collector *gc, const frl_digest *digest, uint32_t last,
                              const char *detail) {
    settle_later(gc, digest);
    for (uint64_t copy = 0; copy <= last; copy++) {
        frli_path path;
        frli_body_path(&path, digest, (uint32_t)copy);
        FRL_REQUIRE(frli_gc_free(gc, FRL_PART_BODY, frli_place_of(&path), detail));
    }
    return FRL_OK;
}

static frl_status condemn(frli_collector *gc, frli_suspect *suspect) {
    frl_body_custody custody;
    frli_file file;
    FRL_REQUIRE(frli_load_custody(gc->job, &custody, &file, &suspect->digest));
    if (custody.revision != suspect->revision || !FRLI_CUSTODY_IS(custody, RELEASED)) return FRL_OK;
    custody.state = FRL_BODY_CUSTODY_STATE_COLLECTED;
    suspect->revision++;
    frl_status status = frli_save_custody(gc->job, &file, &custody);
    /* After a lost race, step 4 finds the winner's revision. */
    return status == FRL_OUTPUT_EXISTS ? FRL_OK : status;
}

static frl_status free_body(frli_collector *gc, frli_suspect *suspect) {
    frl_job *job = gc->job;
    frl_body_custody custody;
    frli_file file;
    if (suspect->revision == UNLABELLED) {
        frli_path_in(&file.path, FRLI_LABELS, &suspect->digest, FRLI_JSON);
        frl_status status = frli_find(job, &file.facts, frli_place_of(&file.path));
        if (status == FRL_ARTIFACT_UNAVAILABLE)
            return free_copies(gc, &suspect->digest, 0, "it has no label");
        return frli_is_fatal(status) ? status : FRL_OK;
    }
    FRL_REQUIRE(frli_load_custody(job, &custody, &file, &suspect->digest));
    bool is_condemned = custody.revision == suspect->revision && FRLI_CUSTODY_IS(custody, COLLECTED);
    return is_condemned || gc->is_dry_run
               ? free_copies(gc, &suspect->digest, custody.copy, "nothing needs it")
               : FRL_OK;
}

static frl_status for_each_unneeded(frli_collector *gc,
                                    frl_status (*step)(frli_collector *gc, frli_suspect *suspect)) {
    for (size_t i = 0; i < gc->suspects.count; i++) {
        frli_suspect *suspect = &gc->suspects.items[i];
        frli_object *lock = NULL;
        if (suspect->is_named) continue;
        frli_progress(gc->job, ++gc->seen, 0, "files");
        if (!gc->is_dry_run) FRL_REQUIRE(frli_lock_digest(gc->job, &lock, &suspect->digest));
        frl_status status = step(gc, suspect);
        frli_close(lock);
        FRL_REQUIRE(status);
    }
    return FRL_OK;
}

/* Each step must survive power loss before the next is taken, and so must the tombstones that were seen. */
static frl_status judge_suspects(frli_collector *gc) {
    if (gc->suspects.count == 0) return FRL_OK;
    FRL_REQUIRE(ask_records(gc));
    if (!gc->is_dry_run) {
        FRL_REQUIRE(frli_settle(gc->job, FRLI_REFERENCES));
        FRL_REQUIRE(for_each_unneeded(gc, condemn));
        FRL_REQUIRE(frli_settle(gc->job, FRLI_CUSTODY));
    }
    FRL_REQUIRE(for_each_unneeded(gc, free_body));
    gc->suspects.count = 0;
    return FRL_OK;
}

static frl_status suspect(frli_collector *gc, const frl_digest *digest, uint32_t revision) {
    return frli_suspects_add(&gc->suspects, digest, revision) ? FRL_OK : judge_suspects(gc);
}

/* Step 1: finding suspects. */

static frl_status has_body(frl_job *job, bool *out, const frl_digest *digest, uint32_t last) {
    frl_status status = FRL_ARTIFACT_UNAVAILABLE;
    for (uint64_t copy = 0; copy <= last && status == FRL_ARTIFACT_UNAVAILABLE; copy++) {
        frli_path path;
        frl_object_facts facts;
        frli_body_path(&path, digest, (uint32_t)copy);
        status = frli_find(job, &facts, frli_place_of(&path));
    }
    *out = status == FRL_OK;
    return unless_gone(status);
}

/* Whether nothing has claimed or released the body yet, so that a tombstone may release it. */
static frl_status is_undecided(frl_job *job, bool *out, frl_body_custody *custody, frli_file *file,
                               const frl_digest *digest) {
    FRL_REQUIRE(frli_load_custody(job, custody, file, digest));
    *out = custody->revision == 0;
    return FRLI_CUSTODY_IS(*custody, OMITTED) ? has_body(job, out, digest, custody->copy) : FRL_OK;
}

static frl_status release_locked(frl_job *job, const frl_digest *digest) {
    frl_body_custody custody;
    frli_file file;
    bool is_open;
    FRL_REQUIRE(is_undecided(job, &is_open, &custody, &file, digest));
    if (!is_open) return FRL_OK;
    custody.state = FRL_BODY_CUSTODY_STATE_RELEASED;
    custody.is_record = true;
    frl_status status = frli_save_custody(job, &file, &custody);
    return status == FRL_OUTPUT_EXISTS ? FRL_OK : status;
}

static frl_status release_if_tombstoned(void *user, frli_file *file, const frl_digest *key) {
    frli_collector *gc = user;
    frl_job *job = gc->job;
    frl_artifact artifact;
    frli_progress(job, ++gc->seen, 0, "files");
    FRL_REQUIRE(frli_load_reference(job, &artifact, file));
    frl_blob blob = frli_blob_of(&artifact.ref);
    if (!FRLI_IS(artifact.ref, TOMBSTONED) || blob.digest.algorithm != key->algorithm) return FRL_OK;
    frl_body_custody custody;
    bool is_open;
    FRL_REQUIRE(is_undecided(job, &is_open, &custody, NULL, &blob.digest));
    if (!is_open) return FRL_OK;
    /* A tombstone is acted on only if it agrees with its binding. */
    FRL_REQUIRE(frli_check_binding(job, NULL, &artifact.ref));
    if (gc->is_dry_run) return suspect(gc, &blob.digest, 1);
    frli_object *lock;
    FRL_REQUIRE(frli_lock_digest(job, &lock, &blob.digest));
    frl_status status = release_locked(job, &blob.digest);
    frli_close(lock);
    return status;
}

static frl_status visit_custody(void *user, frli_file *file, const frl_digest *key) {
    frli_collector *gc = user;
    frl_body_custody custody;
    frli_progress(gc->job, ++gc->seen, 0, "files");
    FRL_REQUIRE(frli_load_custody(gc->job, &custody, file, key));
    bool is_suspect = FRLI_CUSTODY_IS(custody, RELEASED);
    if (FRLI_CUSTODY_IS(custody, COLLECTED)) {
        /* An earlier gc may have died before it removed the body, or before it settled the folder. */
        FRL_REQUIRE(has_body(gc->job, &is_suspect, key, custody.copy));
        settle_later(gc, key);
    }
    return is_suspect ? suspect(gc, key, custody.revision) : FRL_OK;
}

static frl_status visit_body(void *user, frli_file *file, const frl_digest *key) {
    frli_collector *gc = user;
    frli_progress(gc->job, ++gc->seen, 0, "files");
    frli_path_in(&file->path, FRLI_LABELS, key, FRLI_JSON);
    frl_status status = frli_find(gc->job, &file->facts, frli_place_of(&file->path));
    if (status != FRL_ARTIFACT_UNAVAILABLE) return frli_is_fatal(status) ? status : FRL_OK;
    if (frli_has_locks(gc->job)) return suspect(gc, key, UNLABELLED);
    gc->totals->spared++;
    return FRL_OK;
}

static frl_status collect_all(frli_collector *gc) {
    frl_job *job = gc->job;
    FRL_REQUIRE(frli_gc_leftovers(gc));
    FRL_REQUIRE(frli_walk_folder(&(frli_walk){job, release_if_tombstoned, frli_gc_temporary, gc},
                                 FRLI_REFERENCES, FRLI_JSON));
    FRL_REQUIRE(
        frli_walk_folder(&(frli_walk){job, visit_custody, frli_gc_temporary, gc}, FRLI_CUSTODY, FRLI_JSON));
    FRL_REQUIRE(frli_walk_bodies(&(frli_walk){job, visit_body, frli_gc_temporary, gc}));
    FRL_REQUIRE(judge_suspects(gc));
    return settle_shards(gc);
}

frl_status frl_store_gc(frl_job *job, frl_gc_totals *out, frl_reporter *report, bool is_dry_run) {
    *out = (frl_gc_totals){0};
    if (!is_dry_run) FRL_REQUIRE(frli_require_writable(job));
    frli_collector gc = {.job = job, .totals = out, .report = report, .is_dry_run = is_dry_run};
    FRL_REQUIRE(frli_suspects_begin(job, &gc.suspects));
    frl_status status = collect_all(&gc);
    frli_give_back(job, gc.suspects.items);
    return status;
}
