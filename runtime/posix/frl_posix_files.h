/* Files and folders by descriptor, for the storage port, snapshots and materializing. */
#ifndef FRL_POSIX_FILES_H
#define FRL_POSIX_FILES_H

#include "frl_posix.h"
#include "internal/layers/frl_job.h"

#include <errno.h>
#include <fcntl.h>

enum { FRLI_PRIVATE_FILE = 0600, FRLI_PRIVATE_FOLDER = 0700, FRLI_TEMPORARY_SIZE = 32 };

/* Saves `errno` for frl_posix_error. */
void frli_posix_save_errno(void);

FRL_INLINE frl_status frli_posix_failure(void) {
    frli_posix_save_errno();
    return FRL_IO_ERROR;
}

FRL_INLINE frl_status frli_posix_result(int result) {
    return result < 0 ? frli_posix_failure() : FRL_OK;
}

/* Passes a status on. An FRL_IO_ERROR that the job does not explain yet gets the text of its `errno`. */
FRL_INLINE frl_status frli_posix_explain(frl_job *job, frl_status status) {
    if (status == FRL_IO_ERROR && !job->why.cause) frli_fail(job, status, strerror(frl_posix_error()));
    return status;
}

/* These follow no link in the last component and never wait. They give a descriptor, or -1 and `errno`. */
int frli_posix_open_file(const frl_system *system, int folder, const char *name, int flags);
int frli_posix_open_folder(const frl_system *system, int parent, const char *name);

/* Makes the folder first if it is missing. */
int frli_posix_make_folder(const frl_system *system, int parent, const char *name);

/* Whether `errno` blames what is at a path, or the right to use it, rather than the medium. */
bool frli_posix_path_is_at_fault(void);

/* The length without trailing slashes, which would make the system follow a link. */
size_t frli_posix_trimmed(const char *path);

/* Makes each folder of the path that is missing, sees to it that all survive, and opens the last, which must
 * be no link. A path that cannot be such a folder gives `refusal`. */
frl_status frli_posix_make_path(const frl_system *system, int *out, frl_str path, frl_status refusal);

frl_status frli_posix_flush(const frl_system *system, int descriptor);
frl_status frli_posix_flush_parent(const frl_system *system, int folder);

/* Sets the mode if it is another. Gives 0, or -1 and `errno`. */
int frli_posix_set_mode(const frl_system *system, int descriptor, mode_t mode);

/* The same for what was just made, whose mode the umask may have narrowed. A file system that has no modes is
 * no failure. */
frl_status frli_posix_undo_umask(const frl_system *system, int descriptor, mode_t mode);

/* Whether `errno` says that the file system lacks the call. */
bool frli_posix_is_unsupported(void);

frl_status frli_posix_list(const frl_system *system, int folder, frl_visitor *visit, void *user);

frl_status frli_posix_temporary_name(const frl_system *system, char out[FRLI_TEMPORARY_SIZE],
                                     const char *prefix);

bool frli_posix_same_file(const struct stat *a, const struct stat *b);

/* Also the same mode, link count, size, mtime and ctime. */
bool frli_posix_same_state(const struct stat *a, const struct stat *b);

typedef struct frli_posix_file {
    const frl_system *system;
    int folder, descriptor;
    const char *name;
    char temporary[FRLI_TEMPORARY_SIZE]; /* Empty unless it has such a name now. */
} frli_posix_file;

/* Opens a new private file under a temporary name, and holds its `flock`, by which gc tells that it is in
 * use. Close it even if this fails. */
frl_status frli_posix_stage(frli_posix_file *file, const char *prefix);
frl_status frli_posix_drop_temporary(frli_posix_file *file);

/* Each takes an frli_posix_file, and keeps the promise of its namesake in frl_storage_port. Publishing gives
 * FRL_ATOMIC_PUBLISH_UNAVAILABLE on a file system that has neither hard links nor an exclusive rename. */
frl_reader frli_posix_read;
frl_appender frli_posix_append;
frl_status frli_posix_publish(void *object);
frl_status frli_posix_replace(void *object, const frl_object_tag *old);

/* Leaves the folder open. */
void frli_posix_close_file(frli_posix_file *file);

/* As frl_posix_snapshot, for a root within a folder. */
frl_status frli_posix_snapshot_at(frl_job *job, frl_tree *out, const frl_records *records,
                                  const frl_system *system, int folder, const char *root);

#endif
