/* The list of legacy files that a migration may read. In ferrule::migration, which uses POSIX and the heap.
 */
#ifndef FRL_MANIFEST_H
#define FRL_MANIFEST_H

#include "frl_refusal.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct frl_legacy_file {
    const char *kind; /* Such as "LegacyClaim". */
    char *full_path;  /* Absolute, and free of links. */
    const char *path; /* The part of that after the project's root. */
    bool has_lines;
} frl_legacy_file;

typedef struct frl_manifest {
    frl_legacy_file *sources;
    size_t count;
    bool is_public;
    void *memory; /* Private. */
} frl_manifest;

/* Checks the manifest's text and each source that it names under `root`; for a public one it runs `git`.
 * Unless `public_path` is NULL, the manifest must be public, and Git must track that path too. Fails with
 * FRL_SOURCE_MANIFEST_INVALID, FRL_PATH_ESCAPE or FRL_SOURCE_NOT_PUBLIC. Free `out` either way, but
 * not before reading `why`. If the text is at fault, `why->error` has the status of parsing it. */
FRL_NODISCARD frl_status frl_manifest_open(frl_manifest *out, frl_refusal *why, const char *root,
                                           frl_json text, const char *public_path);

void frl_manifest_free(frl_manifest *manifest);

#ifdef __cplusplus
}
#endif

#endif
