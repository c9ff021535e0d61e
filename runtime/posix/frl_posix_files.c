#define _DEFAULT_SOURCE

#include "frl_posix_files.h"

#include "internal/layers/frl_hex.h"

#include <stdlib.h>
#include <sys/file.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

enum { RANDOM_BYTES = 12, LARGEST_CALL = 1 << 30, PERMISSIONS = 07777 };

static _Thread_local int latest_error;

void frli_posix_save_errno(void) {
    latest_error = errno;
}

int frl_posix_error(void) {
    return latest_error;
}

static int open_patiently(const frl_system *system, int folder, const char *name, int flags) {
    int descriptor;
    do
        descriptor =
            system->openat(folder, name, flags | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, FRLI_PRIVATE_FILE);
    while (descriptor < 0 && errno == EINTR);
    return descriptor;
}

int frli_posix_open_file(const frl_system *system, int folder, const char *name, int flags) {
    return open_patiently(system, folder, name, flags | O_NOFOLLOW);
}

int frli_posix_open_folder(const frl_system *system, int parent, const char *name) {
    return frli_posix_open_file(system, parent, name, O_RDONLY | O_DIRECTORY);
}

static int open_or_make(const frl_system *system, int parent, const char *name, int flags) {
    int folder = open_patiently(system, parent, name, O_RDONLY | O_DIRECTORY | flags);
    if (folder >= 0 || errno != ENOENT) return folder;
    if (system->mkdirat(parent, name, FRLI_PRIVATE_FOLDER) != 0 && errno != EEXIST) return -1;
    return open_patiently(system, parent, name, O_RDONLY | O_DIRECTORY | flags);
}

int frli_posix_make_folder(const frl_system *system, int parent, const char *name) {
    return open_or_make(system, parent, name, O_NOFOLLOW);
}

bool frli_posix_path_is_at_fault(void) {
    return errno == ENOENT || errno == ENOTDIR || errno == ELOOP || errno == ENAMETOOLONG ||
           errno == EACCES || errno == EPERM || errno == EROFS;
}

size_t frli_posix_trimmed(const char *path) {
    size_t len = strlen(path);
    while (len > 1 && path[len - 1] == '/') len--;
    return len;
}

/* An ancestor may be a link. One that we may not read is not of our making, and needs no flush. */
static frl_status make_ancestor(const frl_system *system, const char *path, frl_status refusal) {
    int folder = open_or_make(system, AT_FDCWD, path, 0);
    if (folder < 0)
        return errno == EACCES ? FRL_OK : frli_posix_path_is_at_fault() ? refusal : frli_posix_failure();
    frl_status status = frli_posix_flush_parent(system, folder);
    system->close(folder);
    return status;
}

frl_status frli_posix_make_path(const frl_system *system, int *out, frl_str path, frl_status refusal) {
    char *own = strndup(path.text, path.len);
    if (!own) return FRL_INTERNAL_ERROR;
    own[frli_posix_trimmed(own)] = '\0';
    frl_status status = FRL_OK;
    for (char *slash = strchr(own + (*own == '/'), '/'); slash && status == FRL_OK;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        status = make_ancestor(system, own, refusal);
        *slash = '/';
    }
    *out = status == FRL_OK ? frli_posix_make_folder(system, AT_FDCWD, own) : -1;
    if (status == FRL_OK && *out < 0) status = frli_posix_path_is_at_fault() ? refusal : frli_posix_failure();
    free(own);
    if (status == FRL_OK) status = frli_posix_flush_parent(system, *out);
    if (status != FRL_OK && *out >= 0) system->close(*out);
    return status;
}

/* Any failure but an interruption is final: the system may have dropped the pages, and would not say so
 * twice. */
frl_status frli_posix_flush(const frl_system *system, int descriptor) {
    while (system->fsync(descriptor) != 0)
        if (errno != EINTR) return frli_posix_failure();
    return FRL_OK;
}

/* The parent is not ours, so it may be unreadable, or on a read-only file system that cannot be flushed. */
frl_status frli_posix_flush_parent(const frl_system *system, int folder) {
    int parent = frli_posix_open_folder(system, folder, "..");
    if (parent < 0) return errno == EACCES ? FRL_OK : frli_posix_failure();
    frl_status status = frli_posix_flush(system, parent);
    system->close(parent);
    return status != FRL_OK && (latest_error == EINVAL || latest_error == EROFS) ? FRL_OK : status;
}

int frli_posix_set_mode(const frl_system *system, int descriptor, mode_t mode) {
    struct stat facts;
    if (system->fstat(descriptor, &facts) != 0) return -1;
    return (facts.st_mode & PERMISSIONS) == mode ? 0 : system->fchmod(descriptor, mode);
}

bool frli_posix_is_unsupported(void) {
    return errno == EPERM || errno == ENOTSUP || errno == ENOSYS || errno == EINVAL;
}

frl_status frli_posix_undo_umask(const frl_system *system, int descriptor, mode_t mode) {
    return frli_posix_set_mode(system, descriptor, mode) == 0 || frli_posix_is_unsupported()
               ? FRL_OK
               : frli_posix_failure();
}

typedef struct listing {
    frl_visitor *visit;
    void *user;
    frl_status status;
} listing;

static bool pass_on(void *user, const char *name) {
    listing *state = user;
    state->status = state->visit(state->user, name);
    return state->status == FRL_OK;
}

