#include "frl_suspects.h"

#include "internal/frl_sort.h"

enum { MOST_SUSPECTS = 1 << 16, SHARE_OF_MEMORY = 8 };

frl_status frli_suspects_begin(frl_job *job, frli_suspects *out) {
    size_t capacity = FRL_LESSER(frli_room(job) / SHARE_OF_MEMORY / sizeof *out->items + 1, MOST_SUSPECTS);
    *out = (frli_suspects){frli_borrow(job, capacity * sizeof *out->items), 0, capacity};
    return out->items ? FRL_OK : frli_no_memory(job);
}

bool frli_suspects_add(frli_suspects *suspects, const frl_digest *digest, uint32_t revision) {
    suspects->items[suspects->count++] = (frli_suspect){*digest, revision, false};
    return suspects->count < suspects->capacity;
}

static int by_hash(const void *a, const void *b) {
    const frli_suspect *first = a;
    const frli_suspect *second = b;
    return memcmp(first->digest.hash, second->digest.hash, sizeof first->digest.hash);
}

/* Also drops repeats, since a listing may visit a name twice. A search would mark only one of them, and the
 * other would seem unneeded. */
void frli_suspects_sort(frli_suspects *suspects) {
    frl_sort_items(suspects->items, suspects->count, sizeof *suspects->items, by_hash);
    size_t kept = 0;
    for (size_t i = 0; i < suspects->count; i++)
        if (kept == 0 || by_hash(&suspects->items[kept - 1], &suspects->items[i]) != 0)
            suspects->items[kept++] = suspects->items[i];
    suspects->count = kept;
}

frli_suspect *frli_suspects_find(const frli_suspects *suspects, frl_str text) {
    frli_suspect wanted;
    if (!frli_read_hash(&wanted.digest, text)) return NULL;
    for (size_t low = 0, high = suspects->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = by_hash(&wanted, &suspects->items[middle]);
        if (order == 0) return &suspects->items[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

void frli_suspects_name(const frli_suspects *suspects, frl_str text) {
    frli_suspect *suspect = frli_suspects_find(suspects, text);
    if (suspect) suspect->is_named = true;
}
