#include "frl_walk.h"

typedef struct listing {
    const frli_walk *walk;
    const char *folder;
    const char *suffix; /* NULL for bodies. */
    frl_status status;  /* A visitor's, kept apart from the port's own. */
} listing;

static bool starts_with_digest(frl_digest *key, const char *name) {
    return strlen(name) >= FRLI_HEX_DIGITS && frli_read_hash(key, (frl_str){name, FRLI_HEX_DIGITS});
}

bool frli_is_named(frl_digest *key, const char *name, const char *suffix) {
    frl_digest unused;
    return starts_with_digest(key ? key : &unused, name) &&
           FRL_EQUALS(frl_str_of(name + FRLI_HEX_DIGITS), suffix);
}

bool frli_is_temporary(const char *name) {
    frl_str start = {name, FRL_LESSER(strlen(name), sizeof FRL_BODY_PREFIX - 1)};
    return FRL_EQUALS(start, FRL_BODY_PREFIX) || FRL_EQUALS(start, FRL_TEMPORARY_PREFIX);
}

static bool is_body(frli_path *path, frl_digest *key, frl_place place) {
    if (!starts_with_digest(key, place.name)) return false;
    uint32_t copy = 0;
    for (const char *c = place.name + FRLI_HEX_DIGITS; *c; c++)
        if (*c != '.') copy = copy * 10 + (uint32_t)(*c - '0');
    frli_body_path(path, key, copy);
    return FRL_EQUALS(frl_str_of(place.folder), path->folder) &&
           FRL_EQUALS(frl_str_of(place.name), path->name);
}

static void name_culprit(frl_job *job, frl_place place) {
    size_t folder_len = strlen(place.folder);
    size_t name_size = strlen(place.name) + 1;
    char *path = job->why.path ? NULL : frli_allocate(job, folder_len + 1 + name_size);
    if (!path) return;
    memcpy(path, place.folder, folder_len);
    path[folder_len] = '/';
    memcpy(path + folder_len + 1, place.name, name_size);
    job->why.path = folder_len > 0 ? path : path + 1;
}

static frl_status visit_name(void *user, const char *name) {
    listing *names = user;
    const frli_walk *walk = names->walk;
    frl_place place = {names->folder, name};
    frl_digest key = {.algorithm = walk->job->store->records.algorithm};
    frli_file file = {.exists = false};
    bool belongs =
        names->suffix ? frli_is_named(&key, name, names->suffix) : is_body(&file.path, &key, place);
    if (belongs && names->suffix) frli_path_in(&file.path, place.folder, &key, names->suffix);

    frli_mark mark = frli_mark_of(walk->job);
    if (belongs && walk->visit) names->status = walk->visit(walk->user, &file, &key);
    if (!belongs && walk->stray) names->status = walk->stray(walk->user, place);
    if (names->status == FRL_OK) {
        frli_release(walk->job, mark);
        frli_explain(walk->job, FRL_OK, NULL);
    } else if (!frli_is_fatal(names->status)) {
        name_culprit(walk->job, place);
    }
    return names->status;
}

static frl_status list(listing names, frl_visitor *visit) {
    frl_job *job = names.walk->job;
    const frl_storage_port *storage = job->store->storage;
    frl_status status = storage->list(storage->user, names.folder, visit, &names);
    FRL_REQUIRE(names.status);
    if (status == FRL_OK || status == FRL_ARTIFACT_UNAVAILABLE) return FRL_OK;
    frli_from_port(job, status);
    job->why.path = *names.folder ? frli_copy(job, frl_str_of(names.folder)) : NULL;
    return status;
}

frl_status frli_walk_folder(const frli_walk *walk, const char *folder, const char *suffix) {
    return list((listing){walk, folder, suffix, FRL_OK}, visit_name);
}

static frl_status visit_shard(void *user, const char *name) {
    listing *shards = user;
    char digits[FRLI_HEX_DIGITS];
    frl_digest first = {.algorithm = shards->walk->job->store->records.algorithm};
    if (strlen(name) != 2) return visit_name(user, name);
    memcpy(memset(digits, '0', sizeof digits), name, 2);
    if (!frli_read_hash(&first, (frl_str){digits, sizeof digits})) return visit_name(user, name);
    frli_path path;
    frli_body_path(&path, &first, 0);
    shards->status = frli_walk_folder(shards->walk, path.folder, NULL);
    return shards->status;
}

frl_status frli_walk_bodies(const frli_walk *walk) {
    const char *folder = frl_algorithm_name(walk->job->store->records.algorithm);
    return list((listing){walk, folder, NULL, FRL_OK}, visit_shard);
}
