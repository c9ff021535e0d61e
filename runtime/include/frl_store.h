/* A content-addressed store of blobs and records, above a storage port. In ferrule::store; uses the heap.
 *
 * What a call has acknowledged survives power loss. After any failure, the same call may be made again. */
#ifndef FRL_STORE_H
#define FRL_STORE_H

#include "frl_artifact_ref.h"
#include "frl_record.h"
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

    const char *detail; /* After a failure: a constant text that says more than the code, or NULL. */
    const char *path;   /* The file of a tree that was being looked at, or NULL. It may hold any bytes. */
    frl_json faulty;    /* The document, if one was refused; `error` and `verdict` then tell why. */
    frl_error error;
    frl_verdict verdict;

    struct frl_block *blocks; /* Private. */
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
 * or has another algorithm, is FRL_STORE_PATH_INVALID. A later format is FRL_UNSUPPORTED_MAJOR. */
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
    const char *locator;  /* What the caller takes for its locator, or NULL. */
} frl_blob_query;

/* If `cap` is too small this is FRL_NO_SPACE, and `out->size` is what it needs. After any failure `buf` holds
 * none of the body. */
FRL_NODISCARD frl_status frl_store_get_blob(frl_job *job, frl_blob *out, void *buf, size_t cap,
                                            frl_blob_query query);

/* In bounded memory. `append` is first called once the whole body has been verified. */
FRL_NODISCARD frl_status frl_store_stream_blob(frl_job *job, frl_blob *out, frl_appender *append, void *to,
                                               frl_blob_query query);

/* A blob without a label is no failure: `*is_missing` is then true, and `out` has only the digest. */
FRL_NODISCARD frl_status frl_store_verify_blob(frl_job *job, frl_blob *out, bool *is_missing,
                                               frl_blob_query query);

/* Artifacts: records with a typed ID. */

/* What the caller takes a record to be. Each that is NULL comes from the record. */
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

/* Checking a whole store. */

typedef enum frl_store_part {
    FRL_PART_REFERENCE,
    FRL_PART_BINDING,
    FRL_PART_RECEIPT,
    FRL_PART_LABEL,
    FRL_PART_BODY,
    FRL_PART_OTHER
} frl_store_part;

const char *frl_store_part_name(frl_store_part part);

typedef struct frl_finding {
    frl_store_part part;
    const char *name;  /* Within its folder. */
    frl_status damage; /* FRL_OK for an orphan: something that no reader sees, such as a crash leaves. */
    const char *detail;
} frl_finding;

typedef struct frl_census {
    uint64_t parts[FRL_PART_OTHER];
    uint64_t damaged, orphaned;
} frl_census;

/* Verifies everything, and changes nothing. FRL_STORE_CORRUPT if anything is damaged. It takes no locks, so a
 * write in progress may show as an orphan. `report` may be NULL, and gets `job->user`. */
FRL_NODISCARD frl_status frl_store_check(frl_job *job, frl_census *out,
                                         void (*report)(void *user, const frl_finding *finding));

#ifdef __cplusplus
}
#endif

#endif
