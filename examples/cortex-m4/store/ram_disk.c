/* A table of paths, and after it the files' bytes without gaps, in the order of their creation. So only the
 * newest file can grow, which is all that the store asks for. */
#include "ram_disk.h"

#include <string.h>

enum { MOST_ENTRIES = 256, PATH_SIZE = 128, RESERVE = 4096 };

typedef struct entry {
    char path[PATH_SIZE]; /* Empty if the entry is free. */
    bool is_folder;
    size_t start, size;
} entry;

static struct disk {
    entry entries[MOST_ENTRIES];
    size_t used, capacity;
    char bytes[];
} * disk;

typedef struct open_file {
    entry *entry;
    size_t position;
} open_file;

void ram_disk_format(void *memory, size_t size) {
    disk = memset(memory, 0, sizeof *disk);
    disk->capacity = size - sizeof *disk;
}

static entry *find(const char *path, size_t len) {
    for (entry *each = disk->entries; each < disk->entries + MOST_ENTRIES; each++)
        if (memcmp(each->path, path, len) == 0 && each->path[len] == '\0') return each;
    return NULL;
}

static bool has_parent(const char *path) {
    size_t len = (size_t)(strrchr(path, '/') - path);
    return len == 0 || find(path, len);
}

static int disk_stat(void *user, uint64_t *size, const char *path) {
    (void)user;
    const entry *found = find(path, strlen(path));
    if (!found) return FRL_FS_NO_ENTRY;
    *size = found->size;
    return found->is_folder ? FRL_FS_IS_A_FOLDER : 0;
}

static int disk_open(void *user, void *file, uint64_t *size, const char *path) {
    *(open_file *)file = (open_file){find(path, strlen(path)), 0};
    return disk_stat(user, size, path);
}

static int disk_remove(void *user, const char *path) {
    (void)user;
    entry *found = find(path, strlen(path));
    if (!found) return FRL_FS_NO_ENTRY;
    disk->used -= found->size;
    memmove(disk->bytes + found->start, disk->bytes + found->start + found->size, disk->used - found->start);
    for (entry *each = disk->entries; each < disk->entries + MOST_ENTRIES; each++)
        if (each->start > found->start) each->start -= found->size;
    *found = (entry){0};
    return 0;
}

static int add(entry **out, const char *path, bool is_folder) {
    if (!has_parent(path)) return FRL_FS_NO_ENTRY;
    *out = find("", 0);
    if (!*out) return FRL_FS_FULL;
    **out = (entry){.is_folder = is_folder, .start = disk->used};
    memcpy((*out)->path, path, strlen(path) + 1);
    return 0;
}

static int disk_create(void *user, void *file, const char *path) {
    disk_remove(user, path);
    return add(&((open_file *)file)->entry, path, false);
}

static int disk_mkdir(void *user, const char *path) {
    (void)user;
    entry *folder;
    return find(path, strlen(path)) ? FRL_FS_EXISTS : add(&folder, path, true);
}

static ptrdiff_t disk_read(void *user, void *file, void *buf, size_t cap) {
    (void)user;
    open_file *from = file;
    size_t left = from->entry->size - from->position;
    size_t len = cap < left ? cap : left;
    memcpy(buf, disk->bytes + from->entry->start + from->position, len);
    from->position += len;
    return (ptrdiff_t)len;
}

static ptrdiff_t disk_write(void *user, void *file, const void *bytes, size_t len) {
    (void)user;
    if (len > disk->capacity - disk->used) return FRL_FS_FULL;
    memcpy(disk->bytes + disk->used, bytes, len);
    disk->used += len;
    ((open_file *)file)->entry->size += len;
    return (ptrdiff_t)len;
}

static int do_nothing(void *user, void *file) {
    (void)user, (void)file;
    return 0;
}

static int disk_rename(void *user, const char *from, const char *to) {
    entry *found = find(from, strlen(from));
    if (!found || !has_parent(to)) return FRL_FS_NO_ENTRY;
    disk_remove(user, to);
    memcpy(found->path, to, strlen(to) + 1);
    return 0;
}

static int disk_list(void *user, const char *path, bool (*visit)(void *visitor, const char *name),
                     void *visitor) {
    (void)user;
    size_t len = strlen(path);
    if (!find(path, len)) return FRL_FS_NO_ENTRY;
    for (const entry *each = disk->entries; each < disk->entries + MOST_ENTRIES; each++) {
        if (memcmp(each->path, path, len) != 0 || strrchr(each->path, '/') != each->path + len) continue;
        char name[FRL_NAME_SIZE]; /* The visitor may remove the entry. */
        memcpy(name, each->path + len + 1, strlen(each->path + len));
        if (!visit(visitor, name)) break;
    }
    return 0;
}

/* What is held back lets records be tombstoned and collected when the disk is full. */
static uint64_t disk_room(void *user) {
    (void)user;
    size_t taken = disk->used + RESERVE;
    return taken < disk->capacity ? disk->capacity - taken : 0;
}

const frl_file_system ram_disk = {
    .file_size = sizeof(open_file),
    .stat = disk_stat,
    .open = disk_open,
    .create = disk_create,
    .read = disk_read,
    .write = disk_write,
    .sync = do_nothing,
    .close = do_nothing,
    .rename = disk_rename,
    .remove = disk_remove,
    .mkdir = disk_mkdir,
    .list = disk_list,
    .room = disk_room,
};
