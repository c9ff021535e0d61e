#define _DEFAULT_SOURCE

#include "frl_posix_folders.h"

#include "internal/layers/frl_hex.h"

static bool is_fixed(const frli_posix_root *root, int folder) {
    for (size_t i = 0; i < root->fixed_count; i++)
        if (root->fixed[i].descriptor == folder) return true;
    return false;
}

void frli_posix_leave(const frli_posix_root *root, int folder) {
    if (folder >= 0 && !is_fixed(root, folder)) root->system->close(folder);
}

static frl_status not_entered(bool makes) {
    if (errno == ENOENT && !makes) return FRL_ARTIFACT_UNAVAILABLE;
    /* For a read-only store, the system's own message is the clearest. */
    bool is_read_only = errno == EROFS || (makes && (errno == EACCES || errno == EPERM));
    return frli_posix_path_is_at_fault() && !is_read_only ? FRL_STORE_PATH_INVALID : frli_posix_failure();
}

/* Goes down from the deepest fixed folder on the path. */
static frl_status descend(const frli_posix_root *root, int *out, const char *path, bool makes) {
    size_t done = 0;
    *out = root->fixed[0].descriptor;
    for (size_t i = 1; i < root->fixed_count; i++) {
        const char *fixed = root->fixed[i].path;
        size_t len = *fixed == *path ? strlen(fixed) : 0;
        if (len <= done || strncmp(path, fixed, len) != 0 || (path[len] && path[len] != '/')) continue;
        done = len;
        *out = root->fixed[i].descriptor;
    }
    while (path[done]) {
        done += path[done] == '/';
        size_t len = strcspn(path + done, "/");
        char name[FRL_FOLDER_SIZE] = "";
        memcpy(name, path + done, FRL_LESSER(len, sizeof name - 1));
        done += len;
        int parent = *out;
        *out = (makes ? frli_posix_make_folder : frli_posix_open_folder)(root->system, parent, name);
        frl_status status = *out >= 0 ? FRL_OK : not_entered(makes);
        frli_posix_leave(root, parent);
        FRL_REQUIRE(status);
    }
    return FRL_OK;
}

frl_status frli_posix_enter(const frli_posix_root *root, int *out, const char *path) {
    return descend(root, out, path, false);
}

/* NULL for a folder that is written too seldom to be remembered. See note [anchored folders]. */
static atomic_bool *anchor_flag(frli_posix_root *root, const char *path) {
    for (size_t i = 0; i < root->fixed_count; i++)
        if (strcmp(path, root->fixed[i].path) == 0) return &root->fixed[i].is_anchored;
    const char *slash = strrchr(path, '/');
    uint8_t shard;
    return slash && strlen(slash + 1) == 2 && frl_hex_read(&shard, 1, slash + 1)
               ? &root->is_shard_anchored[shard]
               : NULL;
}

static frl_status make_private(frli_posix_root *root, int *out, const char *path) {
    FRL_REQUIRE(descend(root, out, path, true));
    if (frli_posix_set_mode(root->system, *out, FRLI_PRIVATE_FOLDER) == 0) return FRL_OK;
    frl_status status =
        frli_posix_path_is_at_fault() && errno != EROFS ? FRL_STORE_PATH_INVALID : frli_posix_failure();
    frli_posix_leave(root, *out);
    return status;
}

frl_status frli_posix_enter_to_write(frli_posix_root *root, int *out, const char *path) {
    atomic_bool *is_anchored = anchor_flag(root, path);
    frl_status status = frli_posix_enter(root, out, path);
    if (status == FRL_OK) {
        if (is_fixed(root, *out) || (is_anchored && atomic_load(is_anchored))) return FRL_OK;
        frli_posix_leave(root, *out);
    } else if (status != FRL_ARTIFACT_UNAVAILABLE) {
        return status;
    } else if (is_anchored) {
        atomic_store(is_anchored, false);
    }
    return make_private(root, out, path);
}

frl_status frli_posix_prepare(void *user, const char *path, bool may_change) {
    frli_posix_root *root = user;
    int folder;
    frl_status status =
        may_change ? make_private(root, &folder, path) : frli_posix_enter(root, &folder, path);
    if (status != FRL_OK && !may_change) return FRL_OK; /* Whatever uses the folder will tell. */
    /* A store that is read-only can still be read, and its first write will tell why it fails. */
    int error = frl_posix_error();
    if (status == FRL_IO_ERROR && (error == EROFS || error == EACCES || error == EPERM)) return FRL_OK;
    FRL_REQUIRE(status);
    if (!is_fixed(root, folder) && root->fixed_count < FRL_FIXED_FOLDERS) {
        struct frli_fixed_folder *fixed = &root->fixed[root->fixed_count++];
        memcpy(fixed->path, path, strnlen(path, sizeof fixed->path - 1));
        fixed->descriptor = folder;
    }
    frli_posix_leave(root, folder);
    return FRL_OK;
}

static size_t parent_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) : 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): folders are two deep. */
frl_status frli_posix_settle(void *user, const char *path) {
    frli_posix_root *root = user;
    int folder;
    frl_status status = frli_posix_enter(root, &folder, path);
    if (status != FRL_OK) return status == FRL_ARTIFACT_UNAVAILABLE ? FRL_OK : status;
    atomic_bool *is_anchored = anchor_flag(root, path);
    bool was_anchored = is_anchored && atomic_load(is_anchored);
    status = frli_posix_flush(root->system, folder);
    if (status == FRL_OK && !was_anchored && !*path) status = frli_posix_flush_parent(root->system, folder);
    frli_posix_leave(root, folder);
    FRL_REQUIRE(status);
    size_t len = strlen(path);
    if (!was_anchored && len > 0) {
        char parent[FRL_FOLDER_SIZE] = "";
        memcpy(parent, path, FRL_LESSER(parent_length(path), sizeof parent - 1));
        FRL_REQUIRE(frli_posix_settle(root, parent));
    }
    if (is_anchored) atomic_store(is_anchored, true);
    /* The fixed folders in this one were there before it was flushed. */
    for (size_t i = 1; i < root->fixed_count; i++)
        if (parent_length(root->fixed[i].path) == len && strncmp(root->fixed[i].path, path, len) == 0)
            atomic_store(&root->fixed[i].is_anchored, true);
    return FRL_OK;
}
