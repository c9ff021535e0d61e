/* The storage port on a POSIX file system. Every name is opened relative to its folder's descriptor. */
#define _DEFAULT_SOURCE

#include "frl_posix_files.h"

#include "frl_layout.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>

enum { LONGEST_FOLDER = 32 };

typedef struct disk {
    const frl_system *system;
    /* The root comes first. They change only while a store is being opened. */
    struct {
        char path[LONGEST_FOLDER];
        int descriptor;
    } fixed[FRL_FIXED_FOLDERS];
    size_t fixed_count;
} disk;

typedef struct object {
    frl_posix_file file;
    const disk *disk;
    struct stat before;
    bool is_locked;
    char name[];
} object;

static bool is_fixed_descriptor(const disk *d, int folder) {
    for (size_t i = 0; i < d->fixed_count; i++)
        if (d->fixed[i].descriptor == folder) return true;
    return false;
}

static void leave(const disk *d, int folder) {
    if (folder >= 0 && !is_fixed_descriptor(d, folder)) d->system->close(folder);
}

/* Goes down from the deepest fixed folder on the path. FRL_ARTIFACT_UNAVAILABLE if a folder is missing. */
static frl_status enter(const disk *d, int *out, const char *path, bool makes) {
    size_t done = 0;
    *out = d->fixed[0].descriptor;
    for (size_t i = 1; i < d->fixed_count; i++) {
        size_t len = strlen(d->fixed[i].path);
        if (len <= done || strncmp(path, d->fixed[i].path, len) != 0 || (path[len] && path[len] != '/'))
            continue;
        done = len;
        *out = d->fixed[i].descriptor;
    }
    while (path[done]) {
        done += path[done] == '/';
        size_t len = strcspn(path + done, "/");
        char name[LONGEST_FOLDER];
        snprintf(name, sizeof name, "%.*s", (int)len, path + done);
        done += len;
        int parent = *out;
        *out = (makes ? frl_posix_make_folder : frl_posix_open_folder)(d->system, parent, name);
        frl_status status = *out >= 0                      ? FRL_OK
                            : errno == ENOENT && !makes    ? FRL_ARTIFACT_UNAVAILABLE
                            : frl_posix_path_is_at_fault() ? FRL_STORE_PATH_INVALID
                                                           : frl_posix_failure();
        leave(d, parent);
        FRL_REQUIRE(status);
    }
    return FRL_OK;
}

/* For a folder that has been prepared. */
static frl_status enter_to_write(const disk *d, int *out, const char *path) {
    frl_status status = enter(d, out, path, false);
    return status == FRL_ARTIFACT_UNAVAILABLE ? FRL_STORE_PATH_INVALID : status;
}

static frl_status prepare(void *user, const char *path, bool is_fixed) {
    disk *d = user;
    int folder;
    FRL_REQUIRE(enter(d, &folder, path, true));
    frl_status status = FRL_OK;
    if (frl_posix_set_mode(d->system, folder, FRL_PRIVATE_FOLDER) != 0) {
        status = frl_posix_path_is_at_fault() ? FRL_STORE_PATH_INVALID : frl_posix_failure();
    } else if (is_fixed && !is_fixed_descriptor(d, folder) && d->fixed_count < FRL_FIXED_FOLDERS) {
        snprintf(d->fixed[d->fixed_count].path, LONGEST_FOLDER, "%s", path);
        d->fixed[d->fixed_count++].descriptor = folder;
    }
    leave(d, folder);
    return status;
}

static frl_status settle(void *user, const char *path) {
    const disk *d = user;
    int folder;
    FRL_REQUIRE(enter_to_write(d, &folder, path));
    frl_status status = frl_posix_flush(d->system, folder);
    if (status == FRL_OK && !*path) status = frl_posix_flush_parent(d->system, folder);
    leave(d, folder);
    return status;
}

static frl_status list(void *user, const char *path, frl_visitor *visit, void *visitor) {
    const disk *d = user;
    int folder;
    FRL_REQUIRE(enter(d, &folder, path, false));
    frl_status status = frl_posix_list(d->system, folder, visit, visitor);
    leave(d, folder);
    return status;
}

