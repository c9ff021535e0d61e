/* SHA-256 as FIPS 180-4 defines it, written for size. */
#include "sha256.h"

#include <string.h>

enum { BLOCK = 64, LENGTH_BYTES = 8, ROUNDS = 64 };

typedef struct sha256 {
    uint64_t len;
    uint32_t hash[8];
    uint32_t words[16]; /* The block as it fills, and then the last sixteen words of its schedule. */
} sha256;

_Static_assert(sizeof(sha256) <= sizeof(frl_hash_state), "frl_hash_state is too small");

/* The fractions of the square roots, and of the cube roots, of the first primes. */
static const uint32_t initial_hash[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                         0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
static const uint32_t round_constants[ROUNDS] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

static uint32_t rotate(uint32_t x, unsigned bits) {
    return x >> bits | x << (32 - bits);
}

static uint32_t scheduled(uint32_t *words, unsigned round) {
    if (round < 16) return words[round];
    uint32_t far = words[(round - 15) % 16];
    uint32_t near = words[(round - 2) % 16];
    return words[round % 16] += (rotate(far, 7) ^ rotate(far, 18) ^ far >> 3) + words[(round - 7) % 16] +
                                (rotate(near, 17) ^ rotate(near, 19) ^ near >> 10);
}

static void compress(sha256 *s) {
    enum { A, B, C, D, E, F, G, H };
    uint32_t v[8];
    memcpy(v, s->hash, sizeof v);
    for (unsigned round = 0; round < ROUNDS; round++) {
        uint32_t t1 = v[H] + (rotate(v[E], 6) ^ rotate(v[E], 11) ^ rotate(v[E], 25)) +
                      ((v[E] & v[F]) ^ (~v[E] & v[G])) + round_constants[round] + scheduled(s->words, round);
        uint32_t t2 = (rotate(v[A], 2) ^ rotate(v[A], 13) ^ rotate(v[A], 22)) +
                      ((v[A] & v[B]) ^ (v[A] & v[C]) ^ (v[B] & v[C]));
        for (unsigned i = H; i > A; i--) v[i] = v[i - 1];
        v[E] += t1;
        v[A] = t1 + t2;
    }
    for (unsigned i = A; i <= H; i++) s->hash[i] += v[i];
}

static void add_byte(sha256 *s, uint8_t byte) {
    uint32_t *word = &s->words[s->len % BLOCK / 4];
    *word = *word << 8 | byte;
    if (++s->len % BLOCK == 0) compress(s);
}

static void begin(void *user, frl_hash_state *state) {
    (void)user;
    sha256 *s = (sha256 *)state;
    *s = (sha256){0};
    memcpy(s->hash, initial_hash, sizeof s->hash);
}

static void update(void *user, frl_hash_state *state, const void *bytes, size_t len) {
    (void)user;
    for (size_t i = 0; i < len; i++) add_byte((sha256 *)state, ((const uint8_t *)bytes)[i]);
}

static bool finish(void *user, frl_hash_state *state, uint8_t *hash) {
    (void)user;
    sha256 *s = (sha256 *)state;
    uint64_t bits = 8 * s->len;
    add_byte(s, 0x80);
    while (s->len % BLOCK != BLOCK - LENGTH_BYTES) add_byte(s, 0);
    for (unsigned i = 0; i < LENGTH_BYTES; i++, bits <<= 8) add_byte(s, (uint8_t)(bits >> 56));
    for (unsigned i = 0; i < sizeof s->hash; i++) hash[i] = (uint8_t)(s->hash[i / 4] >> (24 - i % 4 * 8));
    return true;
}

const frl_hash_port sha256_port = {NULL, begin, update, finish};
