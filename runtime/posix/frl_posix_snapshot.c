/* Captures a folder that someone else may be changing: walk, read, read again, and look at the folders again.
 */
#define _DEFAULT_SOURCE

#include "frl_posix_files.h"

#include "internal/layers/frl_tree_path.h"

#include <stdlib.h>

enum { ANY_EXECUTE = 0111 };

/* A name in a folder. */
typedef struct node {
    frl_str name;
    struct node *parent, *next; /* `next` links the folders, and the files, in the order of the walk. */
    size_t level, path_len;
    bool collides;
    struct stat facts; /* Of a folder. */
} node;

typedef struct walk {
    frl_job *job;
    const frl_records *records;
    const frl_system *system;
    node root, *last_folder, *files;
    const node *latest; /* What a failure is blamed on. */
    size_t name_count, folder_count, file_count;
    uint64_t size;
    /* The folders from the root down to the current one. Holding all would take too many descriptors. */
    struct {
        const node *folder;
        int descriptor;
    } open[FRL_MOST_TREE_LEVELS + 1];
    size_t level;
} walk;

/* The status for a failed call on a file that the walk has just seen. */
static frl_status lost(void) {
    if (errno == ENOENT || errno == ENOTDIR || errno == ELOOP || errno == ENXIO) return FRL_CANDIDATE_MUTATED;
    return errno == EMFILE || errno == ENFILE || errno == ENOMEM ? frli_posix_failure()
                                                                 : FRL_CANDIDATE_UNREADABLE;
}

static frl_status too_large(walk *w, const char *detail) {
    return frli_fail(w->job, FRL_CANDIDATE_TOO_LARGE, detail);
}

static frl_status count_bytes(walk *w, uint64_t size) {
    if (size > FRL_MOST_FILE_BYTES) return too_large(w, "a file is larger than 16 MiB");
    w->size += size;
    return w->size > FRL_MOST_TREE_BYTES ? too_large(w, "the files are larger than 128 MiB in all") : FRL_OK;
}

static void rise_to(walk *w, size_t level) {
    while (w->level > level) w->system->close(w->open[w->level--].descriptor);
}

/* Makes the folder the current one. Each that it opens must be as the walk found it. */
static frl_status go_to(walk *w, int *out, const node *folder) {
    const node *way[FRL_MOST_TREE_LEVELS];
    size_t steps = 0;
    for (; folder->level > 0 && (folder->level > w->level || w->open[folder->level].folder != folder);
         folder = folder->parent)
        way[steps++] = folder;
    rise_to(w, folder->level);
    while (steps > 0) {
        folder = way[--steps];
        int descriptor = frli_posix_open_folder(w->system, w->open[w->level].descriptor, folder->name.text);
        if (descriptor < 0) return lost();
        w->open[++w->level].folder = folder;
        w->open[w->level].descriptor = descriptor;
        struct stat facts;
        if (w->system->fstat(descriptor, &facts) != 0) return lost();
        if (!frli_posix_same_state(&facts, &folder->facts)) return FRL_CANDIDATE_MUTATED;
    }
    *out = w->open[w->level].descriptor;
    return FRL_OK;
}

typedef struct listing {
    walk *walk;
    node *first;
    size_t count;
} listing;

static frl_status add_name(void *user, const char *name) {
    listing *names = user;
    walk *w = names->walk;
    if (++w->name_count > FRL_MOST_TREE_FILES + FRL_MOST_TREE_FOLDERS)
        return too_large(w, "there are too many files and folders");
    size_t len = strlen(name);
    node *added = frli_allocate(w->job, sizeof *added + len + 1);
    if (!added) return frli_no_memory(w->job);
    *added = (node){.name = {memcpy(added + 1, name, len + 1), len}, .next = names->first};
    names->first = added;
    names->count++;
    return FRL_OK;
}

typedef struct child {
    frl_str name;
    node *node;
} child;

static int by_name(const void *a, const void *b) {
    return frl_compare_utf16(((const child *)a)->name, ((const child *)b)->name);
}

static int by_folded_name(const void *a, const void *b) {
    int order = frl_tree_path_compare_folded(((const child *)a)->name, ((const child *)b)->name);
    return order != 0 ? order : by_name(a, b);
}

/* Gives them in UTF-16 order. Two paths can collide only where two names in one folder do. */
static frl_status list_children(walk *w, child **out, size_t *count, const node *folder) {
    int descriptor;
    listing names = {.walk = w};
    FRL_REQUIRE(go_to(w, &descriptor, folder));
    frl_status status = frli_posix_list(w->system, descriptor, add_name, &names);
    FRL_REQUIRE(status == FRL_IO_ERROR ? lost() : status);
    child *children = frli_allocate(w->job, names.count * sizeof *children);
    if (!children) return frli_no_memory(w->job);
    *count = 0;
    for (node *each = names.first; each; each = each->next) children[(*count)++] = (child){each->name, each};
    qsort(children, *count, sizeof *children, by_folded_name);
    for (size_t i = 1; i < *count; i++)
        children[i].node->collides =
            frl_tree_path_compare_folded(children[i - 1].name, children[i].name) == 0;
    qsort(children, *count, sizeof *children, by_name);
    *out = children;
    return FRL_OK;
}

