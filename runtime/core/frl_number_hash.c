/* A hash of a number's value. */
#include "frl_decimal.h"

/* Exponents count modulo this prime, 2^59-55, so that no round difference between two of them vanishes. */
#define EXPONENT_MODULUS ((INT64_C(1) << 59) - 55)

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

/* The true exponent plus `extra`, modulo EXPONENT_MODULUS. */
static uint64_t exponent_residue(const frl_number *n, int extra) {
    int64_t residue = n->exponent + extra;
    if (!frl_exponent_is_exact(n->exponent)) {
        frl_long_exponent exponent = frl_long_exponent_of(n);
        residue = 0;
        for (size_t i = 0; i < exponent.count; i++)
            residue = (residue * 10 + (exponent.digits[i] - '0')) % EXPONENT_MODULUS;
        residue = (exponent.sign * residue + exponent.offset + extra) % EXPONENT_MODULUS;
    }
    return (uint64_t)(residue < 0 ? residue + EXPONENT_MODULUS : residue);
}

uint64_t frl_number_hash(const frl_number *n) {
    if (n->digits == 0) return 0;
    /* Spellings of one value differ only in how many zeros end the digits, and not at all before a tail. */
    uint64_t digits = n->digits;
    int zeros = 0;
    for (; n->tail_count == 0 && digits % 10 == 0; zeros++) digits /= 10;
    uint64_t hash = mix(mix(0, digits), exponent_residue(n, zeros) << 1 | n->negative);
    if (n->tail_count) {
        const char *tail = n->tail;
        for (size_t i = 0; i < n->tail_count; i++) hash = mix(hash, frl_tail_next(&tail) + 1);
    }
    return hash;
}
