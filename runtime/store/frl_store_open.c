/* Recognises a store by its marker, or makes one. */
#include "frl_files.h"

#include "frl_store_marker.h"

static bool is_later_format(frl_str version) {
    for (size_t i = 0; i < version.len; i++)
        if (version.text[i] < '0' || version.text[i] > '9') return false;
    return version.len > 1 || (version.len == 1 && version.text[0] > '0' + FRL_STORE_FORMAT);
}

static frl_status read_marker(frl_job *job, frl_algorithm *out) {
    frl_json text;
    FRL_REQUIRE(frli_load(job, &text, &(frli_file){.path.name = FRLI_MARKER}, FRLI_LONGEST_SMALL_FILE));
    frl_store_marker marker = {0};
    frli_attempt attempt = {.job = job, .len = text.len};
    while (frli_try(&attempt))
        attempt.status = frl_store_marker_parse(&attempt.cx, &marker, text.text, text.len);
    if (frli_is_fatal(attempt.status)) return attempt.status;
    if (attempt.status == FRL_OK && frl_algorithm_parse(out, marker.algorithm) == FRL_OK) return FRL_OK;
    frl_str version;
    FRL_REQUIRE(frli_pick(job, &version, text, "format_version"));
    return is_later_format(version)
               ? frli_fail(job, FRL_UNSUPPORTED_MAJOR, "the store has a later format; use a later ferrule")
               : frli_fail(job, FRL_STORE_CORRUPT, FRLI_MARKER " is malformed");
}

static frl_status write_marker(frl_job *job, frl_algorithm algorithm) {
    frl_store_marker marker = {.format_version = FRL_STORE_FORMAT,
                               .algorithm = frl_str_of(frl_algorithm_name(algorithm))};
    frli_attempt attempt = {.job = job, .is_encoding = true};
    while (frli_try(&attempt))
        attempt.status =
            frl_store_marker_encode(&attempt.cx, &marker, attempt.text, attempt.cap, &attempt.len);
    FRL_REQUIRE(attempt.status);
    /* Other locks are named under the algorithm, which is not known yet. */
    frli_object *lock = NULL;
    if (job->store->storage->has_one_lock) FRL_REQUIRE(frli_lock(job, &lock, "", frl_str_of("")));
    frli_object *staged;
    frl_status status = frli_stage_text(job, &staged, &(frli_path){.name = FRLI_MARKER},
                                        (frl_json){attempt.text, attempt.len});
    if (status == FRL_OK) status = frli_flush(staged);
    if (status == FRL_OK) status = frli_publish(staged);
    frli_close(staged);
    frli_close(lock);
    return status == FRL_OUTPUT_EXISTS ? FRL_OK : status; /* Another creator was first. */
}

static frl_status stop(void *user, const char *name) {
    (void)user;
    (void)name;
    return FRL_OUTPUT_EXISTS;
}

static frl_status has_body_folder(frl_job *job, bool *out, frl_algorithm algorithm) {
    const frl_storage_port *storage = job->store->storage;
    frl_status status = storage->list(storage->user, frl_algorithm_name(algorithm), stop, NULL);
    *out = status == FRL_OK || status == FRL_OUTPUT_EXISTS;
    return *out || status == FRL_ARTIFACT_UNAVAILABLE ? FRL_OK : frli_from_port(job, status);
}

static frl_status identify(frl_job *job, frl_algorithm *out, frl_store_mode mode, frl_algorithm preferred) {
    frl_status status = read_marker(job, out);
    if (status != FRL_ARTIFACT_UNAVAILABLE) return status;

    bool has_sha256;
    bool has_blake2b;
    FRL_REQUIRE(has_body_folder(job, &has_sha256, FRL_SHA256));
    FRL_REQUIRE(has_body_folder(job, &has_blake2b, FRL_BLAKE2B_256));
    if (mode == FRL_STORE_CREATE && !has_sha256)
        FRL_REQUIRE(write_marker(job, has_blake2b ? FRL_BLAKE2B_256 : preferred));
    /* Read it again even if nothing was written: another process may have just created the store. */
    status = read_marker(job, out);
    if (status != FRL_ARTIFACT_UNAVAILABLE) return status;

    if (has_blake2b) return frli_fail(job, FRL_STORE_CORRUPT, FRLI_MARKER " is missing");
    if (!has_sha256) return frli_fail(job, FRL_STORE_PATH_INVALID, "there is no store here");
    *out = FRL_SHA256; /* The Python reference implementation writes no marker. */
    return FRL_OK;
}

