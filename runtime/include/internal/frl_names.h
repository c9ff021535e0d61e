/* Finds repeats among the member names that a schema does not declare.
 *
 * Note [wide objects]. A new name is compared with the earlier ones at once, through their hashes, and a
 * small filter spares most names even that. Past FRL_NARROW names this would be quadratic, so the object
 * turns wide: its names only collect, and are checked together when it closes or when the scan fails inside
 * it. */
#ifndef FRL_NAMES_H
#define FRL_NAMES_H

#include "frl_string.h"

#define FRL_NARROW 64

/* Something that starts `offset` bytes into a text. */
typedef struct frl_key {
    uint32_t hash, offset;
} frl_key;

/* The names of one open object. Its keys lie in scratch, each followed by the caller's payload, if any. */
typedef struct frl_names {
#if FRL_VECTOR_TARGET
    uint64_t filter[2];
#endif
    frl_key *keys;
    /* The rest is set once the object is wide. */
    struct frl_names *outer;
    uint32_t count, stride;
} frl_names;

/* The general forms of the functions below. `stride` is the distance between keys, counted in keys. */
frl_key *frl_names_insert(frl_scan *s, frl_names *names, const char *at, size_t len, bool escaped,
                          uint32_t stride);
bool frl_names_close_wide(frl_scan *s, frl_names *names);

#define FRL_STRIDE(payload_size) ((uint32_t)(1 + FRL_ALIGNED(payload_size) / sizeof(frl_key)))

FRL_INLINE void frl_names_open(frl_scan *s, frl_names *names) {
#if FRL_VECTOR_TARGET
    memset(names->filter, 0, sizeof names->filter);
#endif
    names->keys = (frl_key *)(void *)s->top;
}

#if FRL_VECTOR_TARGET
/* A hash of a string's length, ends and middle. It reads the quotes around the string, and no further. */
FRL_INLINE uint64_t frl_glance(const char *text, size_t len) {
    uint64_t sample;
    if (FRL_LIKELY(len >= 3))
        sample = ((uint64_t)frl_load32(text) << 32 | frl_load32(text + len - 4)) +
                 ((uint64_t)frl_load32(text + len / 2 - 2) << 13);
    else
        sample = (uint64_t)(unsigned char)text[0] << 32 | (uint64_t)(unsigned char)(text + len)[-1] << 8;
    return (sample + len) * 0x9e3779b97f4a7c15U;
}

/* Adds a glance to the filter, and tells whether it was certainly absent. */
FRL_INLINE bool frl_filter_add(frl_names *names, uint64_t glance) {
    uint64_t first = names->filter[0] | (uint64_t)1 << (glance >> 58);
    uint64_t second = names->filter[1] | (uint64_t)1 << (glance >> 52 & 63);
    if (FRL_UNLIKELY(((first ^ names->filter[0]) | (second ^ names->filter[1])) == 0)) return false;
    names->filter[0] = first;
    names->filter[1] = second;
    return true;
}
#endif

/* Returns the name's key, or NULL after a failure. */
FRL_INLINE frl_key *frl_names_add(frl_scan *s, frl_names *names, frl_text name, uint32_t stride) {
#if FRL_VECTOR && FRL_FOR_SPEED
    frl_key *key = (frl_key *)(void *)s->top;
    if (FRL_LIKELY(!name.escaped && frl_room(s) >= stride * sizeof *key)) {
        uint64_t glance = frl_glance(name.at, name.len);
        if (FRL_LIKELY(frl_filter_add(names, glance))) {
            key->hash = (uint32_t)(glance >> 32);
            s->top = (unsigned char *)(key + stride);
            key->offset = (uint32_t)(name.at - s->start);
            return key;
        }
    }
#endif
    return frl_names_insert(s, names, name.at, name.len, name.escaped, stride);
}

/* Gives the scratch back. False after a failure. */
FRL_INLINE bool frl_names_close(frl_scan *s, frl_names *names) {
    if (FRL_UNLIKELY(s->wide == names) && !frl_names_close_wide(s, names)) return false;
    frl_release(s, (unsigned char *)names->keys);
    return true;
}

#endif
