/* The storage port: what the store needs from the medium under it. frl_posix.h has one for POSIX.
 *
 * A medium holds objects, each under a name in a folder. Every function may fail with FRL_IO_ERROR, and with
 * FRL_STORE_PATH_INVALID if something else stands in a folder's place. Each may be called from several
 * threads at once, though never on one object.
 *
 * Writers keep out of each other's way by one of two means. A port with `lock` only has to make `publish` and
 * `replace` atomic for readers and against power loss. A port without it must also make their conditions
 * hold against every other writer. */
#ifndef FRL_STORAGE_H
#define FRL_STORAGE_H

#include "frl_value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The root's `folder` is "", and others are paths from it, such as "records/refs". Both strings are ASCII,
 * and last until the call returns or, if it gives an object, until that is closed. */
typedef struct frl_place {
    const char *folder, *name;
} frl_place;

/* The longest folder and name that the store makes, each with its NUL. */
#define FRL_FOLDER_SIZE sizeof "records/bindings"
#define FRL_NAME_SIZE (64 + sizeof ".4294967295")

/* How the names of unfinished objects start: those of bodies, and all others. */
#define FRL_BODY_PREFIX ".put."
#define FRL_TEMPORARY_PREFIX ".tmp."

/* Differs whenever the bytes at a place do, as an HTTP entity tag does. Only a port without `lock` sets it.
 */
typedef struct frl_object_tag {
    char text[72];
} frl_object_tag;

typedef struct frl_object_facts {
    uint64_t size;
    bool is_shared; /* The object has another name, through which it could be changed. */
    frl_object_tag tag;
} frl_object_facts;

/* Gives from 1 to `cap` bytes that start at `offset`, or none at the end. */
typedef frl_status frl_reader(void *from, void *buf, size_t cap, size_t *len, uint64_t offset);
/* Any result but FRL_OK ends the listing, and becomes its result. */
typedef frl_status frl_visitor(void *user, const char *name);

typedef struct frl_storage_port {
    void *user;
    const char *name; /* What messages call the store, such as its path. */

    /* The memory of one object. The store provides it, aligned and not zeroed, so a port needs no heap. One
     * call on a store has at most six objects open, its locks included, and closes the latest first. */
    size_t object_size;
    /* `lock` ignores the place and locks the whole store. The store then never takes it twice. */
    bool has_one_lock;
    /* Only this program can change the medium. A large body is then verified and read again, where it would
     * otherwise be copied to `scratch` while it is verified. */
    bool is_private;
    /* The medium itself verifies what it receives, so the store never reads a staged object back. */
    bool verifies_writes;

    /* Folders. One comes into being with its first object, and the port may remove it once it is empty. */

    /* Visits the names in a folder, those of folders included, in any order. FRL_ARTIFACT_UNAVAILABLE if
     * there is no such folder; an empty one may count as none.
     *
     * A name that is there throughout is visited, and one that is added or removed meanwhile may be. Only a
     * port with `lock` may miss one that is replaced meanwhile, as some file systems do.
     *
     * `visit` may call any function of the port, `remove` on the visited name included, and listings nest
     * three deep. If it begins by opening that name, it may get bytes that were read ahead, at any time since
     * the listing began. */
    frl_status (*list)(void *user, const char *folder, frl_visitor *visit, void *visitor);
    /* Makes the folder survive power loss with the names that it has now, whoever added or removed them. A
     * missing folder is no failure. NULL if `publish`, `replace` and `remove` already survive it when they
     * return. */
    frl_status (*settle)(void *user, const char *folder);
    /* May be NULL. Called while a store is opened, for at most FRL_FIXED_FOLDERS, each after its parent. It
     * may keep the folder at hand and, if it `may_change` the medium, make it and keep others out of it. */
    frl_status (*prepare)(void *user, const char *folder, bool may_change);

    /* Names. Each call sees every change that was acknowledged before it began. `facts` comes zeroed. */

    /* Reads none of the object. FRL_ARTIFACT_UNAVAILABLE if the name or its folder is absent, and
     * FRL_STORE_CORRUPT if it is no plain object. It follows no link, and never waits for a writer. */
    frl_status (*find)(void *user, frl_object_facts *facts, frl_place place);
    /* An absent name is no failure. Without `lock`, a removal may also take effect late, even after the call
     * has returned: the store never uses a removed name again. */
    frl_status (*remove)(void *user, frl_place place);
    /* Removes a listed name that starts with one of the two prefixes, unless `is_dry_run`. FRL_OUTPUT_EXISTS
     * if its writer may still be at work. With `has_one_lock` the store holds the lock. NULL if no unfinished
     * object is ever listed. */
    frl_status (*reclaim)(void *user, frl_place place, bool is_dry_run);
    /* Drops the further names that an interrupted `publish` left on an object, and no others. NULL if no
     * object is ever `is_shared`. */
    frl_status (*recover)(void *user, frl_place place);

    /* These four start an object, which must be closed. After a failure there is none. */

    /* For reading; fails as `find` does. If the name is replaced or removed meanwhile, reads give the bytes
     * that were opened, or FRL_ARTIFACT_UNAVAILABLE after a removal. */
    frl_status (*open)(void *user, void *object, frl_object_facts *facts, frl_place place);
    /* Empty, and not yet at its place. Exactly `size` bytes are appended before it is flushed. It may be
     * listed under a name that starts with `prefix`. With `has_one_lock` the store holds the lock. */
    frl_status (*stage)(void *user, void *object, frl_place place, const char *prefix, uint64_t size);
    /* Empty, private, and gone once it is closed. It is appended to and then read. Without it, a source that
     * can be read only once is refused. */
    frl_status (*scratch)(void *user, void *object);
    /* Waits until no other thread or process holds the place. Closing releases it, and so does dying. Readers
     * take no lock. NULL if the medium has none. */
    frl_status (*lock)(void *user, void *object, frl_place place);

    /* For objects that are opened, scratch, or staged and flushed. Reads come in order, but may start over.
     */
    frl_reader *read;
    frl_appender *append;
    /* FRL_DIGEST_MISMATCH if an opened object has been touched since `open`. May be NULL. */
    frl_status (*confirm)(void *object);
    /* A staged object is complete, and its bytes must survive power loss once it is at its place. */
    frl_status (*flush)(void *object);
    /* May be NULL. Flushes every staged object, and settles every folder. A port that has it, and a lock for
     * each place, gets batches from jobs on the heap: up to 128 staged objects at once. */
    frl_status (*flush_all)(void *user);

    /* Each puts a flushed object at its place. At any instant, and after power loss, the place holds what it
     * held or the whole object. FRL_OUTPUT_EXISTS tells that the condition did not hold. It may also answer a
     * repeated request whose first try succeeded: the store looks again. After FRL_IO_ERROR the change may
     * have been made, and without `lock` it may yet be made while its condition holds. */

    /* On condition that the place is free. The store's marker is published without a lock unless there is
     * `has_one_lock`. */
    frl_status (*publish)(void *object);
    /* With `lock`, whatever is there, or nothing. Without, on condition that the place still has `old`. */
    frl_status (*replace)(void *object, const frl_object_tag *old);

    /* Discards a staged object that was not put in place. */
    void (*close)(void *object);

    /* The cause of this thread's latest FRL_IO_ERROR as text, which holds no secret and lasts until the
     * thread has another. May be NULL. */
    const char *(*explain)(void *user);
} frl_storage_port;

#define FRL_FIXED_FOLDERS 8

#ifdef __cplusplus
}
#endif

#endif
