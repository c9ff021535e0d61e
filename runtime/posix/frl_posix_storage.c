/* The storage port on a POSIX file system. Every name is opened relative to its folder's descriptor. This
 * file and those that it calls use nothing of the store, so -lferrule_hosted may come after
 * -lferrule_store. */
#define _DEFAULT_SOURCE

#include "frl_posix_folders.h"

#include <stdlib.h>
#include <sys/file.h>

typedef struct object {
    frli_posix_file file; /* First, so that the functions on files take an object too. */
    const frli_posix_root *root;
    struct stat opened;
    bool is_locked;
} object;

static frl_status list(void *user, const char *path, frl_visitor *visit, void *visitor) {
    const frli_posix_root *root = user;
    int folder;
    FRL_REQUIRE(frli_posix_enter(root, &folder, path));
    frl_status status = frli_posix_list(root->system, folder, visit, visitor);
    frli_posix_leave(root, folder);
    return status;
}

static void close_object(void *handle) {
    object *o = handle;
    /* A child that was forked meanwhile shares the lock, so closing alone would not release it. */
    if (o->is_locked) o->file.system->flock(o->file.descriptor, LOCK_UN);
    frli_posix_close_file(&o->file);
    frli_posix_leave(o->root, o->file.folder);
}

static frl_status close_with(object *o, frl_status status) {
    close_object(o);
    return status;
}

static frl_status close_unless_ok(object *o, frl_status status) {
    return status == FRL_OK ? FRL_OK : close_with(o, status);
}

static frl_status begin(frli_posix_root *root, object *o, frl_place place, bool writes) {
    *o = (object){.file = {.system = root->system, .descriptor = -1, .name = place.name}, .root = root};
    return writes ? frli_posix_enter_to_write(root, &o->file.folder, place.folder)
                  : frli_posix_enter(root, &o->file.folder, place.folder);
}

static frl_status describe(frl_object_facts *out, const struct stat *facts) {
    out->size = (uint64_t)facts->st_size;
    out->is_shared = facts->st_nlink > 1;
    return S_ISREG(facts->st_mode) ? FRL_OK : FRL_STORE_CORRUPT;
}

