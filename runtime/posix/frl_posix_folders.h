/* The folders of a store on a POSIX file system: reaching them, making them, and seeing that they survive. */
#ifndef FRL_POSIX_FOLDERS_H
#define FRL_POSIX_FOLDERS_H

#include "frl_posix_files.h"

#include <stdatomic.h>

/* Note [anchored folders]. That a folder exists does not mean that it survives power loss: whoever made it
 * may have died before flushing its parent. So each handle flushes a folder's ancestors once, and then calls
 * the folder anchored. */
typedef struct frli_posix_root {
    const frl_system *system;
    /* The root comes first. They change only while a store is being opened. */
    struct frli_fixed_folder {
        char path[FRL_FOLDER_SIZE];
        int descriptor;
        atomic_bool is_anchored;
    } fixed[FRL_FIXED_FOLDERS];
    size_t fixed_count;
    atomic_bool is_shard_anchored[256]; /* The folders of bodies, by their two hex digits. */
    char path[];
} frli_posix_root;

/* FRL_ARTIFACT_UNAVAILABLE if the folder is missing. Leave what was entered. */
frl_status frli_posix_enter(const frli_posix_root *root, int *out, const char *path);
frl_status frli_posix_enter_to_write(frli_posix_root *root, int *out, const char *path);
void frli_posix_leave(const frli_posix_root *root, int folder);

/* Each takes an frli_posix_root, and keeps the promise of its namesake in frl_storage_port. */
frl_status frli_posix_prepare(void *user, const char *path, bool may_change);
frl_status frli_posix_settle(void *user, const char *path);

#endif
