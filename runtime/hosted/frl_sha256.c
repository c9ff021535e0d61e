#include "frl_hosted.h"

#ifdef FRL_OPENSSL

#include <openssl/evp.h>

/* A failure leaves NULL behind, for `finish` to report. */
static void drop(frl_hash_state *state) {
    EVP_MD_CTX_free(state->pointer);
    state->pointer = NULL;
}

static void begin(void *user, frl_hash_state *state) {
    (void)user;
    state->pointer = EVP_MD_CTX_new();
    if (state->pointer && !EVP_DigestInit_ex(state->pointer, EVP_sha256(), NULL)) drop(state);
}

static void update(void *user, frl_hash_state *state, const void *bytes, size_t len) {
    (void)user;
    if (state->pointer && !EVP_DigestUpdate(state->pointer, bytes, len)) drop(state);
}

static bool finish(void *user, frl_hash_state *state, uint8_t *hash) {
    (void)user;
    bool is_done = state->pointer && EVP_DigestFinal_ex(state->pointer, hash, NULL);
    drop(state);
    return is_done;
}

#else

#include <sha2.h>

_Static_assert(sizeof(SHA2_CTX) <= sizeof(frl_hash_state), "frl_hash_state is too small");

static void begin(void *user, frl_hash_state *state) {
    (void)user;
    SHA256Init((SHA2_CTX *)state);
}

static void update(void *user, frl_hash_state *state, const void *bytes, size_t len) {
    (void)user;
    SHA256Update((SHA2_CTX *)state, bytes, len);
}

static bool finish(void *user, frl_hash_state *state, uint8_t *hash) {
    (void)user;
    SHA256Final(hash, (SHA2_CTX *)state);
    return true;
}

#endif

const frl_hash_port frl_hosted_sha256 = {NULL, begin, update, finish};
