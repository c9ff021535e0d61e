/* A file system in memory that stands in for the table of system calls, and promises no more than POSIX does:
 * a file's bytes last once it is flushed, and a name once its folder is. */
#ifndef SIMULATED_DISK_H
#define SIMULATED_DISK_H

#include "power_sweep.h"

#include <errno.h>
#include <fcntl.h>

enum {
    NODES = 96,
    NAMES = 96,
    DESCRIPTORS = 48,
    FILE_SIZE = 2304,
    NAME_SIZE = FRL_NAME_SIZE,
    LONGEST_WRITE = 700,
    TOP = 1
};

typedef struct node {
    mode_t mode;
    int parent;
    char name[NAME_SIZE];      /* The one that it was made with. */
    size_t size, flushed_size; /* Files only grow. */
    char bytes[FILE_SIZE];
} node;

/* As a change, it is atomic: `name` goes to `node`, or to nothing if that is 0, and `dropped` goes away. */
typedef struct entry {
    int folder, node;
    char name[NAME_SIZE], dropped[NAME_SIZE];
} entry;

typedef struct entries {
    entry items[NAMES];
    size_t count;
} entries;

static struct disk {
    node nodes[NODES];
    int node_count, open[DESCRIPTORS];
    entries current, flushed, pending;
    uint64_t random, names_given;
} disk;

static struct faults {
    unsigned calls; /* So far. */
    unsigned at;    /* The call that fails, from 1; or 0. */
    int error;      /* 0 cuts the power, so that all later calls fail too. Only writes then count. */
    bool has_struck;
    /* Flushes that do nothing: of the folder of this name, or of the files in it. */
    const char *ignored_folder, *ignored_files;
    bool lacks_exclusive_rename, lacks_links, has_syncfs;
    unsigned syncfs_calls, ignored_syncfs; /* Both count from 1. */
} faults;

static int refuse(int error) {
    errno = error;
    return -1;
}

static bool is_struck(bool writes) {
    errno = faults.error ? faults.error : EIO;
    if (faults.has_struck) return !faults.error;
    if (writes || faults.error == EIO) faults.has_struck = ++faults.calls == faults.at;
    return faults.has_struck;
}

static entry *find(entries *names, int folder, const char *name) {
    for (entry *each = names->items; each < names->items + names->count; each++)
        if (each->folder == folder && strcmp(each->name, name) == 0) return each;
    return NULL;
}

static void add(entries *names, const entry *added) {
    CHECK(names->count < NAMES, "too many names");
    names->items[names->count++] = *added;
}

static void apply(entries *names, const entry *change) {
    const char *gone[] = {change->name, change->dropped};
    for (size_t i = 0; i < COUNT(gone); i++) {
        entry *old = find(names, change->folder, gone[i]);
        if (old) *old = names->items[--names->count];
    }
    if (change->node) add(names, change);
}

static int set_name(int folder, const char *name, int target, const char *dropped) {
    entry change = {.folder = folder, .node = target};
    snprintf(change.name, NAME_SIZE, "%s", name);
    snprintf(change.dropped, NAME_SIZE, "%s", dropped);
    apply(&disk.current, &change);
    add(&disk.pending, &change);
    return 0;
}

static int node_of(int descriptor) {
    if (descriptor == AT_FDCWD) return TOP;
    CHECK(descriptor >= 0 && descriptor < DESCRIPTORS && disk.open[descriptor], "descriptor %d", descriptor);
    return disk.open[descriptor];
}

static int look_up(int descriptor, const char *name) {
    int folder = node_of(descriptor);
    if (strcmp(name, ".") == 0) return folder;
    if (strcmp(name, "..") == 0) return disk.nodes[folder].parent;
    const entry *found = find(&disk.current, folder, name);
    return found ? found->node : 0;
}

static int create(int folder, const char *name, mode_t mode) {
    CHECK(++disk.node_count < NODES, "too many nodes");
    disk.nodes[disk.node_count] = (node){.mode = mode, .parent = folder};
    snprintf(disk.nodes[disk.node_count].name, NAME_SIZE, "%s", name);
    set_name(folder, name, disk.node_count, "");
    return disk.node_count;
}