static bool is_plain_file(const struct stat *facts) {
    return S_ISREG(facts->st_mode) && facts->st_nlink == 1;
}

static frl_status admit(walk *w, node *entry, node *folder) {
    entry->parent = folder;
    entry->level = folder->level + 1;
    entry->path_len = folder->path_len + (folder->level > 0) + entry->name.len;
    w->latest = entry;
    int descriptor;
    FRL_REQUIRE(go_to(w, &descriptor, folder));
    if (w->system->fstatat(descriptor, entry->name.text, &entry->facts, AT_SYMLINK_NOFOLLOW) != 0)
        return lost();
    bool is_folder = S_ISDIR(entry->facts.st_mode);
    if (!is_folder && !is_plain_file(&entry->facts)) return FRL_UNSUPPORTED_CANDIDATE_ENTRY;
    FRL_REQUIRE(frl_tree_path_check(w->records->ports, entry->name));
    if (entry->collides) return FRL_CANDIDATE_PATH_COLLISION;

    if (is_folder) {
        if (entry->level > FRL_MOST_TREE_LEVELS) return too_large(w, "folders are more than 256 levels deep");
        entry->next = NULL;
        w->last_folder->next = entry;
        w->last_folder = entry;
        return ++w->folder_count > FRL_MOST_TREE_FOLDERS ? too_large(w, "there are more than 100,000 folders")
                                                         : FRL_OK;
    }
    entry->next = w->files;
    w->files = entry;
    if (++w->file_count > FRL_MOST_TREE_FILES) return too_large(w, "there are more than 10,000 files");
    return count_bytes(w, (uint64_t)entry->facts.st_size);
}

/* NOLINTNEXTLINE(misc-no-recursion): FRL_MOST_TREE_LEVELS bounds it. */
static frl_status descend(walk *w, node *folder) {
    child *children = NULL;
    size_t count = 0;
    FRL_REQUIRE(list_children(w, &children, &count, folder));
    for (size_t i = 0; i < count; i++) {
        FRL_REQUIRE(admit(w, children[i].node, folder));
        if (S_ISDIR(children[i].node->facts.st_mode)) FRL_REQUIRE(descend(w, children[i].node));
    }
    return FRL_OK;
}

static const char *path_of(frl_job *job, const node *entry) {
    char *path = frli_allocate(job, entry->path_len + 1);
    for (const node *part = entry; path && part->level > 0; part = part->parent) {
        memcpy(path + part->path_len - part->name.len, part->name.text, part->name.len);
        path[part->path_len] = part == entry ? '\0' : '/';
    }
    return path;
}

/* The files by their whole paths, in UTF-16 order. */
static frl_status sort_files(walk *w, child **out) {
    *out = frli_allocate(w->job, w->file_count * sizeof **out);
    if (!*out) return frli_no_memory(w->job);
    child *next = *out;
    for (node *file = w->files; file; file = file->next) {
        const char *path = path_of(w->job, file);
        if (!path) return frli_no_memory(w->job);
        *next++ = (child){{path, file->path_len}, file};
    }
    qsort(*out, w->file_count, sizeof **out, by_name);
    return FRL_OK;
}

/* `bytes` has room for one more than the size, to notice growth. */
static frl_status read_still(frli_posix_file *file, char *bytes, const struct stat *before) {
    const frl_system *system = file->system;
    struct stat now;
    if (system->fstat(file->descriptor, &now) != 0) return lost();
    if (!frli_posix_same_state(before, &now)) return FRL_CANDIDATE_MUTATED;
    size_t size = (size_t)before->st_size;
    size_t done = 0;
    for (size_t len = 1; len > 0 && done <= size; done += len)
        if (frli_posix_read(file, bytes + done, size + 1 - done, &len, done) != FRL_OK) return lost();
    if (system->fstat(file->descriptor, &now) != 0) return lost();
    if (done != size || !frli_posix_same_state(before, &now)) return FRL_CANDIDATE_MUTATED;
    if (system->fstatat(file->folder, file->name, &now, AT_SYMLINK_NOFOLLOW) != 0) return lost();
    return frli_posix_same_state(before, &now) ? FRL_OK : FRL_CANDIDATE_MUTATED;
}

