/* An open store, and where it keeps what. */
#ifndef FRL_LAYOUT_H
#define FRL_LAYOUT_H

#include "internal/layers/frl_job.h"

#define FRLI_MARKER "ferrule-store.json"
#define FRLI_LABELS "metadata"
#define FRLI_CUSTODY "custody"
#define FRLI_RECORDS "records"
#define FRLI_REFERENCES "records/refs"
#define FRLI_BINDINGS "records/bindings"
#define FRLI_RECEIPTS "freeze-receipts"
#define FRLI_CLAIMS "claims"
#define FRLI_LOCKS "locks"

#define FRLI_JSON ".json"
#define FRLI_PENDING ".pending"

enum { FRLI_HEX_DIGITS = 64 };

struct frl_store {
    const frl_storage_port *storage; /* NULL once it is closed. */
    frl_records records;             /* Its algorithm is the store's. */
    frl_id_generator ids;
    bool is_read_only, is_on_heap;
};

FRL_INLINE bool frli_has_locks(const frl_job *job) {
    return job->store->storage->lock != NULL;
}

/* A place that owns its strings. */
typedef struct frli_path {
    char folder[FRL_FOLDER_SIZE], name[FRL_NAME_SIZE];
} frli_path;

FRL_INLINE frl_place frli_place_of(const frli_path *path) {
    return (frl_place){path->folder, path->name};
}

/* The file in `folder` that is named after a digest. */
void frli_path_in(frli_path *out, const char *folder, const frl_digest *key, const char *suffix);

/* `copy` is 0 but for a body that came back to a store without locks. See note [gc beside writers]. */
void frli_body_path(frli_path *out, const frl_digest *digest, uint32_t copy);

/* Reads the hash that the text ends in, as a digest, a locator and a body's name do. */
bool frli_read_hash(frl_digest *out, frl_str text);

/* The digest of `scope` and `name` joined, which names a lock, or the files of an ID if `scope` is "". */
frl_status frli_key_of(const frl_job *job, frl_digest *out, const char *scope, frl_str name);

/* The JSON file in `folder` for an artifact's or a candidate's ID. */
frl_status frli_id_path(const frl_job *job, frli_path *out, const char *folder, frl_str id);

#endif
