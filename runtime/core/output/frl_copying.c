#include "internal/frl_copying.h"

#include "../value/frl_parts.h"

void *frl_own_block(frl_copier *c, const void *block, size_t size) {
    void *own = frl_take_aligned(c->low, &c->arena, size);
    return own ? memcpy(own, block, size) : NULL;
}

bool frl_own_list(frl_copier *c, void *list, size_t item_size) {
    frl_list own;
    memcpy(&own, list, sizeof own);
    if (frl_is_past_capacity(own) || own.count > FRL_MAX_SIZE || item_size > FRL_MAX_SIZE) return false;
    own.items = own.count > 0 ? frl_own_block(c, own.items, own.count * item_size) : NULL;
    own.capacity = own.count;
    memcpy(list, &own, sizeof own);
    return own.items || own.count == 0;
}

/* Two moves that overlap are quicker than a call, for the short strings that most are. */
FRL_TINY void copy_ends(char *to, const char *from, size_t len, size_t width) {
    memcpy(to, from, width);
    memcpy(to + len - width, from + len - width, width);
}

FRL_TINY bool own_text(frl_copier *c, frl_str *string) {
    const char *text = string->text;
    const size_t len = string->len;
    if (FRL_UNLIKELY(!text)) return len == 0;
    if (FRL_UNLIKELY(len >= (size_t)(c->arena - c->low))) return false;
    char *own = (char *)(c->arena -= len + 1);
    string->text = own;
    own[len] = '\0';
    if (len > 32 || len < 4)
        memcpy(own, text, len);
    else if (len >= 16)
        copy_ends(own, text, len, 16);
    else if (len >= 8)
        copy_ends(own, text, len, 8);
    else
        copy_ends(own, text, len, 4);
    return true;
}

bool frl_own_text(frl_copier *c, void *string) {
    frl_str own;
    memcpy(&own, string, sizeof own);
    const bool is_owned = own_text(c, &own);
    memcpy(string, &own.text, sizeof own.text);
    return is_owned;
}

bool frl_own_members(frl_copier *c, frl_members *members) {
    if (!frl_own_list(c, members, sizeof *members->items)) return false;
    for (size_t i = 0; i < members->count; i++)
        if (!own_text(c, &members->items[i].name) || !frl_own_text(c, &members->items[i].value)) return false;
    return true;
}

bool frl_same_bytes(const char *a, const char *b, size_t len) {
    if (len > 16 || len < 4) return len == 0 || memcmp(a, b, len) == 0;
    if (len >= 8)
        return ((frl_load64(a) ^ frl_load64(b)) | (frl_load64(a + len - 8) ^ frl_load64(b + len - 8))) == 0;
    return ((frl_load32(a) ^ frl_load32(b)) | (frl_load32(a + len - 4) ^ frl_load32(b + len - 4))) == 0;
}

const void *frl_same_entry(const void *entries, size_t count, size_t size, size_t index,
                           const frl_str *wanted) {
    const frl_str *likely = (const frl_str *)(const void *)((const char *)entries + index * size);
    if (FRL_LIKELY(FRL_SAME_TEXT(*likely, *wanted))) return likely;
    return frl_entry_named((frl_list){(char *)entries, count, count}, size, *wanted, index);
}

bool frl_same_members(const frl_members *a, const frl_members *b) {
    if (a->count != b->count || !FRL_IS_SOUND(*a) || !FRL_IS_SOUND(*b)) return false;
    for (size_t i = 0; i < a->count; i++) {
        const frl_member *other = frl_same_entry(b->items, b->count, sizeof *b->items, i, &a->items[i].name);
        if (!other || !FRL_SAME_JSON(a->items[i].value, other->value)) return false;
    }
    return true;
}
