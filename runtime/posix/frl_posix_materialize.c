/* Copies out of a store. Each copy is built under a temporary name, checked, and only then given its own. */
#define _DEFAULT_SOURCE

#include "frl_posix_files.h"

/* Opens the destination's parent, and finds its last name. The caller closes `out->folder`. */
static frl_status claim(frl_job *job, frli_posix_file *out, frl_posix_path destination) {
    const frl_system *system = destination.system;
    const char *path = frli_copy(job, (frl_str){destination.path, frli_posix_trimmed(destination.path)});
    if (!path) return frli_no_memory(job);
    struct stat facts;
    if (system->fstatat(AT_FDCWD, path, &facts, AT_SYMLINK_NOFOLLOW) == 0) return FRL_OUTPUT_EXISTS;
    if (!frli_posix_path_is_at_fault()) return frli_posix_failure();
    if (errno != ENOENT) return FRL_OUTPUT_PATH_INVALID;

    const char *slash = strrchr(path, '/');
    *out = (frli_posix_file){.system = system, .descriptor = -1, .name = slash ? slash + 1 : path};
    if (!*out->name || strcmp(out->name, ".") == 0 || strcmp(out->name, "..") == 0)
        return FRL_OUTPUT_PATH_INVALID;
    frl_str parent = slash ? (frl_str){path, (size_t)(out->name - path)} : frl_str_of(".");
    return frli_posix_make_path(system, &out->folder, parent, FRL_OUTPUT_PATH_INVALID);
}

static frl_status read_back(frli_posix_file *file, frl_json body) {
    char block[4096];
    size_t done = 0;
    for (size_t len = 1; len > 0; done += len) {
        FRL_REQUIRE(frli_posix_read(file, block, sizeof block, &len, done));
        if (len > body.len - done || memcmp(block, body.text + done, len) != 0) return FRL_DIGEST_MISMATCH;
    }
    return done == body.len ? FRL_OK : FRL_DIGEST_MISMATCH;
}

/* For a file system that cannot publish in one step. It still replaces nobody else's file, but a crash can
 * leave the destination empty. */
static frl_status reserve_and_replace(frli_posix_file *file) {
    int reserved = frli_posix_open_file(file->system, file->folder, file->name, O_WRONLY | O_CREAT | O_EXCL);
    if (reserved < 0) return errno == EEXIST ? FRL_OUTPUT_EXISTS : frli_posix_failure();
    file->system->close(reserved);
    frl_status status = frli_posix_replace(file, NULL);
    if (status != FRL_OK) file->system->unlinkat(file->folder, file->name, 0);
    return status;
}

static frl_status write_artifact(frli_posix_file *file, frl_json body) {
    FRL_REQUIRE(frli_posix_stage(file, FRL_TEMPORARY_PREFIX));
    FRL_REQUIRE(frli_posix_append(file, body.text, body.len));
    FRL_REQUIRE(frli_posix_flush(file->system, file->descriptor));
    FRL_REQUIRE(read_back(file, body));
    frl_status status = frli_posix_publish(file);
    FRL_REQUIRE(status == FRL_ATOMIC_PUBLISH_UNAVAILABLE ? reserve_and_replace(file) : status);
    return frli_posix_flush(file->system, file->folder);
}

/* Names the destination, unless the store or a file of the tree is at fault. */
static frl_status blame_destination(frl_job *job, frl_status status, frl_posix_path destination) {
    if (frli_posix_explain(job, status) != FRL_OK && !job->failed_storage && !job->why.path)
        job->why.path = destination.path;
    return status;
}

frl_status frl_posix_materialize(frl_job *job, frl_artifact *out, const char *id,
                                 const frl_authority *authority, frl_posix_path destination) {
    frli_posix_file file;
    FRL_REQUIRE(frl_store_get(job, out, id, authority));
    FRL_REQUIRE(blame_destination(job, claim(job, &file, destination), destination));
    frl_status status = write_artifact(&file, out->body);
    frli_posix_close_file(&file);
    file.system->close(file.folder);
    return blame_destination(job, status, destination);
}

typedef struct branch {
    const frl_system *system;
    int folder;
} branch;

/* Visits what the folder of this name holds, and then flushes it if asked. Anything but a folder is left
 * alone. */
