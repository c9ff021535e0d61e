/* What records need from their host. frl_hosted.h has a set for POSIX systems.
 *
 * Each function gets the `user` of its port, and may be called from several threads at once. */
#ifndef FRL_PORTS_H
#define FRL_PORTS_H

#include "frl_core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Room for one hash in progress, on the caller's stack. A port that needs more keeps a pointer here. */
typedef union frl_hash_state {
    unsigned char bytes[384];
    uint64_t alignment;
    void *pointer;
} frl_hash_state;

/* Each `begin` is followed by any number of `update`s and then by one `finish`, whatever fails in between. */
typedef struct frl_hash_port {
    void *user;
    void (*begin)(void *user, frl_hash_state *state);
    void (*update)(void *user, frl_hash_state *state, const void *bytes, size_t len);
    /* Writes the whole hash and releases what `begin` took. False if any of the three steps failed. */
    bool (*finish)(void *user, frl_hash_state *state, uint8_t *hash);
} frl_hash_port;

typedef struct frl_clock_port {
    void *user;
    /* Milliseconds since 1970 in UTC, which may step backwards. False if the time is unknown. */
    bool (*now)(void *user, int64_t *unix_ms);
} frl_clock_port;

typedef struct frl_entropy_port {
    void *user;
    /* Writes up to 256 bytes that nobody can predict, not even a forked copy of the process; or is false. */
    bool (*fill)(void *user, uint8_t *bytes, size_t len);
} frl_entropy_port;

/* Ferrule never takes the lock twice, and calls only the clock and entropy ports while it holds it. */
typedef struct frl_lock_port {
    void *user;
    void (*acquire)(void *user);
    void (*release)(void *user);
    /* Called under the lock. Differs in a forked child from all its ancestors. NULL if there is no fork. */
    uint64_t (*generation)(void *user);
} frl_lock_port;

typedef struct frl_unicode_port {
    void *user;
    /* Tells whether the text is well-formed UTF-8 in NFC. False if it could not find out. */
    bool (*check_nfc)(void *user, bool *is_nfc, const char *text, size_t len);
} frl_unicode_port;

/* Leave out what you do not use. A call that needs a missing port fails, and never skips a check. */
typedef struct frl_ports {
    const frl_hash_port *blake2b_256, *sha256;
    const frl_hash_port *sha1; /* For import IDs. */
    const frl_clock_port *clock;
    const frl_entropy_port *entropy;
    const frl_lock_port *lock;       /* NULL if there is only one thread. */
    const frl_unicode_port *unicode; /* For tree paths beyond ASCII. */
} frl_ports;

#ifdef __cplusplus
}
#endif

#endif
