/* libb2 fails only for a length out of range, and these are constant. */
#include "frl_hosted.h"

#include <blake2.h>

enum { HASH_BYTES = 32 };

_Static_assert(sizeof(blake2b_state) <= sizeof(frl_hash_state), "frl_hash_state is too small");
_Static_assert(_Alignof(blake2b_state) <= _Alignof(frl_hash_state), "this libb2 needs more alignment");

static void begin(void *user, frl_hash_state *state) {
    (void)user;
    blake2b_init((blake2b_state *)state, HASH_BYTES);
}

static void update(void *user, frl_hash_state *state, const void *bytes, size_t len) {
    (void)user;
    blake2b_update((blake2b_state *)state, bytes, len);
}

static bool finish(void *user, frl_hash_state *state, uint8_t *hash) {
    (void)user;
    return blake2b_final((blake2b_state *)state, hash, HASH_BYTES) == 0;
}

const frl_hash_port frl_hosted_blake2b_256 = {NULL, begin, update, finish};
