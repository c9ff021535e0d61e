/* A content-addressed store of blobs and records, above a storage port. In ferrule::store.
 *
 * What a call has acknowledged survives power loss. After any failure, the same call may be made again. */
#ifndef FRL_STORE_H
#define FRL_STORE_H

#include "frl_artifact_ref.h"
#include "frl_record.h"
#include "frl_refusal.h"
#include "frl_storage.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FRL_STORE_FORMAT 1

/* Threads may share one, if its ports have a lock. Holding it is the permission to write. */
typedef struct frl_store frl_store;

/* One thread's call: it owns the results, and explains a failure. Zero it, set `store`, and clear it after
 * each call. */
typedef struct frl_job {
    frl_store *store;
    /* Optional. `total` is 0 if it is unknown, and `unit` is "bytes" or "files". */
    void (*progress)(void *user, uint64_t done, uint64_t total, const char *unit);
    void *user;

    /* All that the job's calls work in, at any alignment; a call that needs more gives FRL_NO_SPACE. On a
     * hosted system it may be NULL, and the heap is used. */
    void *memory;
    size_t memory_size;
    size_t buffer_size; /* The most bytes of a body that move at once; 0 for as many as fit, up to 256 KiB. */

    /* After a failure. */
    frl_refusal why;     /* Its `path` is a file of a tree, or one within the store. */
    frl_verdict verdict; /* Of `why.text`, if that is a record. */
    /* Set if the medium is at fault, and not the caller's input. */
    const frl_storage_port *failed_storage;

    /* Private. */
    struct frl_block *blocks;
    frl_store *own_handle;
    size_t used, borrowed, reserved;
    bool holds_lock;
} frl_job;

/* Frees all that the job's results point to, and forgets its failure. */
void frl_job_clear(frl_job *job);

typedef enum frl_store_mode {
    FRL_STORE_OPEN,   /* Restores missing folders and private modes. */
    FRL_STORE_CREATE, /* The same, after making a store if there is none. */
    FRL_STORE_INSPECT /* Changes nothing, and refuses writes with FRL_ACCESS_DENIED. */
} frl_store_mode;

/* Sets `job->store`. `storage`, and what `records` points to, must outlive it. `algorithm` is the one that
 * the store must have, or NULL for any; a new store then takes that of `records`. A place that is no store,
 * or has another algorithm, is FRL_STORE_PATH_INVALID. A later format is FRL_UNSUPPORTED_MAJOR.
 * A job with `memory` keeps the handle there, so that memory must outlive it too. */
FRL_NODISCARD frl_status frl_store_open(frl_job *job, const frl_storage_port *storage,
                                        const frl_records *records, frl_store_mode mode,
                                        const frl_algorithm *algorithm);
void frl_store_close(frl_store *store);
frl_algorithm frl_store_algorithm(const frl_store *store);

/* A read needs the operation "artifact.read", and its resource or "*". That is checked before the storage is
 * touched. */
typedef struct frl_authority {
    const char *actor_id;
    const char *const *operations, *const *resources; /* Each ends in NULL. */
    frl_classification ceiling;
} frl_authority;

/* Blobs, of any size. */

typedef struct frl_blob {
    frl_digest digest;
    uint64_t size;
    frl_classification classification; /* The highest that these bytes were ever stored at. */
} frl_blob;

typedef struct frl_locator {
    char text[sizeof "blake2b-256/00/" + 64];
} frl_locator;

frl_locator frl_locator_of(const frl_digest *digest);

typedef struct frl_source {
    frl_reader *read;
    void *from;
    bool is_one_way; /* It can be read only once and in order, like a pipe. */
} frl_source;

/* Borrows `*bytes`. */
frl_source frl_source_of(const frl_str *bytes);

/* `expected_digest` may be NULL. */
FRL_NODISCARD frl_status frl_store_put_blob(frl_job *job, frl_blob *out, frl_source source,
                                            frl_classification classification, const char *expected_digest);

typedef struct frl_blob_query {
    const char *digest;
    const frl_authority *authority;
    const char *resource; /* An artifact or candidate ID to authorise in place of the digest, or NULL. */
    const char *locator;  /* The locator that the caller expects, or NULL. */
} frl_blob_query;

/* If `cap` is too small this is FRL_NO_SPACE, and `out->size` is what it needs. After any failure `buf` holds
 * none of the body. */
FRL_NODISCARD frl_status frl_store_get_blob(frl_job *job, frl_blob *out, void *buf, size_t cap,
                                            frl_blob_query query);

/* In bounded memory. `append` is first called once the whole body has been verified. */
FRL_NODISCARD frl_status frl_store_stream_blob(frl_job *job, frl_blob *out, frl_appender *append, void *to,
                                               frl_blob_query query);

/* A blob that was never stored, or was freed, is no failure: `*is_missing` is then true. */
FRL_NODISCARD frl_status frl_store_verify_blob(frl_job *job, frl_blob *out, bool *is_missing,
                                               frl_blob_query query);

/* Lets the next gc free a blob, unless a record or a receipt needs it or it is put again. Its label stays. */
FRL_NODISCARD frl_status frl_store_remove_blob(frl_job *job, const char *digest);

/* Artifacts: records with a typed ID. */

/* What the caller expects a record to be. A member that is NULL is taken from the record. */
typedef struct frl_identity {
    const char *id, *kind, *version, *media_type, *classification;
} frl_identity;

typedef struct frl_submission {
    frl_json body; /* Stored byte for byte. */
    const char *created_by;
    /* The rest is optional. */
    frl_identity identity;
    const char *const *parents; /* IDs of ArtifactRefs. */
    size_t parent_count;
    const char *expected_digest;
    const char *created_at; /* In UTC; the default is now. */
} frl_submission;

