/* Where a store keeps what, and how its JSON files are read and written. */
#ifndef FRL_LAYOUT_H
#define FRL_LAYOUT_H

#include "frl_job.h"
#include "frl_time.h"

#include <stdatomic.h>

#define FRL_MARKER "ferrule-store.json"
#define FRL_LABELS "metadata"
#define FRL_RECORDS "records"
#define FRL_REFERENCES "records/refs"
#define FRL_BINDINGS "records/bindings"
#define FRL_RECEIPTS "freeze-receipts"
#define FRL_LOCKS "locks"

#define FRL_BODY_PREFIX ".put."
#define FRL_TEMPORARY_PREFIX ".tmp."

enum { FRL_HEX_DIGITS = 64, FRL_SHARDS = 256 };

struct frl_store {
    const frl_storage_port *storage;
    frl_records records; /* For what callers hand in. Its algorithm is the store's. */
    frl_records own;     /* For what the store writes, which no caller's size limit may make unreadable. */
    frl_id_generator ids;
    bool is_read_only;
    /* Whether this handle has seen to it that the fixed folders, and each folder of bodies, survive. */
    atomic_bool is_settled, is_shard_settled[FRL_SHARDS];
};

typedef struct frl_path {
    char folder[sizeof FRL_BINDINGS];
    char name[FRL_HEX_DIGITS + sizeof ".json"];
} frl_path;

FRL_INLINE frl_place frl_place_of(const frl_path *path) {
    return (frl_place){path->folder, path->name};
}

frl_path frl_body_path(const frl_digest *digest);
frl_path frl_label_path(const frl_digest *digest);

/* The JSON file in `folder` for an artifact or a candidate. */
frl_status frl_keyed_path(frl_job *job, frl_path *out, const char *folder, frl_str id);

/* Takes the lock named by `scope` and `name` joined. Every write starts with one. */
frl_status frl_lock(frl_job *job, void **lock, const char *scope, frl_str name);

/* Makes the folder for this body, if need be, and sees to it that the folder survives. */
frl_status frl_prepare_shard(frl_job *job, const frl_digest *digest);

/* Each gives FRL_ARTIFACT_UNAVAILABLE if the file is absent. The text comes without its final LF. */
frl_status frl_load_text(frl_job *job, frl_json *out, frl_place place, size_t limit);
frl_status frl_load_record(frl_job *job, void *out, frl_json *text, frl_place place, const char *kind);

/* Writes the text and a LF. `commit` is the port's `publish` or `replace`. */
frl_status frl_save(frl_job *job, frl_place place, frl_json text, frl_status (*commit)(void *object));

/* For the store's own records: a new ID, and the stated time or else the present one. */
frl_status frl_mint(frl_job *job, frl_str *out, const char *prefix);
frl_status frl_stamp(frl_job *job, frl_str *out, const char *stated);

#endif
