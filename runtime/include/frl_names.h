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
    uint64_t filter[4];
#endif
    frl_key *keys;
    /* The rest is set once the object is wide. A pointer keeps the check out of programs that never need it.
     */
    const char *(*find_repeat)(frl_scan *s, struct frl_names *names);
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
/* Looks only at the length and both ends, so it never branches. Eight bytes can be read at `text`. */
FRL_INLINE uint32_t frl_glance(const char *text, size_t len) {
    size_t part = len < 8 ? len : 8;
    uint64_t mask = frl_load64(&"\377\377\377\377\377\377\377\377\0\0\0\0\0\0\0"[8 - part]);
    uint64_t head = frl_load64(text) & mask;
    uint64_t tail = frl_load64(text + len - part) & mask;
    return (uint32_t)((head + len + (tail << 29 | tail >> 35)) * 0x9e3779b97f4a7c15U >> 32);
}

/* Notes a hash in the filter, and tells whether it was certainly absent. */
FRL_INLINE bool frl_filter_add(frl_names *names, uint32_t hash) {
    uint64_t *word = &names->filter[hash >> 30];
    uint64_t bits = (uint64_t)1 << (hash >> 24 & 63) | (uint64_t)1 << (hash >> 18 & 63);
    if ((*word & bits) == bits) return false;
    *word |= bits;
    return true;
}
#endif

/* Returns the name's key, or NULL after a failure. */
FRL_INLINE frl_key *frl_names_add(frl_scan *s, frl_names *names, frl_text name, uint32_t stride) {
#if FRL_VECTOR && FRL_FOR_SPEED
    if (FRL_LIKELY(!name.escaped && s->end - name.at >= 8 && frl_room(s) >= stride * sizeof(frl_key))) {
        uint32_t hash = frl_glance(name.at, name.len);
        if (FRL_LIKELY(frl_filter_add(names, hash))) {
            frl_key *key = (frl_key *)(void *)s->top;
            *key = (frl_key){hash, (uint32_t)(name.at - s->start)};
            s->top = (unsigned char *)(key + stride);
            return key;
        }
    }
#endif
    return frl_names_insert(s, names, name.at, name.len, name.escaped, stride);
}

/* Gives the scratch back. False after a failure. */
FRL_INLINE bool frl_names_close(frl_scan *s, frl_names *names) {
    if (FRL_UNLIKELY(s->wide == names) && !frl_names_close_wide(s, names)) return false;
    s->top = (unsigned char *)names->keys;
    return true;
}

#endif
