/* The storage port on a small file system such as littlefs. It is freestanding, and in ferrule::store. */
#ifndef FRL_DEVICE_H
#define FRL_DEVICE_H

#include "frl_store.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Negated `errno` values that littlefs, Zephyr, newlib and Linux agree on. Their results pass as they are. */
typedef enum frl_fs_error {
    FRL_FS_NO_ENTRY = -2,
    FRL_FS_IO = -5,
    FRL_FS_EXISTS = -17,
    FRL_FS_NOT_A_FOLDER = -20,
    FRL_FS_IS_A_FOLDER = -21,
    FRL_FS_FULL = -28,
    FRL_FS_READ_ONLY = -30
} frl_fs_error;

/* Each function gets `user`, and gives 0 or a negative error; `read` and `write` give a count in place of 0.
 * No two are called at once, and nothing that is open is renamed, replaced or removed.
 *
 * What the store acknowledges survives power loss if the file system promises this:
 *   - Once `sync` has returned, the file's bytes survive.
 *   - Once `rename`, `remove` or `mkdir` has returned, its change survives. Until then it is whole or absent,
 *     so that a name which `rename` replaces is never missing.
 * littlefs does. FAT and SPIFFS do not. */
typedef struct frl_file_system {
    void *user;
    /* The memory of one open file, its cache included. It comes aligned from the job's, and does not move. */
    size_t file_size;

    /* Both give FRL_FS_IS_A_FOLDER for a folder. `open` is for reading from the start. */
    int (*stat)(void *user, uint64_t *size, const char *path);
    int (*open)(void *user, void *file, uint64_t *size, const char *path);
    /* For writing, new or emptied. */
    int (*create)(void *user, void *file, const char *path);
    /* Each may move fewer bytes than it could. `read` gives 0 only at the end. */
    ptrdiff_t (*read)(void *user, void *file, void *buf, size_t cap);
    ptrdiff_t (*write)(void *user, void *file, const void *bytes, size_t len);
    int (*sync)(void *user, void *file);
    /* The file is closed even if this fails. */
    int (*close)(void *user, void *file);

    /* Moves a file to another folder, or within one. */
    int (*rename)(void *user, const char *from, const char *to);
    /* A file, or an empty folder. */
    int (*remove)(void *user, const char *path);
    int (*mkdir)(void *user, const char *path);
    /* Visits each name until `visit` is false; "." and ".." may be among them. `visit` calls the other
     * functions, and may remove the name that it is given. Listings nest three deep. */
    int (*list)(void *user, const char *path, bool (*visit)(void *visitor, const char *name), void *visitor);

    /* Returns the room for a new body, which must be smaller. Give the free bytes less 12 blocks, since a
     * file system with none to spare cannot even write the tombstone that would make room. NULL keeps no
     * reserve. */
    uint64_t (*room)(void *user);

    /* A recursive mutex, held while a file or folder is open. Stores that sync with each other must share it.
     * Both are NULL if there is only one thread. */
    void (*lock)(void *user);
    void (*unlock)(void *user);
} frl_file_system;

#define FRL_DEVICE_LONGEST_ROOT 32

/* Hand `&storage` to frl_store_open. It must not move, and needs no closing. */
typedef struct frl_device {
    frl_storage_port storage;
    int error; /* The file system's, behind the latest FRL_IO_ERROR. */

    /* Private. */
    const frl_file_system *fs;
    struct frl_device_listing *listings;
    uint8_t root_len, staged_count;
    bool is_read_only;
} frl_device;

/* Call it after each mount. `fs` and `root` must outlive the device. `root` is the store's own folder, which
 * comes into being with the store if its parent exists. FRL_STORE_PATH_INVALID if it is empty or too long. */
FRL_NODISCARD frl_status frl_device_init(frl_device *out, const frl_file_system *fs, const char *root,
                                         frl_store_mode mode);

#ifdef __cplusplus
}
#endif

#endif
