/* A file system that promises only what frl_device.h asks for, and whose power can be cut. It ends the test
 * when the port breaks one of its own promises. */
#ifndef SIMULATED_FLASH_H
#define SIMULATED_FLASH_H

#include "../store/power_sweep.h"
#include "frl_device.h"

enum { MOST_NODES = 128, LONGEST_TRANSFER = 1000 };

typedef struct node {
    char path[160]; /* Empty if the node is free. */
    bool is_folder;
    char *bytes;
    size_t size, synced;
    unsigned handles;
} node;

typedef struct flash_file {
    node *node;
    size_t position;
    bool is_writing;
} flash_file;

static struct flash {
    node nodes[MOST_NODES], saved[MOST_NODES];
    size_t capacity; /* In bytes, or 0 for no limit. */
    unsigned calls_left;
    int error; /* 0 cuts the power. */
    bool has_struck, is_off;
    bool cut_call_succeeds; /* The change during which the power goes is whole, and not absent. */
    bool is_move_pending;   /* As on littlefs, names are then hidden until a call that could write. */
    unsigned lock_depth, open_files, open_folders;
    unsigned long writes;
} flash;

/* Every call starts here, and gives up with a negative result. */
static int begin_call(bool is_write) {
    CHECK(flash.lock_depth > 0, "a call without the mutex");
    if (flash.is_off) return FRL_FS_IO;
    flash.is_move_pending &= !is_write;
    if (flash.calls_left == 0 || (!is_write && flash.error != EIO) || --flash.calls_left > 0) return 0;
    flash.has_struck = true;
    flash.is_off = flash.error == 0;
    if (flash.is_off && (flash.cut_call_succeeds = !flash.cut_call_succeeds)) return 0;
    return flash.error ? -flash.error : FRL_FS_IO;
}

#define BEGIN_CALL(is_write)                                                                                 \
    do {                                                                                                     \
        int failure = begin_call(is_write);                                                                  \
        if (failure < 0) return failure;                                                                     \
    } while (0)

static int end_call(void) {
    flash.writes++;
    return flash.is_off ? FRL_FS_IO : 0;
}

static node *find_node(const char *path, size_t len) {
    for (node *each = flash.nodes; each < flash.nodes + MOST_NODES; each++)
        if (strncmp(each->path, path, len) == 0 && each->path[len] == '\0') return each;
    return NULL;
}

static int check_parent(const char *path) {
    size_t len = (size_t)(strrchr(path, '/') - path);
    const node *parent = find_node(path, len);
    return len == 0 ? 0 : !parent ? FRL_FS_NO_ENTRY : parent->is_folder ? 0 : FRL_FS_NOT_A_FOLDER;
}

static bool is_in(const node *child, const char *folder) {
    size_t len = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(child->path, folder, len) == 0 && strrchr(child->path, '/') == child->path + len;
}

static bool is_empty_folder(const node *folder) {
    for (size_t i = 0; i < MOST_NODES; i++)
        if (is_in(&flash.nodes[i], folder->path)) return false;
    return folder->is_folder;
}

static void drop_node(node *gone) {
    if (!gone) return;
    CHECK(gone->handles == 0, "%s is removed or replaced while it is open", gone->path);
    free(gone->bytes);
    *gone = (node){0};
}

static node *add_node(const char *path, bool is_folder) {
    node *added = find_node("", 0);
    CHECK(added, "too many files");
    snprintf(added->path, sizeof added->path, "%s", path);
    added->is_folder = is_folder;
    return added;
}

static size_t used_bytes(void) {
    size_t used = 0;
    for (size_t i = 0; i < MOST_NODES; i++) used += flash.nodes[i].size;
    return used;
}

static int flash_stat(void *user, uint64_t *size, const char *path) {
    (void)user;
    BEGIN_CALL(false);
    const node *found = find_node(path, strlen(path));
    if (flash.is_move_pending && strstr(path, "/blake2b-256/")) return FRL_FS_NO_ENTRY;
    if (!found) return check_parent(path) ? check_parent(path) : FRL_FS_NO_ENTRY;
    *size = found->size;
    return found->is_folder ? FRL_FS_IS_A_FOLDER : 0;
}

