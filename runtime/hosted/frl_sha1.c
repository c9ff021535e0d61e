#include "frl_hosted.h"

#include <sha1.h>

_Static_assert(sizeof(SHA1_CTX) <= sizeof(frl_hash_state), "frl_hash_state is too small");

static void begin(void *user, frl_hash_state *state) {
    (void)user;
    SHA1Init((SHA1_CTX *)state);
}

static void update(void *user, frl_hash_state *state, const void *bytes, size_t len) {
    (void)user;
    SHA1Update((SHA1_CTX *)state, bytes, len);
}

static bool finish(void *user, frl_hash_state *state, uint8_t *hash) {
    (void)user;
    SHA1Final(hash, (SHA1_CTX *)state);
    return true;
}

const frl_hash_port frl_hosted_sha1 = {NULL, begin, update, finish};