static frl_status look_up(object *o, frl_object_facts *facts) {
    if (o->file.system->fstatat(o->file.folder, o->file.name, &o->opened, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT ? FRL_ARTIFACT_UNAVAILABLE : frli_posix_failure();
    return describe(facts, &o->opened);
}

static frl_status find(void *user, frl_object_facts *facts, frl_place place) {
    object o;
    FRL_REQUIRE(begin(user, &o, place, false));
    return close_with(&o, look_up(&o, facts));
}

static frl_status unlink_name(const object *o, const char *name) {
    return o->file.system->unlinkat(o->file.folder, name, 0) == 0 || errno == ENOENT ? FRL_OK
                                                                                     : frli_posix_failure();
}

static frl_status remove_name(void *user, frl_place place) {
    object o;
    frl_status status = begin(user, &o, place, false);
    if (status != FRL_OK) return status == FRL_ARTIFACT_UNAVAILABLE ? FRL_OK : status;
    return close_with(&o, unlink_name(&o, place.name));
}

static frl_status open_regular(object *o, frl_object_facts *facts, int flags) {
    frli_posix_file *file = &o->file;
    file->descriptor = frli_posix_open_file(file->system, file->folder, file->name, flags);
    if (file->descriptor < 0) {
        if (errno == ENOENT && !(flags & O_CREAT)) return FRL_ARTIFACT_UNAVAILABLE;
        return errno == ELOOP || errno == EISDIR || errno == ENXIO ? FRL_STORE_CORRUPT : frli_posix_failure();
    }
    FRL_REQUIRE(frli_posix_result(file->system->fstat(file->descriptor, &o->opened)));
    return describe(facts, &o->opened);
}

static frl_status open_object(void *user, void *handle, frl_object_facts *facts, frl_place place) {
    FRL_REQUIRE(begin(user, handle, place, false));
    return close_unless_ok(handle, open_regular(handle, facts, O_RDONLY));
}

static frl_status confirm(void *handle) {
    const object *o = handle;
    struct stat now;
    FRL_REQUIRE(frli_posix_result(o->file.system->fstat(o->file.descriptor, &now)));
    return frli_posix_same_state(&o->opened, &now) ? FRL_OK : FRL_DIGEST_MISMATCH;
}

/* A writer holds the `flock` of its temporary file. A shared one needs no right to write, and conflicts too.
 */
static frl_status reclaim(void *user, frl_place place, bool is_dry_run) {
    object o;
    FRL_REQUIRE(begin(user, &o, place, false));
    frl_status status = open_regular(&o, &(frl_object_facts){0}, O_RDONLY);
    if (status == FRL_OK && o.file.system->flock(o.file.descriptor, LOCK_SH | LOCK_NB) != 0)
        status = errno == EWOULDBLOCK ? FRL_OUTPUT_EXISTS : frli_posix_failure();
    if (status == FRL_OK) status = look_up(&o, &(frl_object_facts){0}); /* Its writer may have finished. */
    if (status == FRL_OK && !is_dry_run) status = unlink_name(&o, place.name);
    return close_with(&o, status);
}

static frl_status drop_if_twin(void *user, const char *name) {
    const object *o = user;
    struct stat facts;
    if (strncmp(name, FRL_BODY_PREFIX, strlen(FRL_BODY_PREFIX)) != 0) return FRL_OK;
    /* Writers of other bodies share the folder, so their names come and go. */
    if (o->file.system->fstatat(o->file.folder, name, &facts, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT ? FRL_OK : frli_posix_failure();
    return frli_posix_same_file(&facts, &o->opened) ? unlink_name(o, name) : FRL_OK;
}

static frl_status recover(void *user, frl_place place) {
    object o;
    FRL_REQUIRE(begin(user, &o, place, false));
    frl_status status = look_up(&o, &(frl_object_facts){0});
    if (status == FRL_OK) status = frli_posix_list(o.file.system, o.file.folder, drop_if_twin, &o);
    return close_with(&o, status);
}

static frl_status stage(void *user, void *handle, frl_place place, const char *prefix, uint64_t size) {
    (void)size;
    FRL_REQUIRE(begin(user, handle, place, true));
    return close_unless_ok(handle, frli_posix_stage(handle, prefix));
}

static frl_status scratch_in(const frli_posix_root *root, object *o, int folder) {
    FRL_REQUIRE(frli_posix_result(folder));
    *o = (object){.file = {.system = root->system, .folder = folder}, .root = root};
    frl_status status = frli_posix_stage(&o->file, FRL_TEMPORARY_PREFIX);
    return close_unless_ok(o, status == FRL_OK ? frli_posix_drop_temporary(&o->file) : status);
}

/* The bytes stay on the store's own medium, unless that is read-only. */
static frl_status scratch(void *user, void *handle) {
    const frli_posix_root *root = user;
    frl_status status = scratch_in(root, handle, root->fixed[0].descriptor);
    if (status != FRL_IO_ERROR || (frl_posix_error() != EROFS && frl_posix_error() != EACCES)) return status;
    const char *folder = getenv("TMPDIR");
    return scratch_in(root, handle,
                      root->system->openat(AT_FDCWD, folder && *folder ? folder : "/tmp",
                                           O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0));
}

static frl_status take_lock(object *o) {
    const frl_system *system = o->file.system;
    /* NFS locks only what is open to write. */
    FRL_REQUIRE(open_regular(o, &(frl_object_facts){0}, O_RDWR | O_CREAT));
    if ((o->opened.st_mode & FRLI_PRIVATE_FILE) != FRLI_PRIVATE_FILE)
        FRL_REQUIRE(frli_posix_result(system->fchmod(o->file.descriptor, FRLI_PRIVATE_FILE)));
    while (system->flock(o->file.descriptor, LOCK_EX) != 0)
        if (errno != EINTR) return frli_posix_failure();
    o->is_locked = true;
    return FRL_OK;
}

static frl_status lock(void *user, void *handle, frl_place place) {
    FRL_REQUIRE(begin(user, handle, place, true));
    return close_unless_ok(handle, take_lock(handle));
}

static frl_status flush(void *handle) {
    const frli_posix_file *file = handle;
    return frli_posix_flush(file->system, file->descriptor);
}

/* A folder of the store may be the mount point of another disk. */
static frl_status flush_all(void *user) {
    const frli_posix_root *root = user;
    const frl_system *system = root->system;
    dev_t home = 0;
    for (size_t i = 0; i < root->fixed_count; i++) {
        int folder = root->fixed[i].descriptor;
        struct stat facts;
        FRL_REQUIRE(frli_posix_result(system->fstat(folder, &facts)));
        if (i == 0) home = facts.st_dev;
        if (i == 0 || facts.st_dev != home) FRL_REQUIRE(frli_posix_result(system->syncfs(folder)));
    }
    /* Some kernels report a failed journal commit only to fsync. */
    return frli_posix_flush(system, root->fixed[0].descriptor);
}

static const char *explain(void *user) {
    (void)user;
    return strerror(frl_posix_error());
}

static frl_status open_root(const frl_system *system, int *out, const char *root, frl_store_mode mode) {
    if (mode == FRL_STORE_CREATE)
        return frli_posix_make_path(system, out, frl_str_of(root), FRL_STORE_PATH_INVALID);
    char *path = strndup(root, frli_posix_trimmed(root));
    if (!path) return FRL_INTERNAL_ERROR;
    *out = frli_posix_open_folder(system, AT_FDCWD, path);
    frl_status status = *out >= 0                       ? FRL_OK
                        : frli_posix_path_is_at_fault() ? FRL_STORE_PATH_INVALID
                                                        : frli_posix_failure();
    free(path);
    return status;
}

frl_status frl_posix_open(frl_storage_port *out, const frl_system *system, const char *root,
                          frl_store_mode mode) {
    *out = (frl_storage_port){0};
    int folder;
    FRL_REQUIRE(open_root(system, &folder, root, mode));
    size_t path_size = strlen(root) + 1;
    frli_posix_root *state = calloc(1, sizeof *state + path_size);
    if (!state) {
        system->close(folder);
        return FRL_INTERNAL_ERROR;
    }
    state->system = system;
    state->fixed[state->fixed_count++].descriptor = folder;
    *out = (frl_storage_port){
        .user = state,
        .name = memcpy(state->path, root, path_size),
        .object_size = sizeof(object),
        .list = list,
        .settle = frli_posix_settle,
        .prepare = frli_posix_prepare,
        .find = find,
        .remove = remove_name,
        .reclaim = reclaim,
        .recover = recover,
        .open = open_object,
        .stage = stage,
        .scratch = scratch,
        .lock = lock,
        .read = frli_posix_read,
        .append = frli_posix_append,
        .confirm = confirm,
        .flush = flush,
        .flush_all = system->trusts_syncfs && system->trusts_syncfs(folder) ? flush_all : NULL,
        .publish = frli_posix_publish,
        .replace = frli_posix_replace,
        .close = close_object,
        .explain = explain,
    };
    return FRL_OK;
}

void frl_posix_close(frl_storage_port *storage) {
    frli_posix_root *root = storage->user;
    for (size_t i = 0; root && i < root->fixed_count; i++) root->system->close(root->fixed[i].descriptor);
    free(root);
    *storage = (frl_storage_port){0};
}
