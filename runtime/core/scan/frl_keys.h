/* Hashes, sorts and finds repeats among keys. */
#ifndef FRL_KEYS_H
#define FRL_KEYS_H

#include "internal/frl_names.h"

/* `count` keys, `stride` apart, whose offsets count from `base`. */
typedef struct frl_key_list {
    frl_key *keys;
    size_t count, stride;
    const char *base;
    int (*compare)(const char *a, const char *b); /* A total order on what the keys stand for. */
} frl_key_list;

FRL_INLINE uint32_t frl_hash(const char *text, size_t len) {
    const uint64_t odd = 0x9e3779b97f4a7c15U;
    uint64_t hash = len * odd;
    if (len >= 8) {
        for (size_t i = 0; i + 8 < len; i += 8) {
            hash = (hash ^ frl_load64(text + i)) * odd;
            hash ^= hash >> 29;
        }
        hash ^= frl_load64(text + len - 8);
    } else if (len >= 4) {
        hash ^= (uint64_t)frl_load32(text) << 32 | frl_load32(text + len - 4);
    } else {
        for (size_t i = 0; i < len; i++) hash ^= (uint64_t)(unsigned char)text[i] << 8 * i;
    }
    hash *= odd;
    return (uint32_t)((hash ^ hash >> 32) * odd >> 32);
}

/* Orders by hash, then by `compare`, then by offset: in place, and in n log n steps whatever the keys are. */
void frl_sort_keys(const frl_key_list *list);

/* The keys' offsets ascend. Returns the first key's text that equals an earlier one, or NULL. It is quicker
 * if the scan has free memory, needs none, and may reorder the keys. */
const char *frl_find_repeat(const frl_scan *s, const frl_key_list *list);

#endif