static int start_file(flash_file *out, node *opened, bool is_writing) {
    CHECK(++flash.open_files <= 2, "more than two files are open");
    *out = (flash_file){opened, 0, is_writing};
    opened->handles++;
    return 0;
}

static int flash_open(void *user, void *file, uint64_t *size, const char *path) {
    int result = flash_stat(user, size, path);
    return result < 0 ? result : start_file(file, find_node(path, strlen(path)), false);
}

static int flash_create(void *user, void *file, const char *path) {
    (void)user;
    BEGIN_CALL(true);
    if (check_parent(path)) return check_parent(path);
    drop_node(find_node(path, strlen(path)));
    node *added = add_node(path, false);
    return end_call() < 0 ? FRL_FS_IO : start_file(file, added, true);
}

static ptrdiff_t flash_read(void *user, void *file, void *buf, size_t cap) {
    (void)user;
    BEGIN_CALL(false);
    flash_file *from = file;
    CHECK(!from->is_writing, "a read from a file that is being written");
    size_t len = FRL_LESSER(FRL_LESSER(cap, (size_t)LONGEST_TRANSFER), from->node->size - from->position);
    if (len > 0) memcpy(buf, from->node->bytes + from->position, len);
    from->position += len;
    return (ptrdiff_t)len;
}

static ptrdiff_t flash_write(void *user, void *file, const void *data, size_t len) {
    (void)user;
    BEGIN_CALL(true);
    node *to = ((flash_file *)file)->node;
    CHECK(((flash_file *)file)->is_writing, "a write to a file that is being read");
    len = FRL_LESSER(len, (size_t)LONGEST_TRANSFER);
    if (flash.capacity && used_bytes() + len > flash.capacity) return FRL_FS_FULL;
    char *longer = realloc(to->bytes, to->size + len);
    CHECK(longer, "no memory");
    to->bytes = longer;
    memcpy(to->bytes + to->size, data, len);
    to->size += len;
    return flash.is_off ? FRL_FS_IO : (ptrdiff_t)len;
}

static int flash_sync(void *user, void *file) {
    (void)user;
    BEGIN_CALL(true);
    node *synced = ((flash_file *)file)->node;
    synced->synced = synced->size;
    return end_call();
}

/* Unlike littlefs's, it does not sync. */
static int flash_close(void *user, void *file) {
    (void)user;
    ((flash_file *)file)->node->handles--;
    flash.open_files--;
    return begin_call(false);
}

static int flash_rename(void *user, const char *from, const char *to) {
    (void)user;
    BEGIN_CALL(true);
    node *moved = find_node(from, strlen(from));
    node *replaced = find_node(to, strlen(to));
    CHECK(moved && moved->handles == 0, "%s is missing or open", from);
    if (check_parent(to)) return check_parent(to);
    if (replaced && replaced->is_folder) return FRL_FS_IS_A_FOLDER;
    drop_node(replaced);
    snprintf(moved->path, sizeof moved->path, "%s", to);
    flash.is_move_pending = flash.is_off;
    return end_call();
}

static int flash_remove(void *user, const char *path) {
    (void)user;
    BEGIN_CALL(true);
    node *found = find_node(path, strlen(path));
    if (!found) return FRL_FS_NO_ENTRY;
    CHECK(!found->is_folder || is_empty_folder(found), "%s is not empty", path);
    drop_node(found);
    return end_call();
}

static int flash_mkdir(void *user, const char *path) {
    (void)user;
    BEGIN_CALL(true);
    if (find_node(path, strlen(path))) return FRL_FS_EXISTS;
    if (check_parent(path)) return check_parent(path);
    add_node(path, true);
    return end_call();
}

