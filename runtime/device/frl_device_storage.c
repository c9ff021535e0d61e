/* The storage port on a small file system.
 *
 * Note [the device's mutex]. Every object and every listing holds the mutex from start to end. On littlefs
 * the blocks of a removed file are reused even while it is open, and a listing may miss a name that is
 * replaced meanwhile. Under the mutex neither happens, and the file system need not be thread-safe.
 *
 * A staged object is a numbered file in the root. The next writer takes the same number, so what a power cut
 * left is written over even if gc never runs. */
#include "frl_device_folders.h"

typedef struct object {
    frl_device *device;
    frl_place place; /* Where its file is. */
    frl_place destination;
    uint64_t position;
    char staged_name[sizeof FRL_TEMPORARY_PREFIX "0"];
    bool is_open, is_staged, must_discard;
    max_align_t file[];
} object;

static frl_status list(void *device, const char *folder, frl_visitor *visit, void *visitor) {
    frli_device_lock(device);
    return frli_device_unlock(device, frli_device_list(device, folder, visit, visitor));
}

static frl_status remove_name(void *user, frl_place place) {
    frl_device *device = user;
    frli_device_path path;
    if (!frli_device_path_of(&path, device, place)) return FRL_OK;
    frli_device_lock(device);
    frl_status status = frli_device_status(device, device->fs->remove(device->fs->user, path.text), FRL_OK);
    if (status == FRL_OK) frli_device_prune(device, place.folder);
    return frli_device_unlock(device, status);
}

static frl_status reclaim(void *device, frl_place place, bool is_dry_run) {
    return is_dry_run ? FRL_OK : remove_name(device, place);
}

static frl_status lock(void *device, void *handle, frl_place place) {
    frli_device_lock(device);
    *(object *)handle = (object){.device = device, .place = place};
    return FRL_OK;
}

static frl_status close_file(object *o) {
    const frl_file_system *fs = o->device->fs;
    int result = o->is_open ? fs->close(fs->user, o->file) : 0;
    o->is_open = false;
    return frli_device_status(o->device, result, FRL_IO_ERROR);
}

static void close_object(void *handle) {
    object *o = handle;
    frl_device *device = o->device;
    int cause = device->error; /* Clearing up after a failure must not hide it. */
    close_file(o);
    if (o->must_discard) remove_name(device, o->place);
    if (o->is_staged) device->staged_count--;
    device->error = cause;
    frli_device_unlock(device, FRL_OK);
}

static frl_status close_unless_ok(object *o, frl_status status) {
    if (status != FRL_OK) close_object(o);
    return status;
}

static frl_status status_of_file(frl_device *device, int result) {
    return result == FRL_FS_IS_A_FOLDER ? FRL_STORE_CORRUPT
                                        : frli_device_status(device, result, FRL_ARTIFACT_UNAVAILABLE);
}

static frl_status find(void *user, frl_object_facts *facts, frl_place place) {
    frl_device *device = user;
    frli_device_path path;
    if (!frli_device_path_of(&path, device, place)) return FRL_STORE_CORRUPT;
    frli_device_lock(device);
    int result = device->fs->stat(device->fs->user, &facts->size, path.text);
    return frli_device_unlock(device, status_of_file(device, result));
}

static frl_status open_file(object *o, uint64_t *size) {
    const frl_file_system *fs = o->device->fs;
    frli_device_path path;
    if (!frli_device_path_of(&path, o->device, o->place)) return FRL_STORE_CORRUPT;
    int result = fs->open(fs->user, o->file, size, path.text);
    o->is_open = result >= 0;
    o->position = 0;
    return status_of_file(o->device, result);
}

static frl_status open_object(void *device, void *handle, frl_object_facts *facts, frl_place place) {
    lock(device, handle, place);
    return close_unless_ok(handle, open_file(handle, &facts->size));
}

/* Reads come in order or start over, so opening again stands in for seeking. */
static frl_status read_file(void *from, void *buf, size_t cap, size_t *len, uint64_t offset) {
    object *o = from;
    const frl_file_system *fs = o->device->fs;
    *len = 0;
    if (!o->is_open || offset != o->position) {
        uint64_t size;
        if (offset != 0) return FRL_INTERNAL_ERROR;
        FRL_REQUIRE(close_file(o));
        FRL_REQUIRE(open_file(o, &size));
    }
    ptrdiff_t count = fs->read(fs->user, o->file, buf, cap);
    if (count < 0) return frli_device_status(o->device, (int)count, FRL_IO_ERROR);
    *len = (size_t)count;
    o->position += *len;
    return FRL_OK;
}

static frl_status create_file(object *o) {
    const frl_file_system *fs = o->device->fs;
    frli_device_path path;
    frli_device_path_of(&path, o->device, o->place);
    int result = fs->create(fs->user, o->file, path.text);
    if (result == FRL_FS_NO_ENTRY) {
        result = frli_device_make_folder(o->device, "");
        if (result >= 0) result = fs->create(fs->user, o->file, path.text);
    }
    o->is_open = result >= 0;
    return frli_device_status(o->device, result, FRL_IO_ERROR);
}