typedef struct frl_artifact {
    frl_artifact_ref ref;
    frl_json ref_json; /* The same, as it is stored. */
    frl_blob blob;     /* From get. */
    frl_json body;     /* From get. */
} frl_artifact;

/* A repeat gives the first reference again. */
FRL_NODISCARD frl_status frl_store_put(frl_job *job, frl_artifact *out, const frl_submission *submission);

/* Checks the reference, the binding, the label and the body's size, but does not hash the body. */
FRL_NODISCARD frl_status frl_store_head(frl_job *job, frl_artifact *out, const char *id,
                                        const frl_authority *authority);

/* Also hashes and validates the body, so this is how to verify an artifact too. */
FRL_NODISCARD frl_status frl_store_get(frl_job *job, frl_artifact *out, const char *id,
                                       const frl_authority *authority);

/* Makes the reference unavailable for good, and lets the next gc free its body. A repeat changes nothing. */
FRL_NODISCARD frl_status frl_store_tombstone(frl_job *job, const char *id);

/* Listing. */

typedef struct frl_list_query {
    const frl_authority *authority;
    const char *kind, *version; /* NULL for any. Freeze receipts are of the kind "FreezeReceipt". */
    bool includes_unavailable;
} frl_list_query;

/* A reference or a receipt. It lasts until the visitor returns. */
typedef struct frl_listed {
    const char *id, *kind, *version;
    const char *candidate_id;          /* Of a receipt; otherwise NULL. */
    const char *digest;                /* Of the body, or of a receipt's tree. */
    const char *created_at;            /* When it was stored or frozen. */
    const char *availability;          /* "available", "tombstoned" or "unavailable". */
    uint64_t size;                     /* Of the body, or of all of a receipt's files. */
    frl_classification classification; /* As the record states it. */
} frl_listed;

/* Any result but FRL_OK ends the listing, and becomes its result. */
typedef frl_status frl_list_visitor(void *user, const frl_listed *listed);

/* Visits, in no particular order and in bounded memory, what the authority may read. It reveals nothing of
 * the rest. It passes over malformed files, and then ends with FRL_STORE_CORRUPT. */
FRL_NODISCARD frl_status frl_store_list(frl_job *job, frl_list_visitor *visit, void *user,
                                        frl_list_query query);

/* Upkeep: check, gc and sync. Each is safe beside writers, readers and the others. */

typedef enum frl_store_part {
    FRL_PART_REFERENCE,
    FRL_PART_BINDING,
    FRL_PART_RECEIPT,
    FRL_PART_LABEL,
    FRL_PART_BODY,
    FRL_PART_OTHER
} frl_store_part;

const char *frl_store_part_name(frl_store_part part);

typedef enum frl_finding_kind {
    FRL_FOUND_ORPHAN, /* No reader sees it. A crash leaves such files. */
    FRL_FOUND_DAMAGE,
    FRL_FOUND_UNREADABLE, /* Its bytes are intact, but this registry or size limit cannot validate them. */
    FRL_FOUND_CONFLICT,   /* Two stores give one ID to different records. */
    FRL_FOUND_GARBAGE     /* gc has freed it, or would in a dry run. */
} frl_finding_kind;

/* It lasts until the reporter returns. */
typedef struct frl_finding {
    frl_finding_kind kind;
    frl_store_part part;
    const char *name;  /* Within its folder. */
    const char *id;    /* Of the artifact or the frozen candidate, if that is known; otherwise NULL. */
    frl_status damage; /* FRL_OK for an orphan and for garbage. */
    const char *detail;
} frl_finding;

/* Each call below takes one or NULL, and gives it `job->user`. */
typedef void frl_reporter(void *user, const frl_finding *finding);

typedef struct frl_census {
    uint64_t parts[FRL_PART_OTHER];
    uint64_t damaged, orphaned, unreadable;
} frl_census;

/* Verifies everything, and changes nothing. FRL_STORE_CORRUPT if anything is damaged. It takes no locks, so a
 * write in progress may show as an orphan. */
FRL_NODISCARD frl_status frl_store_check(frl_job *job, frl_census *out, frl_reporter *report);

typedef struct frl_gc_totals {
    uint64_t bodies, leftovers; /* Freed, or to be freed after a dry run. */
    uint64_t bytes;             /* Of both. */
    uint64_t spared;            /* Leftovers whose writers may still be at work. */
} frl_gc_totals;

/* Frees the bodies of tombstoned records and of removed blobs, unless something else needs them, and what
 * crashed writers left. A port without locks cannot tell a crashed writer from a slow one, so there the
 * leftovers are spared. A malformed reference or receipt stops it, since that could need any body. */
FRL_NODISCARD frl_status frl_store_gc(frl_job *job, frl_gc_totals *out, frl_reporter *report,
                                      bool is_dry_run);

typedef struct frl_sync_totals {
    uint64_t references, receipts, bodies, bytes; /* Copied. */
    uint64_t tombstones, raised_labels;           /* Carried over to what the destination already had. */
    uint64_t conflicts, damaged;                  /* Reported, and left alone. */
} frl_sync_totals;

/* Gives `destination` all that the job's store held when the call began, and has not withdrawn since. Both
 * must have one algorithm. It goes on after damage or a conflict, and then ends with FRL_STORE_CORRUPT or
 * FRL_IMMUTABLE_ID_CONFLICT. */
FRL_NODISCARD frl_status frl_store_sync(frl_job *job, frl_sync_totals *out, frl_reporter *report,
                                        frl_store *destination);

#ifdef __cplusplus
}
#endif

#endif
