/* Migrates all that a manifest lists, and reports on it. It writes no file. In ferrule::migration. */
#ifndef FRL_DRY_RUN_H
#define FRL_DRY_RUN_H

#include "frl_manifest.h"
#include "frl_migrate.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum frl_fate { FRL_FATE_MIGRATED, FRL_FATE_DEDUPLICATED, FRL_FATE_QUARANTINED } frl_fate;
#define FRL_FATE_COUNT 3

/* One input: a line, or a whole file. */
typedef struct frl_migration_row {
    const frl_legacy_file *source;
    size_t line; /* 0 for a whole file. */
    frl_fate fate;
    frl_status reason; /* FRL_OK if it is migrated. */
    bool is_object;    /* Whether it has a `record_digest`. */
    bool is_valid;     /* As a record of its adapter. */
    frl_digest bytes_digest, record_digest;

    /* Zero unless an envelope was proposed. */
    char id[FRL_ENVELOPE_ID_SIZE];
    frl_digest envelope_digest;
    frl_json envelope; /* Canonical; only with `keeps_envelopes`. */
    frl_str key;
    const frl_legacy_file *original; /* Of a duplicate: where the migrated one is. */

    size_t rank; /* Private: keeps sorts stable. */
} frl_migration_row;

/* Either function may be NULL. */
typedef struct frl_dry_run_options {
    void *user;
    /* Called after each input, with the bytes of its file that are done, and the file's size. */
    void (*progress)(void *user, const frl_legacy_file *source, size_t done, size_t total);
    /* Called for an input that is itself at fault, and does not just clash with another. */
    void (*refusal)(void *user, const frl_migration_row *row, const frl_refusal *why);
    bool keeps_envelopes;
} frl_dry_run_options;

/* The rows point into the manifest. They stand in order of fate, and then as in the report. */
typedef struct frl_dry_run {
    frl_migration_row *rows;
    size_t count, counts[FRL_FATE_COUNT];
    frl_json report; /* Canonical. */
    frl_digest report_digest;
} frl_dry_run;

/* A quarantined record does not fail the call. Any fault that is not a record's does, and empties `out`. */
FRL_NODISCARD frl_status frl_dry_run_make(frl_dry_run *out, frl_refusal *why, const frl_records *records,
                                          const frl_manifest *manifest, frl_dry_run_options options);

void frl_dry_run_free(frl_dry_run *run);

#ifdef __cplusplus
}
#endif

#endif