static void close_object(void *handle) {
    object *o = handle;
    /* A child that was forked meanwhile shares the lock, so closing alone would not release it. */
    if (o->is_locked) o->file.system->flock(o->file.descriptor, LOCK_UN);
    frl_posix_close_file(&o->file);
    leave(o->disk, o->file.folder);
    free(o);
}

/* Takes over the folder. */
static frl_status new_object(const disk *d, object **out, int folder, const char *name) {
    size_t size = strlen(name) + 1;
    *out = malloc(sizeof **out + size);
    if (!*out) {
        leave(d, folder);
        return FRL_INTERNAL_ERROR;
    }
    **out = (object){.file = {.system = d->system, .folder = folder, .descriptor = -1}, .disk = d};
    (*out)->file.name = memcpy((*out)->name, name, size);
    return FRL_OK;
}

static frl_status object_to_write(const disk *d, object **out, frl_place place) {
    int folder;
    FRL_REQUIRE(enter_to_write(d, &folder, place.folder));
    return new_object(d, out, folder, place.name);
}

static frl_status hand_over(void **out, object *o, frl_status status) {
    if (status == FRL_OK)
        *out = o;
    else
        close_object(o);
    return status;
}

static frl_status look_up(object *o) {
    if (o->file.system->fstatat(o->file.folder, o->name, &o->before, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT ? FRL_ARTIFACT_UNAVAILABLE : frl_posix_failure();
    return S_ISREG(o->before.st_mode) ? FRL_OK : FRL_STORE_CORRUPT;
}

static frl_status open_regular(frl_posix_file *file, struct stat *facts, int flags) {
    file->descriptor = frl_posix_open_file(file->system, file->folder, file->name, flags);
    if (file->descriptor < 0) {
        if (errno == ENOENT && !(flags & O_CREAT)) return FRL_ARTIFACT_UNAVAILABLE;
        return errno == ELOOP || errno == EISDIR || errno == ENXIO ? FRL_STORE_CORRUPT : frl_posix_failure();
    }
    FRL_REQUIRE(frl_posix_result(file->system->fstat(file->descriptor, facts)));
    return S_ISREG(facts->st_mode) ? FRL_OK : FRL_STORE_CORRUPT;
}

static frl_status open_object(void *user, void **out, frl_object_facts *facts, frl_place place) {
    int folder;
    object *o;
    FRL_REQUIRE(enter(user, &folder, place.folder, false));
    FRL_REQUIRE(new_object(user, &o, folder, place.name));
    struct stat opened;
    frl_status status = look_up(o); /* First, since merely opening a device can act on it. */
    if (status == FRL_OK) status = open_regular(&o->file, &opened, O_RDONLY);
    if (status == FRL_OK) *facts = (frl_object_facts){(uint64_t)opened.st_size, opened.st_nlink > 1};
    return hand_over(out, o, status);
}

static frl_status confirm(void *handle) {
    const object *o = handle;
    struct stat now;
    FRL_REQUIRE(frl_posix_result(o->file.system->fstat(o->file.descriptor, &now)));
    return frl_posix_same_state(&o->before, &now) ? FRL_OK : FRL_DIGEST_MISMATCH;
}

static frl_status drop_if_twin(void *user, const char *name) {
    const object *o = user;
    const frl_system *system = o->file.system;
    struct stat facts;
    if (strncmp(name, FRL_BODY_PREFIX, strlen(FRL_BODY_PREFIX)) != 0) return FRL_OK;
    /* Writers of other bodies share the folder, so their names come and go. */
    if (system->fstatat(o->file.folder, name, &facts, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT ? FRL_OK : frl_posix_failure();
    return frl_posix_same_file(&facts, &o->before)
               ? frl_posix_result(system->unlinkat(o->file.folder, name, 0))
               : FRL_OK;
}

static frl_status recover(void *user, frl_place place) {
    object *o;
    FRL_REQUIRE(object_to_write(user, &o, place));
    frl_status status = look_up(o);
    if (status == FRL_OK) status = frl_posix_list(o->file.system, o->file.folder, drop_if_twin, o);
    close_object(o);
    return status;
}

static frl_status stage(void *user, void **out, frl_place place, const char *prefix) {
    object *o;
    FRL_REQUIRE(object_to_write(user, &o, place));
    return hand_over(out, o, frl_posix_stage(&o->file, prefix));
}

static frl_status scratch_in(const disk *d, void **out, int folder) {
    object *o;
    FRL_REQUIRE(frl_posix_result(folder));
    FRL_REQUIRE(new_object(d, &o, folder, ""));
    frl_status status = frl_posix_stage(&o->file, FRL_TEMPORARY_PREFIX);
    return hand_over(out, o, status == FRL_OK ? frl_posix_drop_temporary(&o->file) : status);
}

/* The bytes stay on the store's own medium, unless that is read-only. */
static frl_status scratch(void *user, void **out) {
    const disk *d = user;
    frl_status status = scratch_in(d, out, d->fixed[0].descriptor);
    if (status != FRL_IO_ERROR || (frl_posix_error() != EROFS && frl_posix_error() != EACCES)) return status;
    const char *folder = getenv("TMPDIR");
    return scratch_in(d, out,
                      d->system->openat(AT_FDCWD, folder && *folder ? folder : "/tmp",
                                        O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0));
}

static frl_status take_lock(object *o) {
    const frl_system *system = o->file.system;
    FRL_REQUIRE(
        open_regular(&o->file, &o->before, O_RDWR | O_CREAT)); /* NFS locks only what is open to write. */
    if ((o->before.st_mode & FRL_PRIVATE_FILE) != FRL_PRIVATE_FILE)
        FRL_REQUIRE(frl_posix_result(system->fchmod(o->file.descriptor, FRL_PRIVATE_FILE)));
    while (system->flock(o->file.descriptor, LOCK_EX) != 0)
        if (errno != EINTR) return frl_posix_failure();
    o->is_locked = true;
    return FRL_OK;
}

static frl_status lock(void *user, void **out, frl_place place) {
    object *o;
    FRL_REQUIRE(object_to_write(user, &o, place));
    return hand_over(out, o, take_lock(o));
}

static frl_status flush(void *handle) {
    const frl_posix_file *file = handle;
    return frl_posix_flush(file->system, file->descriptor);
}

static frl_status open_root(const frl_system *system, int *out, const char *root, frl_store_mode mode) {
    if (mode == FRL_STORE_CREATE)
        return frl_posix_make_path(system, out, frl_str_of(root), FRL_STORE_PATH_INVALID);
    char *path = strndup(root, frl_posix_trimmed(root));
    if (!path) return FRL_INTERNAL_ERROR;
    *out = frl_posix_open_folder(system, AT_FDCWD, path);
    frl_status status = *out >= 0                      ? FRL_OK
                        : frl_posix_path_is_at_fault() ? FRL_STORE_PATH_INVALID
                                                       : frl_posix_failure();
    free(path);
    return status;
}

frl_status frl_posix_open(frl_storage_port *out, const frl_system *system, const char *root,
                          frl_store_mode mode) {
    *out = (frl_storage_port){0};
    int folder;
    FRL_REQUIRE(open_root(system, &folder, root, mode));
    disk *d = malloc(sizeof *d);
    if (!d) {
        system->close(folder);
        return FRL_INTERNAL_ERROR;
    }
    *d = (disk){.system = system, .fixed = {{"", folder}}, .fixed_count = 1};
    *out = (frl_storage_port){
        .user = d,
        .prepare = prepare,
        .settle = settle,
        .list = list,
        .recover = recover,
        .open = open_object,
        .stage = stage,
        .scratch = scratch,
        .lock = lock,
        .read = frl_posix_read,
        .append = frl_posix_append,
        .confirm = confirm,
        .flush = flush,
        .publish = frl_posix_publish,
        .replace = frl_posix_replace,
        .close = close_object,
    };
    return FRL_OK;
}

void frl_posix_close(frl_storage_port *storage) {
    disk *d = storage->user;
    for (size_t i = 0; d && i < d->fixed_count; i++) d->system->close(d->fixed[i].descriptor);
    free(d);
    *storage = (frl_storage_port){0};
}
