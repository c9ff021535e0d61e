#include "frl_keys.h"

#include "internal/frl_sort.h"

FRL_INLINE frl_key *key_at(const frl_key_list *list, size_t index) {
    return &list->keys[index * list->stride];
}

FRL_INLINE int compare_texts(const frl_key_list *list, frl_key a, frl_key b) {
    return list->compare(list->base + a.offset, list->base + b.offset);
}

FRL_INLINE bool precedes(const frl_key_list *list, frl_key a, frl_key b) {
    if (a.hash != b.hash) return a.hash < b.hash;
    int order = compare_texts(list, a, b);
    return order ? order < 0 : a.offset < b.offset;
}

static inline bool precedes_at(const void *list, size_t a, size_t b) {
    return precedes(list, *key_at(list, a), *key_at(list, b));
}

static inline void swap_keys(const void *list, size_t a, size_t b) {
    frl_key *left = key_at(list, a);
    frl_key *right = key_at(list, b);
    frl_key kept = *left;
    *left = *right;
    *right = kept;
}

static void sort_by_insertion(const frl_key_list *list) {
    for (size_t i = 1; i < list->count; i++) {
        frl_key key = *key_at(list, i);
        size_t hole = i;
        for (; hole > 0 && precedes(list, key, *key_at(list, hole - 1)); hole--)
            *key_at(list, hole) = *key_at(list, hole - 1);
        *key_at(list, hole) = key;
    }
}

void frl_sort_keys(const frl_key_list *list) {
    if (FRL_FOR_SPEED && list->count <= FRL_NARROW)
        sort_by_insertion(list);
    else
        frl_heapsort(list, list->count, precedes_at, swap_keys);
}

/* Gives up, returning false, if memory is short or more hashes collide than chance explains. */
static bool find_by_table(const frl_scan *s, const frl_key_list *list, const char **repeat) {
    enum { PROBES_PER_KEY = 4, PROBES_PER_COMPARISON = 64, CACHED_SLOTS = 1 << 16 };
    size_t size = 4;
    while (size < 3 * list->count) size *= 2;
    if (size > frl_room(s) / sizeof(uint32_t)) return false;
    /* Each collision costs a wrong guess of the processor's, which is dearer than clearing a sparse table. */
    while (size < 16 * list->count && size < CACHED_SLOTS && 2 * size <= frl_room(s) / sizeof(uint32_t))
        size *= 2;
    uint32_t *table = memset(s->top, 0, size * sizeof *table); /* Index + 1, or 0 for a free slot. */

    size_t probes = 0;
    for (size_t i = 0; i < list->count; i++) {
        frl_key key = *key_at(list, i);
        size_t slot = key.hash & (size - 1);
        for (; table[slot]; slot = (slot + 1) & (size - 1)) {
            frl_key other = *key_at(list, table[slot] - 1);
            if (other.hash == key.hash && compare_texts(list, key, other) == 0) {
                *repeat = list->base + key.offset;
                return true;
            }
            probes += other.hash == key.hash ? PROBES_PER_COMPARISON : 1;
            if (probes / PROBES_PER_KEY > list->count) return false;
        }
        table[slot] = (uint32_t)i + 1;
    }
    return true;
}

const char *frl_find_repeat(const frl_scan *s, const frl_key_list *list) {
    const char *repeat = NULL;
    if (FRL_FOR_SPEED && find_by_table(s, list, &repeat)) return repeat;
    frl_sort_keys(list);
    for (size_t i = 1; i < list->count; i++) {
        frl_key key = *key_at(list, i);
        frl_key before = *key_at(list, i - 1);
        bool is_earliest = !repeat || list->base + key.offset < repeat;
        if (is_earliest && key.hash == before.hash && compare_texts(list, key, before) == 0)
            repeat = list->base + key.offset;
    }
    return repeat;
}