static frl_status stage(void *user, void *handle, frl_place place, const char *prefix, uint64_t size) {
    frl_device *device = user;
    const frl_file_system *fs = device->fs;
    if (fs->room && FRL_EQUALS(frl_str_of(prefix), FRL_BODY_PREFIX) && size >= fs->room(fs->user))
        return frli_device_status(device, FRL_FS_FULL, FRL_IO_ERROR);
    object *o = handle;
    lock(device, o, (frl_place){"", o->staged_name});
    memcpy(o->staged_name, FRL_TEMPORARY_PREFIX "0", sizeof o->staged_name);
    o->staged_name[sizeof o->staged_name - 2] = (char)('0' + device->staged_count++);
    o->destination = place;
    o->is_staged = o->must_discard = true;
    return close_unless_ok(o, create_file(o));
}

static frl_status append(void *to, const void *bytes, size_t len) {
    object *o = to;
    const frl_file_system *fs = o->device->fs;
    for (size_t done = 0; done < len;) {
        ptrdiff_t count = fs->write(fs->user, o->file, (const char *)bytes + done, len - done);
        if (count <= 0) return frli_device_status(o->device, count ? (int)count : FRL_FS_FULL, FRL_IO_ERROR);
        done += (size_t)count;
    }
    return FRL_OK;
}

/* The file is closed too, so that reading it back reads the flash, and not the file's cache. */
static frl_status flush(void *handle) {
    object *o = handle;
    const frl_file_system *fs = o->device->fs;
    FRL_REQUIRE(frli_device_status(o->device, fs->sync(fs->user, o->file), FRL_IO_ERROR));
    return close_file(o);
}

static FRL_NOINLINE int rename_file(const object *o) {
    const frl_file_system *fs = o->device->fs;
    frli_device_path from;
    frli_device_path to;
    return fs->rename(fs->user, frli_device_path_of(&from, o->device, o->place),
                      frli_device_path_of(&to, o->device, o->destination));
}

static frl_status replace(void *handle, const frl_object_tag *old) {
    (void)old;
    object *o = handle;
    FRL_REQUIRE(close_file(o));
    int result = rename_file(o);
    if (result == FRL_FS_NO_ENTRY) {
        result = frli_device_make_folder(o->device, o->destination.folder);
        if (result >= 0) result = rename_file(o);
        if (result < 0) frli_device_prune(o->device, o->destination.folder);
    }
    o->must_discard = result < 0;
    return frli_device_status(o->device, result, FRL_IO_ERROR);
}

static frl_status publish(void *handle) {
    object *o = handle;
    frl_status status = find(o->device, &(frl_object_facts){0}, o->destination);
    if (status == FRL_ARTIFACT_UNAVAILABLE) return replace(o, NULL);
    return status == FRL_OK || status == FRL_STORE_CORRUPT ? FRL_OUTPUT_EXISTS : status;
}

static const char *explain(void *user) {
    enum { NO_MEMORY = -12, LONG_NAME = -36, LONG_NAME_IN_NEWLIB = -91 };
    frl_device *device = user;
    frli_device_lock(device);
    int error = device->error;
    frli_device_unlock(device, FRL_OK);
    switch (error) {
    case FRL_FS_FULL: return "the file system is full";
    case FRL_FS_NO_ENTRY: return "the folder above the store is missing";
    case NO_MEMORY: return "the file system lacks memory";
    case FRL_FS_READ_ONLY: return "the file system is read-only";
    case LONG_NAME:
    case LONG_NAME_IN_NEWLIB: return "the file system must take names of 70 bytes";
    default: return "the file system failed";
    }
}

/* After a power cut in the middle of a rename, littlefs 2.11 hides the name next to the old one, be it all
 * the bodies or a label, until it has finished the move. Any call that could write makes it do so, even this.
 */
static frl_status finish_interrupted_rename(frl_device *device) {
    frl_status status = remove_name(device, (frl_place){"", FRL_TEMPORARY_PREFIX "none"});
    return status == FRL_IO_ERROR && device->error == FRL_FS_READ_ONLY ? FRL_OK : status;
}

frl_status frl_device_init(frl_device *out, const frl_file_system *fs, const char *root,
                           frl_store_mode mode) {
    size_t len = strlen(root);
    while (len > 0 && root[len - 1] == '/') len--;
    *out = (frl_device){
        .storage = {.user = out,
                    .name = root,
                    .object_size = sizeof(object) + fs->file_size,
                    .has_one_lock = true,
                    .is_private = true,
                    .list = list,
                    .find = find,
                    .remove = remove_name,
                    .reclaim = reclaim,
                    .open = open_object,
                    .stage = stage,
                    .lock = lock,
                    .read = read_file,
                    .append = append,
                    .flush = flush,
                    .publish = publish,
                    .replace = replace,
                    .close = close_object,
                    .explain = explain},
        .fs = fs,
        .root_len = (uint8_t)FRL_LESSER(len, FRL_DEVICE_LONGEST_ROOT),
        .is_read_only = mode == FRL_STORE_INSPECT,
    };
    return *root && len <= FRL_DEVICE_LONGEST_ROOT ? finish_interrupted_rename(out) : FRL_STORE_PATH_INVALID;
}
