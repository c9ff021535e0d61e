/* Files and folders by descriptor, for the storage port, snapshots and materializing. */
#ifndef FRL_POSIX_FILES_H
#define FRL_POSIX_FILES_H

#include "frl_job.h"
#include "frl_posix.h"

#include <errno.h>
#include <fcntl.h>

enum { FRL_PRIVATE_FILE = 0600, FRL_PRIVATE_FOLDER = 0700, FRL_TEMPORARY_SIZE = 32 };

/* Notes `errno` for frl_posix_error. */
void frl_posix_note_error(void);

FRL_INLINE frl_status frl_posix_failure(void) {
    frl_posix_note_error();
    return FRL_IO_ERROR;
}

FRL_INLINE frl_status frl_posix_result(int result) {
    return result < 0 ? frl_posix_failure() : FRL_OK;
}

/* These follow no link in the last component and never wait. They give a descriptor, or -1 and `errno`. */
int frl_posix_open_file(const frl_system *system, int folder, const char *name, int flags);
int frl_posix_open_folder(const frl_system *system, int parent, const char *name);

/* Makes the folder first if it is missing. */
int frl_posix_make_folder(const frl_system *system, int parent, const char *name);

/* Whether `errno` blames what is at a path, or the right to use it, rather than the medium. */
bool frl_posix_path_is_at_fault(void);

/* The length without trailing slashes, which would make the system follow a link. */
size_t frl_posix_trimmed(const char *path);

/* Makes each folder of the path that is missing, sees to it that all survive, and opens the last, which must
 * be no link. A path that cannot be such a folder gives `refusal`. */
frl_status frl_posix_make_path(const frl_system *system, int *out, frl_str path, frl_status refusal);

frl_status frl_posix_flush(const frl_system *system, int descriptor);
frl_status frl_posix_flush_parent(const frl_system *system, int folder);

/* Sets the mode if it is another, as the umask may have made it. Gives 0, or -1 and `errno`. */
int frl_posix_set_mode(const frl_system *system, int descriptor, mode_t mode);

frl_status frl_posix_list(const frl_system *system, int folder, frl_visitor *visit, void *user);

frl_status frl_posix_temporary_name(const frl_system *system, char out[FRL_TEMPORARY_SIZE],
                                    const char *prefix);

bool frl_posix_same_file(const struct stat *a, const struct stat *b);

/* Also the same mode, link count, size, mtime and ctime. */
bool frl_posix_same_state(const struct stat *a, const struct stat *b);

typedef struct frl_posix_file {
    const frl_system *system;
    int folder, descriptor;
    const char *name;
    char temporary[FRL_TEMPORARY_SIZE]; /* Empty unless it has such a name now. */
} frl_posix_file;

/* Opens a new private file under a temporary name. Close it even if this fails. */
frl_status frl_posix_stage(frl_posix_file *file, const char *prefix);
frl_status frl_posix_drop_temporary(frl_posix_file *file);

/* Each takes an frl_posix_file, and keeps the promise of its namesake in frl_storage_port. */
frl_reader frl_posix_read;
frl_appender frl_posix_append;
frl_status frl_posix_publish(void *object);
frl_status frl_posix_replace(void *object);

/* Leaves the folder open. */
void frl_posix_close_file(frl_posix_file *file);

/* As frl_posix_snapshot, for a root within a folder. */
frl_status frl_posix_snapshot_at(frl_job *job, frl_tree *out, const frl_records *records,
                                 const frl_system *system, int folder, const char *root);

#endif