static int sim_openat(int folder, const char *name, int flags, mode_t mode) {
    if (is_struck(flags & O_CREAT)) return -1;
    int found = look_up(folder, name);
    if (found && flags & O_EXCL) return refuse(EEXIST);
    if (!found && !(flags & O_CREAT)) return refuse(ENOENT);
    if (!found) found = create(node_of(folder), name, S_IFREG | mode);
    if (flags & O_DIRECTORY && !S_ISDIR(disk.nodes[found].mode)) return refuse(ENOTDIR);
    int descriptor = 0;
    while (disk.open[descriptor]) CHECK(++descriptor < DESCRIPTORS, "too many descriptors");
    disk.open[descriptor] = found;
    return descriptor;
}

static int sim_close(int file) {
    node_of(file);
    disk.open[file] = 0;
    return 0;
}

static ssize_t sim_pread(int file, void *buf, size_t cap, uint64_t offset) {
    if (is_struck(false)) return -1;
    const node *source = &disk.nodes[node_of(file)];
    size_t len = offset < source->size ? FRL_LESSER(cap, source->size - (size_t)offset) : 0;
    if (len > 0) memcpy(buf, source->bytes + offset, len);
    return (ssize_t)len;
}

static ssize_t sim_write(int file, const void *bytes, size_t len) {
    if (is_struck(true)) return -1;
    node *target = &disk.nodes[node_of(file)];
    len = FRL_LESSER(len, LONGEST_WRITE);
    CHECK(target->size + len <= FILE_SIZE, "too large a file");
    memcpy(target->bytes + target->size, bytes, len);
    target->size += len;
    return (ssize_t)len;
}

/* The folders of bodies, which are named by two digits, all go by "shard". */
static bool is_named(const node *folder, const char *name) {
    return name && strcmp(strlen(folder->name) == 2 ? "shard" : folder->name, name) == 0;
}

static int sim_fsync(int file) {
    if (is_struck(true)) return -1;
    int index = node_of(file);
    node *target = &disk.nodes[index];
    if (S_ISREG(target->mode)) {
        if (!is_named(&disk.nodes[target->parent], faults.ignored_files)) target->flushed_size = target->size;
    } else if (!is_named(target, faults.ignored_folder)) {
        size_t kept = 0;
        for (const entry *change = disk.pending.items; change < disk.pending.items + disk.pending.count;
             change++) {
            if (change->folder == index)
                apply(&disk.flushed, change);
            else
                disk.pending.items[kept++] = *change;
        }
        disk.pending.count = kept;
    }
    return 0;
}

static bool sim_trusts_syncfs(int folder) {
    (void)folder;
    return faults.has_syncfs;
}

static int sim_syncfs(int folder) {
    if (node_of(folder) && is_struck(true)) return -1;
    if (++faults.syncfs_calls == faults.ignored_syncfs) return 0;
    for (int i = TOP; i <= disk.node_count; i++) disk.nodes[i].flushed_size = disk.nodes[i].size;
    disk.flushed = disk.current;
    disk.pending.count = 0;
    return 0;
}

static int sim_flock(int file, int operation) {
    (void)operation;
    return node_of(file) && is_struck(false) ? -1 : 0;
}

static int sim_fchmod(int file, mode_t mode) {
    if (is_struck(true)) return -1;
    node *target = &disk.nodes[node_of(file)];
    target->mode = (target->mode & S_IFMT) | mode;
    return 0;
}

static int describe(int index, struct stat *facts) {
    if (is_struck(false)) return -1;
    if (!index) return refuse(ENOENT);
    *facts = (struct stat){
        .st_ino = (ino_t)index, .st_mode = disk.nodes[index].mode, .st_size = (off_t)disk.nodes[index].size};
    for (size_t i = 0; i < disk.current.count; i++) facts->st_nlink += disk.current.items[i].node == index;
    return 0;
}

static int sim_fstat(int file, struct stat *facts) {
    return describe(node_of(file), facts);
}

static int sim_fstatat(int folder, const char *name, struct stat *facts, int flags) {
    (void)flags;
    return describe(look_up(folder, name), facts);
}

