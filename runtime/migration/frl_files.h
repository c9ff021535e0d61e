/* What this layer asks of the file system and of Git. */
#ifndef FRL_FILES_H
#define FRL_FILES_H

#include "frl_manifest.h"

/* Fills in `why`, and returns `status`. `path` may be NULL. */
frl_status frl_refuse_file(frl_refusal *why, frl_status status, const char *path, const char *cause);

/* Reads to the end and closes the descriptor. The caller frees the text, which ends in a NUL. After a failure
 * it is NULL, and errno is set. */
char *frl_read_all(int descriptor, size_t *len);

/* Sets the source's two paths, if `path` names a regular file under `root` with no link on the way. `root`
 * comes from realpath. */
frl_status frl_locate_source(frl_legacy_file *source, frl_refusal *why, const char *root, const char *path);

/* The paths that Git tracks under one folder. */
typedef struct frl_tracked {
    char *listing;
    const char **paths;
    size_t count;
} frl_tracked;

/* Empty if Git cannot answer. */
frl_tracked frl_tracked_list(const char *root);
bool frl_tracked_has(const frl_tracked *tracked, const char *path);
void frl_tracked_free(frl_tracked *tracked);

#endif
