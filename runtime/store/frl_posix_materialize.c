/* Copies out of a store. Each copy is built under a temporary name, checked, and only then given its own. */
#define _DEFAULT_SOURCE

#include "frl_posix_files.h"

#include "frl_blobs.h"

/* Opens the destination's parent, and finds its last name. The caller closes `out->folder`. */
static frl_status claim(frl_job *job, frl_posix_file *out, frl_posix_path destination) {
    const frl_system *system = destination.system;
    const char *path = frl_job_copy(job, (frl_str){destination.path, frl_posix_trimmed(destination.path)});
    if (!path) return FRL_INTERNAL_ERROR;
    struct stat facts;
    if (system->fstatat(AT_FDCWD, path, &facts, AT_SYMLINK_NOFOLLOW) == 0) return FRL_OUTPUT_EXISTS;
    if (!frl_posix_path_is_at_fault()) return frl_posix_failure();
    if (errno != ENOENT) return FRL_OUTPUT_PATH_INVALID;

    const char *slash = strrchr(path, '/');
    *out = (frl_posix_file){.system = system, .descriptor = -1, .name = slash ? slash + 1 : path};
    if (!*out->name || strcmp(out->name, ".") == 0 || strcmp(out->name, "..") == 0)
        return FRL_OUTPUT_PATH_INVALID;
    frl_str parent = slash ? (frl_str){path, (size_t)(out->name - path)} : frl_str_of(".");
    return frl_posix_make_path(system, &out->folder, parent, FRL_OUTPUT_PATH_INVALID);
}

static frl_status write_artifact(frl_job *job, frl_posix_file *file, const frl_artifact *artifact) {
    FRL_REQUIRE(frl_posix_stage(file, FRL_TEMPORARY_PREFIX));
    FRL_REQUIRE(frl_posix_append(file, artifact->body.text, artifact->body.len));
    FRL_REQUIRE(frl_posix_flush(file->system, file->descriptor));
    FRL_REQUIRE(
        frl_match(job, (frl_drain){0}, (frl_source){.read = frl_posix_read, .from = file}, &artifact->blob));
    return frl_posix_publish(file);
}

frl_status frl_posix_materialize(frl_job *job, frl_artifact *out, const char *id,
                                 const frl_authority *authority, frl_posix_path destination) {
    frl_posix_file file;
    FRL_REQUIRE(frl_store_get(job, out, id, authority));
    FRL_REQUIRE(claim(job, &file, destination));
    frl_status status = write_artifact(job, &file, out);
    frl_posix_close_file(&file);
    file.system->close(file.folder);
    return status;
}

typedef struct branch {
    const frl_system *system;
    int folder;
} branch;

/* Visits what the folder of this name holds, and then flushes it if asked. Anything but a folder is left
 * alone. */
static frl_status within(const branch *parent, const char *name, frl_visitor *visit, bool flushes) {
    branch inner = {parent->system, frl_posix_open_folder(parent->system, parent->folder, name)};
    if (inner.folder < 0) return errno == ENOTDIR ? FRL_OK : frl_posix_failure();
    frl_status status = frl_posix_list(inner.system, inner.folder, visit, &inner);
    if (status == FRL_OK && flushes) status = frl_posix_flush(inner.system, inner.folder);
    inner.system->close(inner.folder);
    return status;
}

static frl_status flush_folders(void *parent, const char *name) {
    return within(parent, name, flush_folders, true);
}

/* Goes on after a failure, to remove as much as it can. */
static frl_status remove_all(void *user, const char *name) {
    const branch *parent = user;
    if (parent->system->unlinkat(parent->folder, name, 0) != 0 &&
        within(parent, name, remove_all, false) == FRL_OK)
        parent->system->unlinkat(parent->folder, name, AT_REMOVEDIR);
    return FRL_OK;
}

/* Sets `file->folder` to the folder of `path`, which it cuts up, and `file->name` to the rest. */
static frl_status make_way(frl_posix_file *file, int root, char *path) {
    file->folder = root;
    for (char *slash; (slash = strchr(path, '/')); path = slash + 1) {
        *slash = '\0';
        int parent = file->folder;
        file->folder = frl_posix_make_folder(file->system, parent, path);
        frl_status status = frl_posix_result(
            file->folder < 0 ? -1 : frl_posix_set_mode(file->system, file->folder, FRL_PRIVATE_FOLDER));
        if (parent != root) file->system->close(parent);
        FRL_REQUIRE(status);
    }
    file->name = path;
    return FRL_OK;
}

