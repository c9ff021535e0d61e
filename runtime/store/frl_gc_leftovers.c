/* Frees what crashed writers left. Whoever holds a writer's lock knows that the writer is gone; without locks
 * it may only be slow, and its files are spared. */
#include "frl_gc.h"

void frli_gc_count(frli_collector *gc, frl_store_part part, const char *name, uint64_t size,
                   const char *detail) {
    ++*(part == FRL_PART_BODY ? &gc->totals->bodies : &gc->totals->leftovers);
    gc->totals->bytes += size;
    if (gc->report)
        gc->report(gc->job->user, &(frl_finding){FRL_FOUND_GARBAGE, part, name, NULL, FRL_OK, detail});
}

frl_status frli_gc_free(frli_collector *gc, frl_store_part part, frl_place place, const char *detail) {
    frl_object_facts facts;
    frl_status status = frli_find(gc->job, &facts, place);
    if (status != FRL_OK) return status == FRL_ARTIFACT_UNAVAILABLE ? FRL_OK : status;
    if (!gc->is_dry_run) {
        FRL_REQUIRE(frli_remove(gc->job, place));
        if (part != FRL_PART_BODY) FRL_REQUIRE(frli_settle(gc->job, place.folder));
    }
    frli_gc_count(gc, part, place.name, facts.size, detail);
    return FRL_OK;
}

static frl_status spare(frli_collector *gc) {
    gc->totals->spared++;
    return FRL_OK;
}

frl_status frli_gc_temporary(void *user, frl_place place) {
    frli_collector *gc = user;
    frl_job *job = gc->job;
    const frl_storage_port *storage = job->store->storage;
    if (!frli_is_temporary(place.name) || !storage->reclaim) return FRL_OK;
    frli_object *lock = NULL;
    if (storage->has_one_lock && !gc->is_dry_run) FRL_REQUIRE(frli_lock(job, &lock, "", frl_str_of("")));
    frl_object_facts facts;
    frl_status status = frli_find(job, &facts, place);
    if (status == FRL_OK)
        status = frli_from_port(job, storage->reclaim(storage->user, place, gc->is_dry_run));
    frli_close(lock);
    if (status == FRL_OUTPUT_EXISTS) return spare(gc);
    if (status != FRL_OK) return frli_is_fatal(status) ? status : FRL_OK;
    frli_gc_count(gc, FRL_PART_OTHER, place.name, facts.size, "a temporary file was left behind");
    return gc->is_dry_run ? FRL_OK : frli_settle(job, place.folder);
}

static frl_status lacks_reference(frl_job *job, bool *out, const frli_file *binding) {
    frl_object_facts facts;
    frl_status status = frli_find(job, &facts, (frl_place){FRLI_REFERENCES, binding->path.name});
    *out = status == FRL_ARTIFACT_UNAVAILABLE;
    return frli_is_fatal(status) ? status : FRL_OK;
}

/* Finds the artifact ID whose lock guards a binding. Only the body states it; `id->text` is NULL if the body
 * is missing or states another. */
static frl_status find_id(frl_job *job, frl_str *id, frli_file *file, const frl_digest *key) {
    frl_storage_binding binding;
    frl_json text;
    frl_digest digest = {.algorithm = key->algorithm};
    *id = (frl_str){NULL, 0};
    frl_status status = frli_load_binding(job, &binding, &text, file);
    if (status == FRL_OK && frli_read_hash(&digest, binding.locator))
        status = frli_id_in_body(job, id, &digest);
    if (id->text && frli_check_filed_under(job, key, *id) != FRL_OK) id->text = NULL;
    return frli_is_fatal(status) ? status : FRL_OK;
}

static frl_status visit_binding(void *user, frli_file *file, const frl_digest *key) {
    frli_collector *gc = user;
    frl_job *job = gc->job;
    bool is_orphan;
    frli_progress(job, ++gc->seen, 0, "files");
    FRL_REQUIRE(lacks_reference(job, &is_orphan, file));
    if (!is_orphan) return FRL_OK;
    if (!frli_has_locks(job)) return spare(gc);
    frl_str id = frl_str_of("");
    if (!job->store->storage->has_one_lock) FRL_REQUIRE(find_id(job, &id, file, key));
    if (!id.text) return spare(gc);
    frli_object *lock = NULL;
    if (!gc->is_dry_run) FRL_REQUIRE(frli_lock_artifact(job, &lock, id));
    frl_status status = lacks_reference(job, &is_orphan, file);
    if (status == FRL_OK && is_orphan)
        status = frli_gc_free(gc, FRL_PART_BINDING, frli_place_of(&file->path), "it has no reference");
    frli_close(lock);
    return status;
}

static frl_status visit_pending(void *user, frli_file *file, const frl_digest *key) {
    frli_collector *gc = user;
    frl_job *job = gc->job;
    frl_frozen pending;
    frl_status status = frli_load_receipt(job, &pending, file);
    if (status != FRL_OK) return status == FRL_ARTIFACT_UNAVAILABLE ? FRL_OK : status;
    frli_freeze_locks locks = {NULL, NULL};
    if (!frli_has_locks(job)) {
        /* Once the candidate has a receipt, no other can be committed. */
        FRL_REQUIRE(frli_id_path(job, &file->path, FRLI_RECEIPTS, pending.receipt.candidate_id));
        status = frli_find(job, &file->facts, frli_place_of(&file->path));
        if (status != FRL_OK) return frli_is_fatal(status) ? status : spare(gc);
        frli_path_in(&file->path, FRLI_RECEIPTS, key, FRLI_PENDING);
    } else if (!gc->is_dry_run) {
        FRL_REQUIRE(frli_lock_freeze(job, &locks, pending.receipt.candidate_id));
    }
    status = frli_gc_free(gc, FRL_PART_OTHER, frli_place_of(&file->path),
                          "an unfinished freeze left this pending receipt");
    frli_unlock_freeze(&locks);
    return status;
}

frl_status frli_gc_leftovers(frli_collector *gc) {
    frl_job *job = gc->job;
    FRL_REQUIRE(
        frli_walk_folder(&(frli_walk){job, visit_binding, frli_gc_temporary, gc}, FRLI_BINDINGS, FRLI_JSON));
    FRL_REQUIRE(frli_walk_folder(&(frli_walk){job, visit_pending, frli_gc_temporary, gc}, FRLI_RECEIPTS,
                                 FRLI_PENDING));
    if (!job->store->storage->reclaim) return FRL_OK;
    frli_walk walk = {job, NULL, frli_gc_temporary, gc};
    FRL_REQUIRE(frli_walk_folder(&walk, "", FRLI_JSON));
    return frli_walk_folder(&walk, FRLI_LABELS, FRLI_JSON);
}