static int flash_list(void *user, const char *path, bool (*visit)(void *visitor, const char *name),
                      void *visitor) {
    (void)user;
    BEGIN_CALL(false);
    static node top = {.is_folder = true};
    node *folder = strcmp(path, "/") == 0 ? &top : find_node(path, strlen(path));
    if (!folder) return FRL_FS_NO_ENTRY;
    if (!folder->is_folder) return FRL_FS_NOT_A_FOLDER;
    CHECK(++flash.open_folders <= 3, "more than three folders are open");
    folder->handles++;
    bool goes_on = visit(visitor, ".") && visit(visitor, "..");
    for (size_t i = 0; i < MOST_NODES && goes_on; i++) {
        node each = flash.nodes[i];
        if (is_in(&each, path)) goes_on = visit(visitor, strrchr(each.path, '/') + 1);
    }
    folder->handles--;
    flash.open_folders--;
    return 0;
}

static void flash_lock(void *user) {
    (void)user;
    flash.lock_depth++;
}

static void flash_unlock(void *user) {
    (void)user;
    CHECK(flash.lock_depth-- > 0, "the mutex is not held");
}

static frl_file_system simulated_flash = {.file_size = sizeof(flash_file),
                                          .stat = flash_stat,
                                          .open = flash_open,
                                          .create = flash_create,
                                          .read = flash_read,
                                          .write = flash_write,
                                          .sync = flash_sync,
                                          .close = flash_close,
                                          .rename = flash_rename,
                                          .remove = flash_remove,
                                          .mkdir = flash_mkdir,
                                          .list = flash_list,
                                          .lock = flash_lock,
                                          .unlock = flash_unlock};

/* The medium, and its supply of power. */

static void arm_flash(unsigned at, int error) {
    flash.calls_left = at;
    flash.error = error;
    flash.has_struck = false;
}

static bool flash_has_struck(void) {
    return flash.has_struck;
}

static void restart_flash(outage how, uint64_t seed) {
    CHECK(flash.lock_depth + flash.open_files == 0, "the mutex is still held, or a file is still open");
    for (node *each = flash.nodes; each < flash.nodes + MOST_NODES && how != PROCESS_DIES; each++) {
        size_t unsynced = each->size - each->synced;
        each->size = each->synced += how == ANY_LOST ? (size_t)(next_random(&seed) % (unsynced + 1)) : 0;
    }
    flash.is_off = false;
    arm_flash(0, 0);
}

static void copy_nodes(node *to, const node *from) {
    for (size_t i = 0; i < MOST_NODES; i++) {
        drop_node(&to[i]);
        to[i] = from[i];
        if (!from[i].bytes) continue;
        to[i].bytes = malloc(from[i].size + 1);
        CHECK(to[i].bytes, "no memory");
        memcpy(to[i].bytes, from[i].bytes, from[i].size);
    }
}

static void save_flash(void) {
    copy_nodes(flash.saved, flash.nodes);
}

static void restore_flash(void) {
    copy_nodes(flash.nodes, flash.saved);
}

static void erase_flash(void) {
    for (size_t i = 0; i < MOST_NODES; i++) drop_node(&flash.nodes[i]);
    restart_flash(PROCESS_DIES, 0);
}

typedef struct mounted {
    frl_device device;
    char root[16];
} mounted;

static frl_status open_on_flash(frl_storage_port *out, const char *name, frl_store_mode mode) {
    mounted *store = malloc(sizeof *store);
    CHECK(store, "no memory");
    snprintf(store->root, sizeof store->root, "/%s", name);
    frl_status status = frl_device_init(&store->device, &simulated_flash, store->root, mode);
    *out = store->device.storage;
    return status;
}

static void close_on_flash(frl_storage_port *storage) {
    free(storage->user);
}

static const supply on_flash = {.medium = {erase_flash, open_on_flash, close_on_flash, 16 << 10},
                                .arm = arm_flash,
                                .has_struck = flash_has_struck,
                                .restart = restart_flash,
                                .save = save_flash,
                                .restore = restore_flash};

#endif