static frl_status fill_file(frl_job *job, frl_posix_file *file, const frl_freeze_receipt_tree_entry *entry,
                            frl_blob_query query) {
    file->descriptor =
        frl_posix_open_file(file->system, file->folder, file->name, O_WRONLY | O_CREAT | O_EXCL);
    FRL_REQUIRE(frl_posix_result(file->descriptor));
    mode_t mode = FRL_PRIVATE_FILE | (entry->executable ? S_IXUSR : 0);
    FRL_REQUIRE(frl_posix_result(frl_posix_set_mode(file->system, file->descriptor, mode)));
    frl_blob blob;
    query.digest = entry->digest.text;
    FRL_REQUIRE(frl_store_stream_blob(job, &blob, frl_posix_append, file, query));
    return blob.size == entry->size_bytes ? frl_posix_flush(file->system, file->descriptor)
                                          : FRL_DIGEST_MISMATCH;
}

static frl_status fill_tree(frl_job *job, branch root, const frl_freeze_receipt *receipt,
                            const frl_authority *authority) {
    frl_blob_query query = {.authority = authority, .resource = receipt->candidate_id.text};
    frl_status status = frl_posix_result(frl_posix_set_mode(root.system, root.folder, FRL_PRIVATE_FOLDER));
    for (size_t i = 0; i < receipt->entries.count && status == FRL_OK; i++) {
        frl_job_progress(job, i, receipt->entries.count, "files");
        char *path = frl_job_copy(job, receipt->entries.items[i].path);
        if (!path) return FRL_INTERNAL_ERROR;
        frl_posix_file file = {.system = root.system, .descriptor = -1};
        status = make_way(&file, root.folder, path);
        if (status == FRL_OK) status = fill_file(job, &file, &receipt->entries.items[i], query);
        frl_posix_close_file(&file);
        if (file.folder >= 0 && file.folder != root.folder) root.system->close(file.folder);
    }
    return status;
}

static frl_status write_tree(frl_job *job, const frl_posix_file *target, const frl_freeze_receipt *receipt,
                             const frl_authority *authority) {
    const frl_system *system = target->system;
    branch root = {system, frl_posix_open_folder(system, target->folder, target->temporary)};
    FRL_REQUIRE(frl_posix_result(root.folder));
    frl_status status = fill_tree(job, root, receipt, authority);
    system->close(root.folder);
    FRL_REQUIRE(status);
    FRL_REQUIRE(flush_folders(&(branch){system, target->folder}, target->temporary));

    frl_tree tree;
    FRL_REQUIRE(
        frl_posix_snapshot_at(job, &tree, &job->store->records, system, target->folder, target->temporary));
    frl_digest_text digest = frl_digest_format(&tree.digest);
    if (!FRL_EQUALS(receipt->tree_digest, digest.text))
        return frl_job_fail(job, FRL_DIGEST_MISMATCH,
                            "the destination's file system did not keep the tree as it was written");

    if (system->rename_exclusive(target->folder, target->temporary, target->name) == 0) return FRL_OK;
    if (errno == EEXIST || errno == ENOTEMPTY) return FRL_OUTPUT_EXISTS;
    return errno == EINVAL || errno == ENOSYS || errno == ENOTSUP ? FRL_ATOMIC_PUBLISH_UNAVAILABLE
                                                                  : frl_posix_failure();
}

static frl_status publish_tree(frl_job *job, frl_posix_file *target, const frl_freeze_receipt *receipt,
                               const frl_authority *authority) {
    const frl_system *system = target->system;
    FRL_REQUIRE(frl_posix_temporary_name(system, target->temporary, FRL_TEMPORARY_PREFIX));
    FRL_REQUIRE(frl_posix_result(system->mkdirat(target->folder, target->temporary, FRL_PRIVATE_FOLDER)));
    frl_status status = write_tree(job, target, receipt, authority);
    if (status == FRL_OK) return frl_posix_flush(system, target->folder);
    remove_all(&(branch){system, target->folder}, target->temporary);
    return status;
}

frl_status frl_posix_materialize_frozen(frl_job *job, frl_frozen *out, frl_json receipt,
                                        const frl_surface_policy *policy, const frl_authority *authority,
                                        frl_posix_path destination) {
    frl_posix_file target;
    FRL_REQUIRE(frl_freeze_admit(job, out, receipt, policy, authority));
    FRL_REQUIRE(claim(job, &target, destination));
    frl_status status = publish_tree(job, &target, &out->receipt, authority);
    target.system->close(target.folder);
    return status;
}
