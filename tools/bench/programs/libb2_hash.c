/* BLAKE2b-256 by one call of libb2. */
#include "each_document.h"

#include <blake2.h>

static bool accepts(document input) {
    uint8_t hash[32];
    return blake2b(hash, input.json, NULL, sizeof hash, input.len, 0) == 0;
}
