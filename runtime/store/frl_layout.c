#include "frl_layout.h"

#include "../records/frl_hex.h"

#include <stdio.h>

static frl_path path_in(const char *folder, const frl_digest *digest, const char *suffix) {
    frl_path path;
    memcpy(path.folder, folder, strlen(folder) + 1);
    frl_hex_write(path.name, digest->hash, sizeof digest->hash);
    memcpy(path.name + FRL_HEX_DIGITS, suffix, strlen(suffix) + 1);
    return path;
}

frl_path frl_body_path(const frl_digest *digest) {
    frl_path path = path_in("", digest, "");
    snprintf(path.folder, sizeof path.folder, "%s/%02x", frl_algorithm_name(digest->algorithm),
             digest->hash[0]);
    return path;
}

frl_path frl_label_path(const frl_digest *digest) {
    return path_in(FRL_LABELS, digest, ".json");
}

frl_locator frl_locator_of(const frl_digest *digest) {
    frl_path path = frl_body_path(digest);
    frl_locator locator;
    snprintf(locator.text, sizeof locator.text, "%.14s/%.64s", path.folder, path.name);
    return locator;
}

static frl_status key_of(const frl_store *store, frl_digest *out, const char *scope, frl_str name) {
    frl_hasher hasher;
    frl_hasher_begin(&hasher, store->records.ports, store->records.algorithm);
    frl_hasher_update(&hasher, scope, strlen(scope));
    frl_hasher_update(&hasher, name.text, name.len);
    return frl_hasher_finish(&hasher, out);
}

frl_status frl_keyed_path(frl_job *job, frl_path *out, const char *folder, frl_str id) {
    frl_digest key;
    FRL_REQUIRE(key_of(job->store, &key, "", id));
    *out = path_in(folder, &key, ".json");
    return FRL_OK;
}

/* Note [folders that exist]. That a folder exists does not mean that it survives power loss: whoever made it
 * may have died before flushing its parent. So each handle flushes the parents once, before it first writes.
 */
static frl_status settle_fixed_folders(frl_store *store) {
    if (atomic_load(&store->is_settled)) return FRL_OK;
    const frl_storage_port *storage = store->storage;
    FRL_REQUIRE(storage->settle(storage->user, ""));
    FRL_REQUIRE(storage->settle(storage->user, FRL_RECORDS));
    atomic_store(&store->is_settled, true);
    return FRL_OK;
}

/* See note [folders that exist]. */
frl_status frl_prepare_shard(frl_job *job, const frl_digest *digest) {
    atomic_bool *is_settled = &job->store->is_shard_settled[digest->hash[0]];
    if (atomic_load(is_settled)) return FRL_OK;
    const frl_storage_port *storage = job->store->storage;
    frl_path path = frl_body_path(digest);
    FRL_REQUIRE(storage->prepare(storage->user, path.folder, false));
    FRL_REQUIRE(storage->settle(storage->user, frl_algorithm_name(digest->algorithm)));
    atomic_store(is_settled, true);
    return FRL_OK;
}

frl_status frl_lock(frl_job *job, void **lock, const char *scope, frl_str name) {
    frl_store *store = job->store;
    if (store->is_read_only)
        return frl_job_fail(job, FRL_ACCESS_DENIED, "the store is open only for inspection");
    FRL_REQUIRE(settle_fixed_folders(store));
    frl_digest key;
    FRL_REQUIRE(key_of(store, &key, scope, name));
    frl_path path = path_in(FRL_LOCKS, &key, ".lock");
    return store->storage->lock(store->storage->user, lock, frl_place_of(&path));
}

static frl_status read_text(frl_job *job, frl_json *out, void *object, size_t size) {
    char *text = frl_job_allocate(job, size);
    if (!text) return FRL_INTERNAL_ERROR;
    size_t done = 0;
    for (size_t len = 1; len > 0 && done < size; done += len)
        FRL_REQUIRE(job->store->storage->read(object, text + done, size - done, &len, done));
    *out = (frl_json){text, done - (done > 0 && text[done - 1] == '\n')};
    return FRL_OK;
}

frl_status frl_load_text(frl_job *job, frl_json *out, frl_place place, size_t limit) {
    const frl_storage_port *storage = job->store->storage;
    void *object;
    frl_object_facts facts;
    FRL_REQUIRE(storage->open(storage->user, &object, &facts, place));
    frl_status status = facts.size > limit
                            ? frl_job_fail(job, FRL_STORE_CORRUPT, "a stored file is too large")
                            : read_text(job, out, object, (size_t)facts.size);
    storage->close(object);
    return status;
}

frl_status frl_load_record(frl_job *job, void *out, frl_json *text, frl_place place, const char *kind) {
    const frl_records *own = &job->store->own;
    FRL_REQUIRE(frl_load_text(job, text, place, (size_t)own->max_size + 1));
    frl_status status = frl_job_parse(job, out, own, kind, *text);
    switch (status) {
    case FRL_OK: return FRL_OK;
    case FRL_INVALID_JSON:
    case FRL_DUPLICATE_KEY:
    case FRL_UNSAFE_NUMBER:
    case FRL_INVALID_UNICODE:
    case FRL_LIMIT_EXCEEDED:
    case FRL_SCHEMA_VALIDATION:
    case FRL_MISSING_DISCRIMINATOR:
    case FRL_DISCRIMINATOR_MISMATCH:
        return frl_job_fail(job, FRL_STORE_CORRUPT, "a stored record is malformed");
    default: return frl_job_fail(job, status, "a stored record does not validate");
    }
}

frl_status frl_save(frl_job *job, frl_place place, frl_json text, frl_status (*commit)(void *object)) {
    char *line = frl_job_copy(job, (frl_str){text.text, text.len});
    if (!line) return FRL_INTERNAL_ERROR;
    line[text.len] = '\n';
    const frl_storage_port *storage = job->store->storage;
    void *object;
    FRL_REQUIRE(storage->stage(storage->user, &object, place, FRL_TEMPORARY_PREFIX));
    frl_status status = storage->append(object, line, text.len + 1);
    if (status == FRL_OK) status = storage->flush(object);
    if (status == FRL_OK) status = commit(object);
    storage->close(object);
    return status;
}

frl_status frl_mint(frl_job *job, frl_str *out, const char *prefix) {
    size_t size = FRL_ID_SIZE(strlen(prefix));
    char *id = frl_job_allocate(job, size);
    if (!id) return FRL_INTERNAL_ERROR;
    *out = (frl_str){id, size - 1};
    return frl_id_new(&job->store->ids, id, size, prefix);
}

frl_status frl_stamp(frl_job *job, frl_str *out, const char *stated) {
    frl_time time;
    char now[FRL_TIME_SIZE];
    if (!stated) {
        FRL_REQUIRE(frl_time_now(&time, job->store->records.ports));
        FRL_REQUIRE(frl_time_format(now, time));
    }
    frl_str text = frl_str_of(stated ? stated : now);
    if (frl_time_parse(&time, text) != FRL_OK || text.text[text.len - 1] != 'Z')
        return frl_job_fail(job, FRL_INVALID_TIME, "a time must look like 2026-01-31T12:00:00Z");
    *out = (frl_str){frl_job_copy(job, text), text.len};
    return out->text ? FRL_OK : FRL_INTERNAL_ERROR;
}
