/* What the store needs from the medium under it. frl_posix.h has a port for POSIX file systems.
 *
 * Each function may be called from several threads, though never on one object at once. Any may fail with
 * FRL_IO_ERROR, and with FRL_STORE_PATH_INVALID if something else stands in a folder's place. */
#ifndef FRL_STORAGE_H
#define FRL_STORAGE_H

#include "frl_core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The root's `folder` is "", and others are paths from it, such as "records/refs". */
typedef struct frl_place {
    const char *folder, *name;
} frl_place;

typedef struct frl_object_facts {
    uint64_t size;
    bool is_shared; /* It has another name, through which it could be changed. */
} frl_object_facts;

/* Gives from 1 to `cap` bytes that start at `offset`, or none at the end. */
typedef frl_status frl_reader(void *from, void *buf, size_t cap, size_t *len, uint64_t offset);
/* Appends all the bytes, or fails. */
typedef frl_status frl_appender(void *to, const void *bytes, size_t len);
/* Any result but FRL_OK ends the listing, and becomes its result. */
typedef frl_status frl_visitor(void *user, const char *name);

typedef struct frl_storage_port {
    void *user;

    /* Makes the folder, if it is missing, and keeps others out of it. Its parent exists. `is_fixed` is true
     * only while a store is being opened, and for at most FRL_FIXED_FOLDERS, which the port may keep at hand.
     */
    frl_status (*prepare)(void *user, const char *folder, bool is_fixed);
    /* Each name now in the folder survives power loss, whoever put it there. For the root, so does the root.
     */
    frl_status (*settle)(void *user, const char *folder);
    /* In any order. FRL_ARTIFACT_UNAVAILABLE if there is no such folder. */
    frl_status (*list)(void *user, const char *folder, frl_visitor *visit, void *visitor);
    /* Drops the further names that an interrupted `publish` left on this object, and no others. */
    frl_status (*recover)(void *user, frl_place place);

    /* These four give an object, which must be closed. After a failure there is none. */

    /* For reading; a later `replace` does not affect it. FRL_ARTIFACT_UNAVAILABLE if the name is absent, and
     * FRL_STORE_CORRUPT if it is no plain object. It follows no link, and never waits for a writer. */
    frl_status (*open)(void *user, void **object, frl_object_facts *facts, frl_place place);
    /* Empty, and not yet at its place. It may be listed under a name that starts with `prefix`. */
    frl_status (*stage)(void *user, void **object, frl_place place, const char *prefix);
    /* Empty, private, and gone once it is closed. */
    frl_status (*scratch)(void *user, void **object);
    /* Waits until no other thread or process holds the place. Closing releases it, and so does dying. */
    frl_status (*lock)(void *user, void **object, frl_place place);

    frl_reader *read;
    frl_appender *append;
    /* FRL_DIGEST_MISMATCH if an opened object has been changed or swapped since just before `open`. */
    frl_status (*confirm)(void *object);
    /* The bytes of a staged object survive power loss. */
    frl_status (*flush)(void *object);

    /* Each puts a flushed object at its place. At any instant, and after power loss, the place holds what it
     * held or the whole object. Once they return FRL_OK it survives power loss. */

    /* Never overwrites: a place that is taken gives FRL_OUTPUT_EXISTS, and what is there survives as well. */
    frl_status (*publish)(void *object);
    frl_status (*replace)(void *object);

    /* Discards a staged object that was not put in place. */
    void (*close)(void *object);
} frl_storage_port;

#define FRL_FIXED_FOLDERS 8

#ifdef __cplusplus
}
#endif

#endif