/* `first` is what the first pass read, or NULL in that pass. */
static frl_status read_file(walk *w, frl_tree_file *out, const node *entry, const frl_tree_file *first) {
    frli_posix_file file = {.system = w->system, .name = entry->name.text};
    struct stat before;
    w->latest = entry;
    FRL_REQUIRE(go_to(w, &file.folder, entry->parent));
    if (w->system->fstatat(file.folder, file.name, &before, AT_SYMLINK_NOFOLLOW) != 0) return lost();
    if (!is_plain_file(&before) || (first && (uint64_t)before.st_size != first->bytes.len))
        return FRL_CANDIDATE_MUTATED;
    if (!first) FRL_REQUIRE(count_bytes(w, (uint64_t)before.st_size));

    char *bytes = frli_allocate(w->job, (size_t)before.st_size + 1);
    if (!bytes) return frli_no_memory(w->job);
    *out = (frl_tree_file){.bytes = {bytes, (size_t)before.st_size},
                           .is_executable = before.st_mode & ANY_EXECUTE};
    file.descriptor = frli_posix_open_file(w->system, file.folder, file.name, O_RDONLY);
    frl_status status = file.descriptor < 0 ? lost() : read_still(&file, bytes, &before);
    frli_posix_close_file(&file);
    return status;
}

static frl_status read_twice(walk *w, frl_tree *out, const child *files) {
    *out = (frl_tree){.files = frli_allocate(w->job, w->file_count * sizeof *out->files),
                      .count = w->file_count};
    if (!out->files) return frli_no_memory(w->job);
    w->size = 0;
    for (size_t i = 0; i < out->count; i++) {
        frl_tree_file *file = &out->files[i];
        frli_progress(w->job, i, out->count, "files");
        FRL_REQUIRE(read_file(w, file, files[i].node, NULL));
        file->path = files[i].name;
        FRL_REQUIRE(frl_digest_blob(&file->digest, w->records->ports, w->records->algorithm, file->bytes.text,
                                    file->bytes.len));
    }
    for (size_t i = 0; i < out->count; i++) {
        const frl_tree_file *first = &out->files[i];
        frli_mark mark = frli_mark_of(w->job);
        frl_tree_file again = {0};
        FRL_REQUIRE(read_file(w, &again, files[i].node, first));
        if (again.is_executable != first->is_executable || !frl_str_equal(again.bytes, first->bytes))
            return FRL_CANDIDATE_MUTATED;
        frli_release(w->job, mark);
    }
    return FRL_OK;
}

static frl_status capture(walk *w, frl_tree *out, int parent, const char *root) {
    if (w->system->fstat(w->open[0].descriptor, &w->root.facts) != 0) return lost();
    child *files;
    FRL_REQUIRE(descend(w, &w->root));
    FRL_REQUIRE(sort_files(w, &files));
    FRL_REQUIRE(read_twice(w, out, files));

    w->latest = NULL;
    rise_to(w, 0); /* So that each folder is opened, and compared, anew. */
    int descriptor;
    for (const node *folder = w->root.next; folder; folder = folder->next)
        FRL_REQUIRE(go_to(w, &descriptor, folder));
    struct stat now;
    if (w->system->fstatat(parent, root, &now, AT_SYMLINK_NOFOLLOW) != 0) return lost();
    return frli_posix_same_state(&now, &w->root.facts) ? frl_tree_seal(w->job, out, w->records)
                                                       : FRL_CANDIDATE_MUTATED;
}

frl_status frli_posix_snapshot_at(frl_job *job, frl_tree *out, const frl_records *records,
                                  const frl_system *system, int folder, const char *root) {
    *out = (frl_tree){0};
    int descriptor = frli_posix_open_folder(system, folder, root);
    if (descriptor < 0)
        return errno != EACCES && frli_posix_path_is_at_fault() ? FRL_INVALID_CANDIDATE_ROOT : lost();
    walk w = {.job = job, .records = records, .system = system, .open = {{.descriptor = descriptor}}};
    w.last_folder = &w.root;
    frl_status status = capture(&w, out, folder, root);
    frli_posix_explain(job, status);
    if (status != FRL_OK && w.latest) job->why.path = path_of(job, w.latest);
    rise_to(&w, 0);
    system->close(descriptor);
    return status;
}

frl_status frl_posix_snapshot(frl_job *job, frl_tree *out, const frl_records *records,
                              const frl_system *system, const char *root) {
    const char *path = frli_copy(job, (frl_str){root, frli_posix_trimmed(root)});
    return path ? frli_posix_snapshot_at(job, out, records, system, AT_FDCWD, path) : frli_no_memory(job);
}

static frl_status capture_path(frl_job *job, frl_tree *out, const frl_records *records, const void *from) {
    const frl_posix_path *root = from;
    return frl_posix_snapshot(job, out, records, root->system, root->path);
}

frl_tree_source frl_posix_tree(const frl_posix_path *root) {
    return (frl_tree_source){capture_path, root};
}
