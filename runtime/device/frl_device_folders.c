#include "frl_device_folders.h"

typedef struct frl_device_listing {
    struct frl_device_listing *outer;
    const char *folder;
    frl_visitor *visit;
    void *visitor;
    frl_status status;
    bool has_names, has_lost_names;
} listing;

void frli_device_lock(const frl_device *device) {
    if (device->fs->lock) device->fs->lock(device->fs->user);
}

frl_status frli_device_unlock(const frl_device *device, frl_status status) {
    if (device->fs->unlock) device->fs->unlock(device->fs->user);
    return status;
}

static char *append_part(char *end, const char *part) {
    if (*part) *end++ = '/';
    while (*part) *end++ = *part++;
    return end;
}

char *frli_device_path_of(frli_device_path *out, const frl_device *device, frl_place place) {
    if (strlen(place.name) >= FRL_NAME_SIZE) return NULL;
    memcpy(out->text, device->storage.name, device->root_len);
    char *end = append_part(append_part(out->text + device->root_len, place.folder), place.name);
    if (end == out->text) *end++ = '/';
    *end = '\0';
    return out->text;
}

frl_status frli_device_status(frl_device *device, int result, frl_status if_absent) {
    if (result >= 0) return FRL_OK;
    frl_status status = result == FRL_FS_NO_ENTRY       ? if_absent
                        : result == FRL_FS_NOT_A_FOLDER ? FRL_STORE_PATH_INVALID
                                                        : FRL_IO_ERROR;
    if (status == FRL_IO_ERROR) device->error = result;
    return status;
}

int frli_device_make_folder(const frl_device *device, const char *folder) {
    frli_device_path path;
    char *end = frli_device_path_of(&path, device, (frl_place){folder, ""}) + device->root_len;
    /* The root is there by the time that anything goes below it. */
    if (*folder) end++;
    for (;; end++) {
        char next = *end;
        if (next != '/' && next != '\0') continue;
        *end = '\0';
        int result = device->fs->mkdir(device->fs->user, path.text);
        if (result < 0 && result != FRL_FS_EXISTS) return result;
        if (next == '\0') return 0;
        *end = next;
    }
}

static bool is_dots(const char *name) {
    return name[0] == '.' && (name[1] == '\0' || (name[1] == '.' && name[2] == '\0'));
}

static bool visit_name(void *user, const char *name) {
    listing *names = user;
    if (is_dots(name)) return true;
    names->has_names = true;
    if (!names->visit) return false;
    names->status = names->visit(names->visitor, name);
    return names->status == FRL_OK;
}

/* Not inlined, so that the path is on the stack only while it is needed. */
static FRL_NOINLINE bool remove_if_empty(frl_device *device, const char *folder) {
    for (listing *open = device->listings; open; open = open->outer) {
        if (!FRL_EQUALS(frl_str_of(open->folder), folder)) continue;
        open->has_lost_names = true;
        return false;
    }
    const frl_file_system *fs = device->fs;
    frli_device_path path;
    listing names = {0};
    frli_device_path_of(&path, device, (frl_place){folder, ""});
    return fs->list(fs->user, path.text, visit_name, &names) >= 0 && !names.has_names &&
           fs->remove(fs->user, path.text) >= 0;
}

/* A folder that stays is only a waste, so failures do not count. */
void frli_device_prune(frl_device *device, const char *folder) {
    char rest[FRL_FOLDER_SIZE];
    size_t len = strlen(folder);
    memcpy(rest, folder, len + 1);
    while (len > 0 && !device->is_read_only && remove_if_empty(device, rest)) {
        while (len > 0 && rest[len] != '/') len--;
        rest[len] = '\0';
    }
}

frl_status frli_device_list(frl_device *device, const char *folder, frl_visitor *visit, void *visitor) {
    frli_device_path path;
    listing names = {.outer = device->listings, .folder = folder, .visit = visit, .visitor = visitor};
    frli_device_path_of(&path, device, (frl_place){folder, ""});
    device->listings = &names;
    int result = device->fs->list(device->fs->user, path.text, visit_name, &names);
    device->listings = names.outer;
    /* A folder that was empty all along is what a power cut left. */
    if (result >= 0 && (names.has_lost_names || !names.has_names)) frli_device_prune(device, folder);
    FRL_REQUIRE(names.status);
    return frli_device_status(device, result, FRL_ARTIFACT_UNAVAILABLE);
}
