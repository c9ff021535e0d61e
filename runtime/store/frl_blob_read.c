#include "frl_blobs.h"

enum { LARGEST_IN_MEMORY = 4 << 20 };

frl_status frl_open_body(frl_job *job, void **object, const frl_blob *blob) {
    const frl_storage_port *storage = job->store->storage;
    frl_path path = frl_body_path(&blob->digest);
    frl_object_facts facts;
    frl_status status = storage->open(storage->user, object, &facts, frl_place_of(&path));
    if (status == FRL_ARTIFACT_UNAVAILABLE) return frl_job_fail(job, status, "the body is missing");
    if (status == FRL_STORE_CORRUPT) return frl_job_fail(job, status, "the body is no regular file");
    if (status != FRL_OK || (!facts.is_shared && facts.size == blob->size)) return status;
    storage->close(*object);
    return facts.is_shared ? frl_job_fail(job, FRL_STORE_CORRUPT, "the body has another hard link")
                           : frl_job_fail(job, FRL_DIGEST_MISMATCH, "the body has the wrong size");
}

frl_status frl_read_body(frl_job *job, frl_drain drain, const frl_blob *blob) {
    const frl_storage_port *storage = job->store->storage;
    void *object;
    FRL_REQUIRE(frl_open_body(job, &object, blob));
    frl_status status = frl_match(job, drain, (frl_source){.read = storage->read, .from = object}, blob);
    if (status == FRL_OK) status = storage->confirm(object);
    storage->close(object);
    return status == FRL_DIGEST_MISMATCH ? frl_job_fail(job, status, "the stored body has changed") : status;
}

frl_status frl_require_blob(frl_job *job, frl_blob *label, frl_str digest, uint64_t size) {
    frl_blob blob = {.size = size};
    FRL_REQUIRE(frl_digest_parse(&blob.digest, digest));
    frl_status status = frl_load_label(job, label, &blob.digest);
    if (status == FRL_ARTIFACT_UNAVAILABLE) return frl_job_fail(job, status, "the label is missing");
    return status == FRL_OK ? frl_read_body(job, (frl_drain){0}, &blob) : status;
}

/* All that comes before the body. Only a missing label gives FRL_ARTIFACT_UNAVAILABLE. */
static frl_status admit(frl_job *job, frl_blob *out, frl_blob_query query) {
    *out = (frl_blob){0};
    FRL_REQUIRE(frl_authorise(query.authority, frl_str_of(query.resource ? query.resource : query.digest)));
    frl_blob label;
    FRL_REQUIRE(frl_digest_parse(&out->digest, frl_str_of(query.digest)));
    FRL_REQUIRE(frl_load_label(job, &label, &out->digest));
    FRL_REQUIRE(frl_check_ceiling(query.authority, label.classification));
    *out = label;
    frl_locator locator = frl_locator_of(&out->digest);
    return !query.locator || strcmp(query.locator, locator.text) == 0 ? FRL_OK : FRL_BINDING_MISMATCH;
}

frl_status frl_store_get_blob(frl_job *job, frl_blob *out, void *buf, size_t cap, frl_blob_query query) {
    FRL_REQUIRE(admit(job, out, query));
    if (out->size > cap) {
        /* A label that overstates the size is damage, and no reason to find more memory. */
        void *object;
        FRL_REQUIRE(frl_open_body(job, &object, out));
        job->store->storage->close(object);
        return FRL_NO_SPACE;
    }
    frl_status status = frl_read_body(job, (frl_drain){.buffer = buf}, out);
    if (status != FRL_OK && out->size > 0) memset(buf, 0, (size_t)out->size);
    return status;
}

static frl_status stream_from_memory(frl_job *job, frl_drain drain, const frl_blob *blob) {
    struct frl_block *mark = job->blocks;
    char *bytes = frl_job_allocate(job, (size_t)blob->size);
    frl_status status = bytes ? frl_read_body(job, (frl_drain){.buffer = bytes}, blob) : FRL_INTERNAL_ERROR;
    if (status == FRL_OK) status = drain.append(drain.to, bytes, (size_t)blob->size);
    frl_job_release(job, mark);
    return status;
}

/* Reading the body twice would not do, since it could change in between. */
static frl_status stream_from_copy(frl_job *job, frl_drain drain, const frl_blob *blob) {
    const frl_storage_port *storage = job->store->storage;
    void *copy;
    FRL_REQUIRE(storage->scratch(storage->user, &copy));
    uint64_t size = 0;
    frl_status status = frl_read_body(job, (frl_drain){.append = storage->append, .to = copy}, blob);
    if (status == FRL_OK)
        status = frl_transfer(job, &size, drain, NULL, (frl_source){.read = storage->read, .from = copy},
                              blob->size);
    storage->close(copy);
    return status == FRL_OK && size != blob->size ? FRL_DIGEST_MISMATCH : status;
}

frl_status frl_store_stream_blob(frl_job *job, frl_blob *out, frl_appender *append, void *to,
                                 frl_blob_query query) {
    FRL_REQUIRE(admit(job, out, query));
    frl_drain drain = {.append = append, .to = to};
    return out->size <= LARGEST_IN_MEMORY ? stream_from_memory(job, drain, out)
                                          : stream_from_copy(job, drain, out);
}

frl_status frl_store_verify_blob(frl_job *job, frl_blob *out, bool *is_missing, frl_blob_query query) {
    frl_status status = admit(job, out, query);
    *is_missing = status == FRL_ARTIFACT_UNAVAILABLE;
    if (*is_missing) return FRL_OK;
    return status == FRL_OK ? frl_read_body(job, (frl_drain){0}, out) : status;
}
