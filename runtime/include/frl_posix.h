/* The store on a POSIX file system: its storage port, snapshots of folders, and materializing. In
 * ferrule::posix.
 *
 * Each `system` below is &frl_posix_system, unless a test stands in for the disk. */
#ifndef FRL_POSIX_H
#define FRL_POSIX_H

#include "frl_freeze.h"

#include <sys/stat.h>
#include <sys/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Every system call that is made. Each behaves as its namesake does, `errno` included. On a 32-bit system,
 * whoever stands in for `fstat` or `fstatat` must compile with the library's -D_FILE_OFFSET_BITS=64
 * -D_TIME_BITS=64. */
typedef struct frl_system {
    int (*openat)(int folder, const char *name, int flags, mode_t mode);
    int (*close)(int file);
    ssize_t (*pread)(int file, void *buf, size_t cap, uint64_t offset);
    ssize_t (*write)(int file, const void *bytes, size_t len);
    int (*fsync)(int file);
    int (*flock)(int file, int operation);
    int (*fchmod)(int file, mode_t mode);
    int (*fstat)(int file, struct stat *facts);
    int (*fstatat)(int folder, const char *name, struct stat *facts, int flags);
    int (*mkdirat)(int folder, const char *name, mode_t mode);
    int (*linkat)(int folder, const char *name, int new_folder, const char *new_name, int flags);
    int (*unlinkat)(int folder, const char *name, int flags);
    int (*renameat)(int folder, const char *name, int new_folder, const char *new_name);
    /* Replaces nothing: EEXIST if the name is taken, and EINVAL, ENOSYS or ENOTSUP if that cannot be
     * promised. */
    int (*rename_exclusive)(int folder, const char *name, const char *new_name);
    /* Visits each name but "." and "..", until `visit` is false. */
    int (*list)(int folder, bool (*visit)(void *user, const char *name), void *user);
    int (*getentropy)(void *buf, size_t len);
    /* Whether `syncfs` is as good as `fsync` on each file and folder of this file system. May be NULL. */
    bool (*trusts_syncfs)(int folder);
    int (*syncfs)(int folder);
} frl_system;

extern const frl_system frl_posix_system;

/* The `errno` behind this thread's latest FRL_IO_ERROR from anything here. */
int frl_posix_error(void);

/* Only FRL_STORE_CREATE makes the root, and its missing parents. FRL_STORE_PATH_INVALID if it is no real
 * folder. */
FRL_NODISCARD frl_status frl_posix_open(frl_storage_port *out, const frl_system *system, const char *root,
                                        frl_store_mode mode);
void frl_posix_close(frl_storage_port *storage);

/* Reads each file under `root` twice, and holds the bytes in the job, which needs no store. */
FRL_NODISCARD frl_status frl_posix_snapshot(frl_job *job, frl_tree *out, const frl_records *records,
                                            const frl_system *system, const char *root);

typedef struct frl_posix_path {
    const frl_system *system;
    const char *path;
} frl_posix_path;

/* Takes that snapshot when a freeze asks for it. Borrows `*root`. */
frl_tree_source frl_posix_tree(const frl_posix_path *root);

/* Both make missing parents, replace nothing, and leave the destination absent or whole. Only where the file
 * system has neither hard links nor an exclusive rename can a crash leave a record's file empty; a tree is
 * refused there. */

FRL_NODISCARD frl_status frl_posix_materialize(frl_job *job, frl_artifact *out, const char *id,
                                               const frl_authority *authority, frl_posix_path destination);

FRL_NODISCARD frl_status frl_posix_materialize_frozen(frl_job *job, frl_frozen *out, frl_json receipt,
                                                      const frl_surface_policy *policy,
                                                      const frl_authority *authority,
                                                      frl_posix_path destination);

#ifdef __cplusplus
}
#endif

#endif
