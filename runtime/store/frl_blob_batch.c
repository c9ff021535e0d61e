/* Writes many new blobs with three flushes in all, where each would take four. The order is still that of a
 * single one: bytes, then the body's name, then the label. */
#include "frl_blobs.h"

/* With fewer, flushing the whole medium is no gain. */
enum { SMALLEST_BATCH = 8 };

typedef struct staging {
    frli_object *body, *label;
    bool is_published;
} staging;

bool frli_writes_batches(const frl_job *job, size_t count) {
    const frl_storage_port *storage = job->store->storage;
    return storage->flush_all && storage->lock && !storage->has_one_lock && !job->memory &&
           count >= SMALLEST_BATCH;
}

static frl_status flush_all(frl_job *job) {
    const frl_storage_port *storage = job->store->storage;
    return frli_from_port(job, storage->flush_all(storage->user));
}

/* Looks for a file. A failure is not reported here: frli_write_blob meets it again. */
static frl_status find(frl_job *job, const frli_path *path) {
    frl_object_facts facts;
    return frli_find(job, &facts, frli_place_of(path));
}

static bool is_unknown(frl_job *job, const frl_digest *digest) {
    frli_path label;
    frli_path custody;
    frli_path_in(&label, FRLI_LABELS, digest, FRLI_JSON);
    frli_path_in(&custody, FRLI_CUSTODY, digest, FRLI_JSON);
    return find(job, &label) == FRL_ARTIFACT_UNAVAILABLE && find(job, &custody) == FRL_ARTIFACT_UNAVAILABLE;
}

static frl_status stage(frl_job *job, staging *out, const frli_batched *item) {
    frli_path path;
    frl_json label;
    frli_body_path(&path, &item->blob.digest, 0);
    if (!item->bytes.text || find(job, &path) != FRL_ARTIFACT_UNAVAILABLE) return FRL_OK;
    FRL_REQUIRE(frli_stage_body(job, &out->body, &path, &item->blob, frl_source_of(&item->bytes)));
    FRL_REQUIRE(frli_encode_label(job, &label, &item->blob));
    frli_path_in(&path, FRLI_LABELS, &item->blob.digest, FRLI_JSON);
    return frli_stage_text(job, &out->label, &path, label);
}

/* Bytes that were stored before have a label or a custody file, and are left to frli_write_blob. */
static frl_status publish(frl_job *job, staging *staged, const frl_blob *blob) {
    if (!staged->body || !is_unknown(job, &blob->digest)) return FRL_OK;
    FRL_REQUIRE(frli_verify_staged(job, staged->body, blob));
    frl_status status = frli_publish(staged->body);
    staged->is_published = status == FRL_OK;
    return status == FRL_OUTPUT_EXISTS ? FRL_OK : status;
}

/* Until the lock is taken, another writer may label the body, and gc may free it for having no label. */
static frl_status label(frl_job *job, const staging *staged, frli_batched *item) {
    frli_object *lock;
    FRL_REQUIRE(frli_lock_digest(job, &lock, &item->blob.digest));
    item->is_written = is_unknown(job, &item->blob.digest) && find(job, &staged->body->path) == FRL_OK;
    frl_status status = item->is_written ? frli_replace(staged->label, NULL) : FRL_OK;
    frli_close(lock);
    return status;
}

static frl_status write_all(frl_job *job, staging *staged, frli_batched *items, size_t count) {
    size_t staged_count = 0;
    for (size_t i = 0; i < count; i++) {
        /* After a failure, such as too many open files, frli_write_blob takes the blobs one by one. It
         * reports any failure that lasts. */
        if (stage(job, &staged[i], &items[i]) != FRL_OK) return FRL_OK;
        staged_count += staged[i].body != NULL;
    }
    if (staged_count == 0) return FRL_OK;
    FRL_REQUIRE(flush_all(job));
    for (size_t i = 0; i < count; i++) FRL_REQUIRE(publish(job, &staged[i], &items[i].blob));
    FRL_REQUIRE(flush_all(job));
    for (size_t i = 0; i < count; i++)
        if (staged[i].is_published) FRL_REQUIRE(label(job, &staged[i], &items[i]));
    return frli_settle(job, FRLI_LABELS);
}

frl_status frli_write_batch(frl_job *job, frli_batched *items, size_t count) {
    if (!frli_writes_batches(job, count)) return FRL_OK;
    staging staged[FRLI_LARGEST_BATCH] = {0};
    frli_mark mark = frli_mark_of(job);
    frl_status status = write_all(job, staged, items, count);
    while (count-- > 0) {
        frli_close(staged[count].label);
        frli_close(staged[count].body);
    }
    frli_release(job, mark);
    if (status == FRL_OK) frli_explain(job, FRL_OK, NULL);
    return status;
}
