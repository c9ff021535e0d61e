#include "frl_objects.h"

/* Each lost race is another writer's success, so only a flood of writers or a faulty medium reaches this. */
enum { MOST_TRIES = 100 };

static frl_status explain(frl_job *job, const frl_storage_port *storage, frl_status status) {
    if (status != FRL_IO_ERROR && status != FRL_STORE_PATH_INVALID &&
        status != FRL_ATOMIC_PUBLISH_UNAVAILABLE)
        return status;
    frli_fail(job, status,
              status == FRL_IO_ERROR && storage->explain ? storage->explain(storage->user) : NULL);
    job->failed_storage = storage;
    return status;
}

frl_status frli_from_port(frl_job *job, frl_status status) {
    return explain(job, job->store->storage, status);
}

static frl_status from_object(const frli_object *object, frl_status status) {
    return explain(object->job, object->storage, status);
}

frl_status frli_require_writable(frl_job *job) {
    if (!job->store->is_read_only) return FRL_OK;
    frli_fail(job, FRL_ACCESS_DENIED, "the store is open only for inspection");
    job->failed_storage = job->store->storage;
    return FRL_ACCESS_DENIED;
}

frl_status frli_find(frl_job *job, frl_object_facts *facts, frl_place place) {
    const frl_storage_port *storage = job->store->storage;
    *facts = (frl_object_facts){0};
    return frli_from_port(job, storage->find(storage->user, facts, place));
}

frl_status frli_remove(frl_job *job, frl_place place) {
    const frl_storage_port *storage = job->store->storage;
    return frli_from_port(job, storage->remove(storage->user, place));
}

frl_status frli_settle(frl_job *job, const char *folder) {
    const frl_storage_port *storage = job->store->storage;
    return storage->settle ? frli_from_port(job, storage->settle(storage->user, folder)) : FRL_OK;
}

static frl_status new_object(frl_job *job, frli_object **out, const frli_path *path) {
    const frl_storage_port *storage = job->store->storage;
    frli_object *object = frli_borrow(job, sizeof *object + storage->object_size);
    *out = object;
    if (!object) return frli_no_memory(job);
    object->job = job;
    object->storage = storage;
    object->is_lock = false;
    if (path) object->path = *path;
    return FRL_OK;
}

static frl_status started(frli_object **object, frl_status status) {
    if (status == FRL_OK) return FRL_OK;
    from_object(*object, status);
    frli_give_back((*object)->job, *object);
    *object = NULL;
    return status;
}

frl_status frli_open(frl_job *job, frli_object **out, frl_object_facts *facts, const frli_path *path) {
    const frl_storage_port *storage = job->store->storage;
    FRL_REQUIRE(new_object(job, out, path));
    *facts = (frl_object_facts){0};
    return started(out, storage->open(storage->user, (*out)->state, facts, frli_place_of(&(*out)->path)));
}

frl_status frli_stage(frl_job *job, frli_object **out, const frli_path *path, const char *prefix,
                      uint64_t size) {
    const frl_storage_port *storage = job->store->storage;
    FRL_REQUIRE(new_object(job, out, path));
    frl_place place = frli_place_of(&(*out)->path);
    return started(out, storage->stage(storage->user, (*out)->state, place, prefix, size));
}

frl_status frli_scratch(frl_job *job, frli_object **out) {
    const frl_storage_port *storage = job->store->storage;
    if (!storage->scratch) return frli_fail(job, FRL_NO_SPACE, "the storage has no room for a private copy");
    FRL_REQUIRE(new_object(job, out, NULL));
    return started(out, storage->scratch(storage->user, (*out)->state));
}

frl_status frli_lock(frl_job *job, frli_object **out, const char *scope, frl_str name) {
    const frl_storage_port *storage = job->store->storage;
    *out = NULL;
    FRL_REQUIRE(frli_require_writable(job));
    if (!storage->lock || (storage->has_one_lock && job->holds_lock)) return FRL_OK;
    frl_digest key = {0};
    if (!storage->has_one_lock) FRL_REQUIRE(frli_key_of(job, &key, scope, name));
    FRL_REQUIRE(new_object(job, out, NULL));
    frli_path_in(&(*out)->path, FRLI_LOCKS, &key, ".lock");
    FRL_REQUIRE(started(out, storage->lock(storage->user, (*out)->state, frli_place_of(&(*out)->path))));
    (*out)->is_lock = job->holds_lock = true;
    return FRL_OK;
}

frl_status frli_lock_digest(frl_job *job, frli_object **out, const frl_digest *digest) {
    frl_digest_text name = frl_digest_format(digest);
    return frli_lock(job, out, "", (frl_str){name.text, name.len});
}

frl_status frli_read(void *from, void *buf, size_t cap, size_t *len, uint64_t offset) {
    frli_object *object = from;
    return from_object(object, object->storage->read(object->state, buf, cap, len, offset));
}

frl_status frli_append(void *to, const void *bytes, size_t len) {
    frli_object *object = to;
    return from_object(object, object->storage->append(object->state, bytes, len));
}

frl_status frli_confirm(frli_object *object) {
    return object->storage->confirm ? from_object(object, object->storage->confirm(object->state)) : FRL_OK;
}

frl_status frli_flush(frli_object *object) {
    return from_object(object, object->storage->flush(object->state));
}

frl_status frli_publish(frli_object *object) {
    return from_object(object, object->storage->publish(object->state));
}

frl_status frli_replace(frli_object *object, const frl_object_tag *old) {
    return from_object(object, object->storage->replace(object->state, old));
}

void frli_close(frli_object *object) {
    if (!object) return;
    object->storage->close(object->state);
    if (object->is_lock) object->job->holds_lock = false;
    frli_give_back(object->job, object);
}

bool frli_must_try(frl_job *job, frl_status *status, unsigned *tries) {
    if (++*tries > 1 && *status != FRL_OUTPUT_EXISTS) return false;
    if (*tries <= MOST_TRIES) return true;
    *status = frli_fail(job, FRL_IO_ERROR, "other writers keep changing the same file");
    job->failed_storage = job->store->storage;
    return false;
}
