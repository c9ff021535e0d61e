/* uniqueItems: two items are equal if their normal forms are the same bytes. */
#include "internal/frl_check.h"

#include "../scan/frl_keys.h"
#include "frl_dominant.h"
#include "frl_rope.h"

/* A normal form holds no NUL, and is followed by one. */
static int compare_forms(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return (unsigned char)*a - (unsigned char)*b;
}

/* Pushes the normal form of the item at `p`, and hashes it. */
static const char *push_form(frl_scan *s, const char *p, uint32_t *hash) {
    frl_rope rope;
    const char *after = frl_rope_build(s, p, frl_number_write_normal, &rope);
    FRL_TRY(after);
    if (rope.piece_count > 1) {
        char *sorted = rope.text + rope.len + FRL_ROPE_SLACK / 2; /* Clear of the copy's reads ahead. */
        if (rope.limit - sorted < (ptrdiff_t)rope.len) return frl_fail(s, p, FRL_NO_SPACE);
        frl_track_room(s->cx, ((size_t)(rope.limit - sorted) - rope.len) & ~(size_t)15);
        frl_rope_copy(&rope, sorted);
        memcpy(rope.text, sorted, rope.len);
    }
    *hash = frl_hash(rope.text, rope.len);
    rope.text[rope.len] = '\0';
    s->top += FRL_ALIGNED(rope.len + 1);
    return after;
}

#if FRL_VECTOR && FRL_FOR_SPEED
/* Equal values hold the same strings, in whatever order. So items differ if the hashes of their strings have
 * different sums, which settles most short lists without normal forms. False if it does not. */
static bool strings_tell_apart(frl_scan *s, const char *p, const char *end, size_t count) {
    enum { MOST_ITEMS = 48, MOST_BYTES_EACH = 512 };
    if (count > MOST_ITEMS || (size_t)(end - p) > count * MOST_BYTES_EACH) return false;
    uint64_t sums[MOST_ITEMS];
    uint64_t sum = 0;
    size_t finished = 0;
    for (size_t depth = 0; p < end;) {
        if (*p == '"') {
            frl_text text;
            p = frl_string(s, p, &text);
            if (text.escaped) return false;
            const uint64_t glance = frl_glance(text.at, text.len);
            sum += glance ^ glance >> 32;
            continue;
        }
        const char c = *p++;
        depth += (size_t)(((c | 0x20) == '{') - ((c | 0x20) == '}'));
        if (depth > 1 || (c != ',' && p < end)) continue;
        for (size_t i = 0; i < finished; i++)
            if (sums[i] == sum) return false;
        sums[finished++] = sum;
        sum = 0;
    }
    return true;
}
#else
#define strings_tell_apart(s, p, end, count) false
#endif

const char *frl_unique(frl_scan *s, const char *p, const char *end, size_t count, bool *unique) {
    if (strings_tell_apart(s, p, end, count)) {
        *unique = true;
        return end;
    }
    if (count > frl_room(s) / sizeof(frl_key)) return frl_fail(s, p, FRL_NO_SPACE);
    frl_key *keys = frl_push(s, p, count * sizeof *keys);
    frl_key_list list = {keys, 0, 1, (const char *)s->top, compare_forms};
    /* A small build has short texts, and saves the flash. */
    frl_str unread = FRL_FOR_SPEED ? frl_dominant_item(p, end, count) : (frl_str){NULL, 0};
    bool more;
    for (p = frl_first(s, p, ']', &more); more; p = frl_next(s, p, ']', &more)) {
        if (unread.text && p >= unread.text) {
            p = unread.text + unread.len;
            unread.text = NULL;
            continue;
        }
        size_t offset = (size_t)((const char *)s->top - list.base);
        if (offset > UINT32_MAX / 2) return frl_fail(s, p, FRL_LIMIT_EXCEEDED);
        frl_key *key = &keys[list.count++];
        key->offset = (uint32_t)offset;
        FRL_TRY(p = push_form(s, p, &key->hash));
    }
    *unique = !frl_find_repeat(s, &list);
    s->top = (unsigned char *)keys;
    return p;
}