static frl_status prepare_folders(frl_job *job) {
    const frl_storage_port *storage = job->store->storage;
    frl_algorithm algorithm = job->store->records.algorithm;
    bool may_change = !job->store->is_read_only;
    bool has_folders = !may_change;
    if (storage->prepare && may_change) FRL_REQUIRE(has_body_folder(job, &has_folders, algorithm));
    /* The folders must not outlast the marker, whose writer may have died before settling it. */
    if (!has_folders) FRL_REQUIRE(frli_settle(job, ""));
    const char *const folders[FRL_FIXED_FOLDERS] = {"",
                                                    frl_algorithm_name(algorithm),
                                                    FRLI_LABELS,
                                                    FRLI_RECORDS,
                                                    FRLI_REFERENCES,
                                                    FRLI_BINDINGS,
                                                    FRLI_RECEIPTS,
                                                    FRLI_LOCKS};
    for (size_t i = 0; storage->prepare && i < FRL_FIXED_FOLDERS; i++)
        FRL_REQUIRE(frli_from_port(job, storage->prepare(storage->user, folders[i], may_change)));
    return FRL_OK;
}

static frl_status open_store(frl_job *job, frl_store_mode mode, const frl_algorithm *wanted) {
    frl_algorithm *algorithm = &job->store->records.algorithm;
    frl_algorithm preferred = wanted ? *wanted : *algorithm;
    if ((unsigned)preferred >= FRL_ALGORITHM_COUNT) return FRL_INVALID_DIGEST;
    FRL_REQUIRE(identify(job, algorithm, mode, preferred));
    if (wanted && *wanted != *algorithm)
        return frli_fail(job, FRL_STORE_PATH_INVALID,
                         *algorithm == FRL_SHA256 ? "this store's algorithm is sha256, for life"
                                                  : "this store's algorithm is blake2b-256, for life");
    FRL_REQUIRE(prepare_folders(job));
    return mode == FRL_STORE_CREATE ? frli_settle(job, "") : FRL_OK;
}

frl_status frl_store_open(frl_job *job, const frl_storage_port *storage, const frl_records *records,
                          frl_store_mode mode, const frl_algorithm *algorithm) {
    /* In the caller's memory, a closed handle is used again: reopening must not take more each time. */
    frl_store *store = job->own_handle && !job->own_handle->storage
                           ? job->own_handle
                           : frli_allocate_handle(job, sizeof *store);
    job->store = store;
    if (!store) return frli_no_memory(job);
    if (job->memory) job->own_handle = store;
    *store = (frl_store){.storage = storage,
                         .records = *records,
                         .ids = {.ports = records->ports},
                         .is_read_only = mode == FRL_STORE_INSPECT,
                         .is_on_heap = !job->memory};
    if (!records->max_size) store->records.max_size = FRL_DEFAULT_RECORD_SIZE;
    frli_mark mark = frli_mark_of(job);
    frl_status status = open_store(job, mode, algorithm);
    frli_release(job, mark);
    if (status != FRL_OK) {
        frl_store_close(store);
        job->store = NULL;
    }
    return status;
}

void frl_store_close(frl_store *store) {
    if (!store) return;
    store->storage = NULL;
    if (store->is_on_heap) frli_free_handle(store);
}

frl_algorithm frl_store_algorithm(const frl_store *store) {
    return store->records.algorithm;
}
