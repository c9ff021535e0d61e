/* Freezes the files of a candidate, which is a proposed change, into a store. In ferrule::store. All results
 * live in the job. */
#ifndef FRL_FREEZE_H
#define FRL_FREEZE_H

#include "frl_editable_surfaces.h"
#include "frl_freeze_receipt.h"
#include "frl_store.h"

#ifdef __cplusplus
extern "C" {
#endif

/* All are inclusive. */
#define FRL_MOST_FILE_BYTES 16777216
#define FRL_MOST_TREE_BYTES 134217728
#define FRL_MOST_TREE_FILES 10000
#define FRL_MOST_TREE_FOLDERS 100000
#define FRL_MOST_TREE_LEVELS 256

typedef struct frl_tree_file {
    frl_str path; /* A NUL follows it. */
    frl_str bytes;
    bool is_executable;
    frl_digest digest;
} frl_tree_file;

typedef struct frl_tree {
    frl_tree_file *files; /* In UTF-16 order of path. */
    size_t count;
    frl_json entries; /* Canonical. */
    frl_digest digest;
} frl_tree;

/* Works out `entries` and `digest` from the files. */
FRL_NODISCARD frl_status frl_tree_seal(frl_job *job, frl_tree *tree, const frl_records *records);

/* Where a candidate's files come from. `capture` gives a sealed tree, as frl_posix_snapshot does. */
typedef struct frl_tree_source {
    frl_status (*capture)(frl_job *job, frl_tree *out, const frl_records *records, const void *from);
    const void *from;
} frl_tree_source;

/* Where candidates may write. It comes from whoever runs the freezer, and never from a candidate. */
typedef struct frl_surface_policy {
    frl_editable_surfaces rules; /* Names and paths are distinct, and in UTF-16 order. */
    frl_json normal_form;        /* Canonical, so its blob digest is the policy's digest. */
} frl_surface_policy;

/* FRL_EDITABLE_POLICY_INVALID for a wrong shape, and FRL_INVALID_CANDIDATE_PATH for a bad path. */
FRL_NODISCARD frl_status frl_surface_policy_read(frl_job *job, frl_surface_policy *out,
                                                 const frl_ports *ports, frl_json json);

/* What receipts state as `freeze_policy_digest`: it covers the policy, and the limits on files. */
FRL_NODISCARD frl_status frl_freeze_policy_digest(frl_digest *out, const frl_records *records,
                                                  const frl_surface_policy *policy);

typedef struct frl_freezing {
    frl_json candidate;
    frl_tree_source files;
    const frl_surface_policy *policy;
    const char *expected_digest; /* NULL for the candidate's own `draft_tree_digest`. */
    const char *frozen_at;       /* In UTC; NULL for now. */
} frl_freezing;

typedef struct frl_frozen {
    frl_freeze_receipt receipt;
    frl_json json; /* The same, as it is stored. */
} frl_frozen;

/* A repeat gives the first receipt again, and does not look at the files. */
FRL_NODISCARD frl_status frl_freeze(frl_job *job, frl_frozen *out, const frl_freezing *freezing);

/* Gives a stored receipt by its candidate's ID, or by its own, which takes a search. The authority needs the
 * ID that is asked for, and the ceiling FRL_PRIVATE_OPERATIONAL. */
FRL_NODISCARD frl_status frl_store_get_receipt(frl_job *job, frl_frozen *out, const char *id,
                                               const frl_authority *authority);

/* Checks that the receipt is valid, that the authority may read its candidate, that it was made under this
 * policy, and that the store holds it. Its entries may then be read as blobs, with the candidate's ID as the
 * resource. */
FRL_NODISCARD frl_status frl_freeze_admit(frl_job *job, frl_frozen *out, frl_json receipt,
                                          const frl_surface_policy *policy, const frl_authority *authority);

#ifdef __cplusplus
}
#endif

#endif