static int sim_mkdirat(int folder, const char *name, mode_t mode) {
    if (is_struck(true)) return -1;
    if (look_up(folder, name)) return refuse(EEXIST);
    create(node_of(folder), name, S_IFDIR | mode);
    return 0;
}

static int sim_linkat(int folder, const char *name, int new_folder, const char *new_name, int flags) {
    (void)flags;
    if (is_struck(true)) return -1;
    if (faults.lacks_links) return refuse(EPERM);
    if (look_up(new_folder, new_name)) return refuse(EEXIST);
    return set_name(node_of(new_folder), new_name, look_up(folder, name), "");
}

static int sim_unlinkat(int folder, const char *name, int flags) {
    if (is_struck(true)) return -1;
    int found = look_up(folder, name);
    if (!found) return refuse(ENOENT);
    if (S_ISDIR(disk.nodes[found].mode) && !(flags & AT_REMOVEDIR)) return refuse(EISDIR);
    return set_name(node_of(folder), name, 0, "");
}

static int sim_renameat(int folder, const char *name, int new_folder, const char *new_name) {
    CHECK(folder == new_folder, "a temporary name must sit beside its target");
    return is_struck(true) ? -1 : set_name(node_of(folder), new_name, look_up(folder, name), name);
}

static int sim_rename_exclusive(int folder, const char *name, const char *new_name) {
    if (faults.lacks_exclusive_rename) return refuse(EINVAL);
    return look_up(folder, new_name) ? refuse(EEXIST) : sim_renameat(folder, name, folder, new_name);
}

static int sim_list(int folder, bool (*visit)(void *user, const char *name), void *user) {
    if (is_struck(false)) return -1;
    char names[NAMES][NAME_SIZE];
    size_t count = 0;
    for (size_t i = 0; i < disk.current.count; i++)
        if (disk.current.items[i].folder == node_of(folder))
            memcpy(names[count++], disk.current.items[i].name, NAME_SIZE);
    for (size_t i = 0; i < count; i++)
        if (!visit(user, names[i])) break;
    return 0;
}

static int sim_getentropy(void *buf, size_t len) {
    for (size_t i = 0; i < len; i++) ((uint8_t *)buf)[i] = (uint8_t)next_random(&disk.names_given);
    return 0;
}

static const frl_system simulated = {
    sim_openat,        sim_close,
    sim_pread,         sim_write,
    sim_fsync,         sim_flock,
    sim_fchmod,        sim_fstat,
    sim_fstatat,       sim_mkdirat,
    sim_linkat,        sim_unlinkat,
    sim_renameat,      sim_rename_exclusive,
    sim_list,          sim_getentropy,
    sim_trusts_syncfs, sim_syncfs,
};

static void format_disk(void) {
    disk.current.count = disk.flushed.count = disk.pending.count = 0;
    disk.node_count = TOP;
    disk.nodes[TOP] = (node){.mode = S_IFDIR | S_IRWXU, .parent = TOP, .name = "top"};
}

static void tear(node *file, outage how) {
    size_t unsafe = file->size - file->flushed_size;
    size_t kept = how == ANY_LOST ? (size_t)(next_random(&disk.random) % (unsafe + 1)) : 0;
    /* Either the end is missing, or the size arrived and some bytes before the end did not. */
    if (how == ANY_LOST && next_random(&disk.random) % 2)
        memset(file->bytes + file->flushed_size, 0, unsafe - kept);
    else
        file->size = file->flushed_size + kept;
    file->flushed_size = file->size;
}

static void restart(outage how, uint64_t seed) {
    disk.random = seed;
    if (how == PROCESS_DIES) return;
    for (size_t i = 0; i < disk.pending.count; i++)
        if (how == BYTES_LOST || (how == ANY_LOST && next_random(&disk.random) % 2))
            apply(&disk.flushed, &disk.pending.items[i]);
    disk.pending.count = 0;
    disk.current = disk.flushed;
    for (int i = TOP; i <= disk.node_count; i++) tear(&disk.nodes[i], how);
}

#endif
