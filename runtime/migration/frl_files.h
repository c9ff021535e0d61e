/* What this layer asks of the file system and of Git. */
#ifndef FRL_FILES_H
#define FRL_FILES_H

#include "frl_manifest.h"

/* Fills in `why`, and returns `status`. `path` may be NULL. */
frl_status frli_refuse_file(frl_refusal *why, frl_status status, const char *path, const char *cause);

/* Reads to the end and closes the descriptor. The caller frees the text, which ends in a NUL. After a failure
 * it is NULL, and errno is set. */
char *frli_read_all(int descriptor, size_t *len);

/* Sets the source's two paths, if `path` names a regular file under `root` with no link on the way. `root`
 * comes from realpath. */
frl_status frli_locate_source(frl_legacy_file *source, frl_refusal *why, const char *root, const char *path);

/* The paths that Git tracks under one folder. */
typedef struct frli_tracked {
    char *listing;
    const char **paths;
    size_t count;
} frli_tracked;

/* Empty if Git cannot answer. */
frli_tracked frli_tracked_list(const char *root);
bool frli_tracked_has(const frli_tracked *tracked, const char *path);
void frli_tracked_free(frli_tracked *tracked);

#endif