frl_status frli_posix_list(const frl_system *system, int folder, frl_visitor *visit, void *user) {
    listing state = {visit, user, FRL_OK};
    return system->list(folder, pass_on, &state) == 0 ? state.status : frli_posix_failure();
}

frl_status frli_posix_temporary_name(const frl_system *system, char out[FRLI_TEMPORARY_SIZE],
                                     const char *prefix) {
    uint8_t random[RANDOM_BYTES];
    FRL_REQUIRE(frli_posix_result(system->getentropy(random, sizeof random)));
    size_t len = strnlen(prefix, FRLI_TEMPORARY_SIZE - 2 * RANDOM_BYTES - 1);
    memcpy(out, prefix, len);
    frl_hex_write(out + len, random, sizeof random);
    out[len + 2 * sizeof random] = '\0';
    return FRL_OK;
}

bool frli_posix_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool same_time(struct timespec a, struct timespec b) {
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

bool frli_posix_same_state(const struct stat *a, const struct stat *b) {
    return frli_posix_same_file(a, b) && a->st_mode == b->st_mode && a->st_nlink == b->st_nlink &&
           a->st_size == b->st_size && same_time(a->st_mtim, b->st_mtim) && same_time(a->st_ctim, b->st_ctim);
}

static frl_status create_locked(frli_posix_file *file, struct stat *facts, const char *prefix) {
    const frl_system *system = file->system;
    char name[FRLI_TEMPORARY_SIZE];
    FRL_REQUIRE(frli_posix_temporary_name(system, name, prefix));
    file->descriptor = frli_posix_open_file(system, file->folder, name, O_RDWR | O_CREAT | O_EXCL);
    FRL_REQUIRE(frli_posix_result(file->descriptor));
    memcpy(file->temporary, name, sizeof name);
    /* The file system of a materialized copy need not have locks. */
    while (system->flock(file->descriptor, LOCK_EX) != 0 && errno != ENOLCK && !frli_posix_is_unsupported())
        if (errno != EINTR) return frli_posix_failure();
    return frli_posix_result(system->fstat(file->descriptor, facts));
}

frl_status frli_posix_stage(frli_posix_file *file, const char *prefix) {
    struct stat facts;
    file->descriptor = -1;
    FRL_REQUIRE(create_locked(file, &facts, prefix));
    while (facts.st_nlink == 0) { /* gc removed the file in the instant before it was locked. */
        file->system->close(file->descriptor);
        file->descriptor = -1;
        FRL_REQUIRE(create_locked(file, &facts, prefix));
    }
    if ((facts.st_mode & PERMISSIONS) == FRLI_PRIVATE_FILE) return FRL_OK;
    return frli_posix_undo_umask(file->system, file->descriptor, FRLI_PRIVATE_FILE);
}

frl_status frli_posix_drop_temporary(frli_posix_file *file) {
    FRL_REQUIRE(frli_posix_result(file->system->unlinkat(file->folder, file->temporary, 0)));
    *file->temporary = '\0';
    return FRL_OK;
}

frl_status frli_posix_read(void *from, void *buf, size_t cap, size_t *len, uint64_t offset) {
    const frli_posix_file *file = from;
    ssize_t count;
    while ((count = file->system->pread(file->descriptor, buf, FRL_LESSER(cap, LARGEST_CALL), offset)) < 0)
        if (errno != EINTR) return frli_posix_failure();
    *len = (size_t)count;
    return FRL_OK;
}

frl_status frli_posix_append(void *to, const void *bytes, size_t len) {
    const frli_posix_file *file = to;
    for (size_t done = 0; done < len;) {
        ssize_t count = file->system->write(file->descriptor, (const char *)bytes + done,
                                            FRL_LESSER(len - done, LARGEST_CALL));
        if (count == 0) errno = ENOSPC;
        if (count > 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return frli_posix_failure();
    }
    return FRL_OK;
}

static frl_status not_published(void) {
    if (errno == EEXIST) return FRL_OUTPUT_EXISTS;
    return frli_posix_is_unsupported() ? FRL_ATOMIC_PUBLISH_UNAVAILABLE : frli_posix_failure();
}

/* NFS has hard links but no exclusive rename, and FAT the reverse. */
frl_status frli_posix_publish(void *object) {
    frli_posix_file *file = object;
    const frl_system *system = file->system;
    if (system->rename_exclusive(file->folder, file->temporary, file->name) == 0) {
        *file->temporary = '\0';
        return FRL_OK;
    }
    if (!frli_posix_is_unsupported() ||
        system->linkat(file->folder, file->temporary, file->folder, file->name, 0) != 0)
        return not_published();
    return frli_posix_drop_temporary(file);
}

frl_status frli_posix_replace(void *object, const frl_object_tag *old) {
    (void)old;
    frli_posix_file *file = object;
    FRL_REQUIRE(
        frli_posix_result(file->system->renameat(file->folder, file->temporary, file->folder, file->name)));
    *file->temporary = '\0';
    return FRL_OK;
}

/* Whatever matters has been flushed, so closing has no error left to tell. */
void frli_posix_close_file(frli_posix_file *file) {
    if (*file->temporary) file->system->unlinkat(file->folder, file->temporary, 0);
    if (file->descriptor >= 0) file->system->close(file->descriptor);
}
