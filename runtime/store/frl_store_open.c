/* Recognises a store by its marker, or makes one. */
#include "frl_layout.h"

#include "frl_json.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_MARKER = 4096, LONGEST_OWN_RECORD = 64 << 20 };

static const frl_place marker = {"", FRL_MARKER};

static frl_status read_marker(frl_job *job, frl_algorithm *out) {
    frl_json text;
    frl_context cx;
    FRL_REQUIRE(frl_load_text(job, &text, marker, LONGEST_MARKER));
    FRL_REQUIRE(frl_job_context(job, &cx, FRL_JSON_OPEN_MEMORY(text.len)));
    const frl_node *root;
    uint64_t version = 0;
    if (frl_json_open(&cx, &root, text) == FRL_OK)
        frl_node_uint64(&version, frl_node_member(root, "format_version"));
    if (version > FRL_STORE_FORMAT)
        return frl_job_fail(job, FRL_UNSUPPORTED_MAJOR, "the store has a later format; use a later ferrule");
    char name[sizeof "blake2b-256"];
    size_t len;
    if (version == 0 || frl_node_count(root) != 2 ||
        !frl_node_string(name, sizeof name, &len, frl_node_member(root, "algorithm")) ||
        frl_algorithm_parse(out, (frl_str){name, len}) != FRL_OK)
        return frl_job_fail(job, FRL_STORE_CORRUPT, FRL_MARKER " is malformed");
    return FRL_OK;
}

static frl_status write_marker(frl_job *job, frl_algorithm algorithm) {
    const frl_storage_port *storage = job->store->storage;
    char text[64];
    snprintf(text, sizeof text, "{\"algorithm\":\"%s\",\"format_version\":%d}", frl_algorithm_name(algorithm),
             FRL_STORE_FORMAT);
    frl_status status = frl_save(job, marker, (frl_json){text, strlen(text)}, storage->publish);
    return status == FRL_OUTPUT_EXISTS ? FRL_OK : status; /* Another creator was first. */
}

static frl_status ignore(void *user, const char *name) {
    (void)user;
    (void)name;
    return FRL_OK;
}

static frl_status has_bodies(const frl_storage_port *storage, bool *out, frl_algorithm algorithm) {
    frl_status status = storage->list(storage->user, frl_algorithm_name(algorithm), ignore, NULL);
    *out = status == FRL_OK;
    return status == FRL_ARTIFACT_UNAVAILABLE ? FRL_OK : status;
}

static frl_status identify(frl_job *job, frl_algorithm *out, frl_store_mode mode, frl_algorithm preferred) {
    frl_status status = read_marker(job, out);
    if (status != FRL_ARTIFACT_UNAVAILABLE) return status;

    bool has_sha256;
    bool has_blake2b;
    FRL_REQUIRE(has_bodies(job->store->storage, &has_sha256, FRL_SHA256));
    FRL_REQUIRE(has_bodies(job->store->storage, &has_blake2b, FRL_BLAKE2B_256));
    if (mode == FRL_STORE_CREATE && !has_sha256)
        FRL_REQUIRE(write_marker(job, has_blake2b ? FRL_BLAKE2B_256 : preferred));
    /* Also without a write: the folders just seen may be those of a creator that came in between. */
    status = read_marker(job, out);
    if (status != FRL_ARTIFACT_UNAVAILABLE) return status;

    if (has_blake2b) return frl_job_fail(job, FRL_STORE_CORRUPT, FRL_MARKER " is missing");
    if (!has_sha256) return frl_job_fail(job, FRL_STORE_PATH_INVALID, "this folder is no store");
    *out = FRL_SHA256; /* The Python reference implementation writes no marker. */
    return FRL_OK;
}

static frl_status open_store(frl_job *job, frl_store_mode mode, const frl_algorithm *wanted) {
    frl_store *store = job->store;
    frl_algorithm algorithm;
    FRL_REQUIRE(identify(job, &algorithm, mode, wanted ? *wanted : store->records.algorithm));
    if (wanted && *wanted != algorithm)
        return frl_job_fail(job, FRL_STORE_PATH_INVALID,
                            algorithm == FRL_SHA256 ? "this store's algorithm is sha256, for life"
                                                    : "this store's algorithm is blake2b-256, for life");
    store->records.algorithm = algorithm;
    store->own = store->records;
    store->own.max_size = LONGEST_OWN_RECORD;
    if (mode == FRL_STORE_INSPECT) return FRL_OK;

    const frl_storage_port *storage = store->storage;
    bool has_folders;
    FRL_REQUIRE(has_bodies(storage, &has_folders, algorithm));
    /* The folders must not outlast the marker, whose writer may have died before flushing it. */
    if (!has_folders) FRL_REQUIRE(storage->settle(storage->user, ""));
    const char *const folders[FRL_FIXED_FOLDERS] = {"",
                                                    frl_algorithm_name(algorithm),
                                                    FRL_LABELS,
                                                    FRL_RECORDS,
                                                    FRL_REFERENCES,
                                                    FRL_BINDINGS,
                                                    FRL_RECEIPTS,
                                                    FRL_LOCKS};
    for (size_t i = 0; i < FRL_FIXED_FOLDERS; i++)
        FRL_REQUIRE(storage->prepare(storage->user, folders[i], true));
    return mode == FRL_STORE_CREATE ? storage->settle(storage->user, "") : FRL_OK;
}

frl_status frl_store_open(frl_job *job, const frl_storage_port *storage, const frl_records *records,
                          frl_store_mode mode, const frl_algorithm *algorithm) {
    job->store = malloc(sizeof *job->store);
    if (!job->store) return FRL_INTERNAL_ERROR;
    *job->store = (frl_store){.storage = storage,
                              .records = *records,
                              .ids = {.ports = records->ports},
                              .is_read_only = mode == FRL_STORE_INSPECT};
    if (!records->max_size) job->store->records.max_size = FRL_DEFAULT_RECORD_SIZE;
    struct frl_block *mark = job->blocks;
    frl_status status = open_store(job, mode, algorithm);
    frl_job_release(job, mark);
    if (status != FRL_OK) {
        frl_store_close(job->store);
        job->store = NULL;
    }
    return status;
}

void frl_store_close(frl_store *store) {
    free(store);
}

frl_algorithm frl_store_algorithm(const frl_store *store) {
    return store->records.algorithm;
}