static frl_status within(const branch *parent, const char *name, frl_visitor *visit, bool flushes) {
    branch inner = {parent->system, frli_posix_open_folder(parent->system, parent->folder, name)};
    if (inner.folder < 0) return errno == ENOTDIR ? FRL_OK : frli_posix_failure();
    frl_status status = frli_posix_list(inner.system, inner.folder, visit, &inner);
    if (status == FRL_OK && flushes) status = frli_posix_flush(inner.system, inner.folder);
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
static frl_status make_way(frli_posix_file *file, int root, char *path) {
    file->folder = root;
    for (char *slash; (slash = strchr(path, '/')); path = slash + 1) {
        *slash = '\0';
        int parent = file->folder;
        file->folder = frli_posix_make_folder(file->system, parent, path);
        frl_status status = file->folder < 0
                                ? frli_posix_failure()
                                : frli_posix_undo_umask(file->system, file->folder, FRLI_PRIVATE_FOLDER);
        if (parent != root) file->system->close(parent);
        FRL_REQUIRE(status);
    }
    file->name = path;
    return FRL_OK;
}

static frl_status fill_file(frl_job *job, frli_posix_file *file, const frl_freeze_receipt_tree_entry *entry,
                            frl_blob_query query) {
    file->descriptor =
        frli_posix_open_file(file->system, file->folder, file->name, O_WRONLY | O_CREAT | O_EXCL);
    FRL_REQUIRE(frli_posix_result(file->descriptor));
    mode_t mode = FRLI_PRIVATE_FILE | (entry->executable ? S_IXUSR : 0);
    FRL_REQUIRE(frli_posix_undo_umask(file->system, file->descriptor, mode));
    frl_blob blob;
    query.digest = entry->digest.text;
    FRL_REQUIRE(frl_store_stream_blob(job, &blob, frli_posix_append, file, query));
    return blob.size == entry->size_bytes ? frli_posix_flush(file->system, file->descriptor)
                                          : FRL_DIGEST_MISMATCH;
}

static frl_status fill_tree(frl_job *job, branch root, const frl_freeze_receipt *receipt,
                            const frl_authority *authority) {
    frl_blob_query query = {.authority = authority, .resource = receipt->candidate_id.text};
    frl_status status = frli_posix_undo_umask(root.system, root.folder, FRLI_PRIVATE_FOLDER);
    for (size_t i = 0; i < receipt->entries.count && status == FRL_OK; i++) {
        frli_progress(job, i, receipt->entries.count, "files");
        char *path = frli_copy(job, receipt->entries.items[i].path);
        if (!path) return frli_no_memory(job);
        frli_posix_file file = {.system = root.system, .descriptor = -1};
        status = make_way(&file, root.folder, path);
        if (status == FRL_OK) status = fill_file(job, &file, &receipt->entries.items[i], query);
        if (frli_posix_explain(job, status) != FRL_OK && !job->failed_storage)
            job->why.path = receipt->entries.items[i].path.text;
        frli_posix_close_file(&file);
        if (file.folder >= 0 && file.folder != root.folder) root.system->close(file.folder);
    }
    return status;
}

static frl_status write_tree(frl_job *job, const frli_posix_file *target, const frl_freeze_receipt *receipt,
                             const frl_authority *authority) {
    const frl_system *system = target->system;
    branch root = {system, frli_posix_open_folder(system, target->folder, target->temporary)};
    FRL_REQUIRE(frli_posix_result(root.folder));
    frl_status status = fill_tree(job, root, receipt, authority);
    system->close(root.folder);
    FRL_REQUIRE(status);
    FRL_REQUIRE(flush_folders(&(branch){system, target->folder}, target->temporary));

    frl_tree tree;
    FRL_REQUIRE(frli_posix_snapshot_at(job, &tree, frli_records_of(job->store), system, target->folder,
                                       target->temporary));
    frl_digest_text digest = frl_digest_format(&tree.digest);
    if (!FRL_EQUALS(receipt->tree_digest, digest.text))
        return frli_fail(job, FRL_DIGEST_MISMATCH,
                         "the destination's file system did not keep the tree as it was written");

    if (system->rename_exclusive(target->folder, target->temporary, target->name) == 0) return FRL_OK;
    if (errno == EEXIST || errno == ENOTEMPTY) return FRL_OUTPUT_EXISTS;
    return frli_posix_is_unsupported() ? FRL_ATOMIC_PUBLISH_UNAVAILABLE : frli_posix_failure();
}

static frl_status publish_tree(frl_job *job, frli_posix_file *target, const frl_freeze_receipt *receipt,
                               const frl_authority *authority) {
    const frl_system *system = target->system;
    FRL_REQUIRE(frli_posix_temporary_name(system, target->temporary, FRL_TEMPORARY_PREFIX));
    FRL_REQUIRE(frli_posix_result(system->mkdirat(target->folder, target->temporary, FRLI_PRIVATE_FOLDER)));
    frl_status status = write_tree(job, target, receipt, authority);
    if (status == FRL_OK) return frli_posix_flush(system, target->folder);
    remove_all(&(branch){system, target->folder}, target->temporary);
    return status;
}

frl_status frl_posix_materialize_frozen(frl_job *job, frl_frozen *out, frl_json receipt,
                                        const frl_surface_policy *policy, const frl_authority *authority,
                                        frl_posix_path destination) {
    frli_posix_file target;
    FRL_REQUIRE(frl_freeze_admit(job, out, receipt, policy, authority));
    FRL_REQUIRE(blame_destination(job, claim(job, &target, destination), destination));
    frl_status status = publish_tree(job, &target, &out->receipt, authority);
    target.system->close(target.folder);
    return blame_destination(job, status, destination);
}
