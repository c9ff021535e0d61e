/* Constraints applied to structs. See note [proofs]. */
#include "internal/frl_output.h"

#include "../value/frl_parts.h"
#include "internal/frl_token.h"

size_t frl_count_characters(const char *text, size_t len) {
    size_t count = len;
    size_t i = 0;
    for (; i + 8 <= len; i += 8) {
        const uint64_t word = frl_load64(text + i);
        const uint64_t continuations = (word & ~(word << 1)) >> 7 & UINT64_MAX / 255;
        count -= (size_t)(continuations * (UINT64_MAX / 255) >> 56);
    }
    for (; i < len; i++) count -= (text[i] & 0xc0) == 0x80;
    return count;
}

bool frl_is_of_type(frl_json json, unsigned types) {
    if (json.len == 0) return false;
    switch (*json.text) {
    case '{': return types & FRL_TYPE_OBJECT;
    case '[': return types & FRL_TYPE_ARRAY;
    case '"': return types & FRL_TYPE_STRING;
    case 't': return types & FRL_TYPE_TRUE;
    case 'f': return types & FRL_TYPE_FALSE;
    case 'n': return types & FRL_TYPE_NULL;
    default: return frl_is_number(*json.text) && types & FRL_TYPE_NUMBER;
    }
}

#define GOLDEN UINT64_C(0x9e3779b97f4a7c15)

typedef enum item_sort { SCALARS, ARENA_STRINGS, INLINE_STRINGS } item_sort;

/* Equal items have equal digests. Others seldom do, and that only raises a doubt. */
FRL_TINY uint64_t digest_of(const char *item, size_t size, item_sort sort) {
    if (sort == SCALARS) return frl_load_unsigned(item, size) * GOLDEN;
    const frl_str string = sort == ARENA_STRINGS ? *(const frl_str *)(const void *)item
                                                 : (frl_str){item + FRL_INLINE_TEXT, frl_load32(item)};
    const char *text = string.text;
    const size_t len = string.len;
    uint64_t digest = len * GOLDEN;
    for (size_t i = 0; i + 8 < len; i += 8) {
        digest = (digest ^ frl_load64(text + i)) * GOLDEN;
        digest ^= digest >> 32;
    }
    if (len >= 8)
        digest ^= frl_load64(text + len - 8);
    else if (len >= 4)
        digest ^= (uint64_t)frl_load32(text) << 32 | frl_load32(text + len - 4);
    else
        for (size_t i = 0; i < len; i++) digest ^= (uint64_t)(unsigned char)text[i] << 8 * i;
    return digest * GOLDEN;
}

FRL_TINY bool few_differ(const char *items, size_t count, size_t size, item_sort sort) {
    uint64_t digests[16];
    bool repeats = false;
    for (size_t i = 0; i < count; i++) {
        digests[i] = digest_of(items + i * size, size, sort);
        for (size_t earlier = 0; earlier < i; earlier++) repeats |= digests[earlier] == digests[i];
    }
    return !repeats;
}

/* A hash table on the stack, with a budget of steps against chosen collisions. */
FRL_NOINLINE static bool many_differ(const char *items, size_t count, size_t size, item_sort sort) {
    uint32_t buckets[4096];
    size_t mask = 63;
    if (count > sizeof buckets / sizeof *buckets / 2) return false;
    while (mask + 1 < 2 * count) mask = 2 * mask + 1;
    memset(buckets, 0, (mask + 1) * sizeof *buckets);
    for (size_t i = 0, steps = 0; i < count; i++) {
        const uint64_t digest = digest_of(items + i * size, size, sort);
        const uint32_t mark = (uint32_t)(digest >> 20 ^ digest) | 1;
        size_t bucket = (size_t)(digest >> 52) & mask;
        for (; buckets[bucket]; bucket = (bucket + 1) & mask)
            if (buckets[bucket] == mark || ++steps > 8 * count) return false;
        buckets[bucket] = mark;
    }
    return true;
}

FRL_TINY bool all_differ(const void *items, size_t count, size_t size, item_sort sort) {
    return count < 2 ||
           (count <= 16 ? few_differ(items, count, size, sort) : many_differ(items, count, size, sort));
}

bool frl_scalars_differ(const void *items, size_t count, size_t size) {
    return all_differ(items, count, size, SCALARS);
}

bool frl_strings_differ(const void *items, size_t count, size_t size, bool are_inline) {
    return all_differ(items, count, size, are_inline ? INLINE_STRINGS : ARENA_STRINGS);
}

/* The generator computes the same. */
static uint16_t name_hash(frl_str name) {
    uint64_t sample = name.len;
    for (size_t quarter = 0; name.len > 0 && quarter <= 4; quarter++)
        sample = sample << 8 | (unsigned char)name.text[(name.len - 1) * quarter / 4];
    return (uint16_t)(sample * GOLDEN >> 48);
}

static bool may_be_declared(frl_str name, frl_declared_names declared) {
    const uint16_t hash = name_hash(name);
    const uint16_t *candidate = declared + 1;
    for (size_t count = *declared; count > 1; count -= count / 2)
        candidate += candidate[count / 2] <= hash ? count / 2 : 0;
    return *candidate == hash;
}

bool frl_names_are_new(const void *entries, size_t count, size_t size, frl_declared_names declared) {
    for (size_t i = 0; declared && i < count; i++)
        if (may_be_declared(*(const frl_str *)(const void *)((const char *)entries + i * size), declared))
            return false;
    return frl_strings_differ(entries, count, size, false);
}
