/* Moves parsed values into their structs and into the arena. */
#include "internal/frl_parse.h"

#include "../value/frl_list.h"
#if FRL_VECTOR
#include "../scan/frl_vector.h"
#endif

frl_status frl_finish_parse(frl_scan *s, const char *p, void *out, size_t size) {
    frl_status status = frl_finish(s, p);
    if (status == FRL_OK)
        s->cx->arena = s->arena;
    else if (size)
        memset(out, 0, size);
    return status;
}

void *frl_take(frl_scan *s, const char *at, size_t size) {
    void *taken = frl_take_aligned(s->top, &s->arena, size);
    if (taken) return memset(taken, 0, size);
    frl_fail(s, at, FRL_NO_SPACE);
    return NULL;
}

bool frl_store_text(frl_scan *s, const char *at, const char *text, size_t len, frl_str *out) {
    if (FRL_UNLIKELY(len >= frl_room(s))) return frl_no_space(s, at, FRL_CAUSE_MEMORY);
    s->arena -= len + 1;
    *out = (frl_str){memmove(s->arena, text, len), len};
    s->arena[len] = '\0';
    return true;
}

/* Stores a short stretch of the scanned text with one move and no call, if it can. */
FRL_INLINE bool store_short(frl_scan *s, const char *text, size_t len, frl_str *out) {
    enum { CHUNK = 64 };
    unsigned char *end = s->arena - 1;
    if (!FRL_FOR_SPEED || FRL_UNLIKELY(len >= CHUNK || frl_room(s) <= CHUNK)) return false;
#if FRL_VECTOR && FRL_HAS_MASKS
    frl_copy_masked(end - len, text, len);
#else
    /* The chunk ends with the text, and spills only into free memory. */
    if (FRL_UNLIKELY(text + len - s->start < CHUNK)) return false;
    memcpy(end - CHUNK, text + len - CHUNK, CHUNK);
#endif
    *end = '\0';
    s->arena = end - len;
    *out = (frl_str){(const char *)end - len, len};
    return true;
}

FRL_NOINLINE static bool store_unescaped(frl_scan *s, const char *at, size_t len, frl_str *out) {
    return frl_store_text(s, at - 1, (const char *)s->top, frl_unescape((char *)s->top, frl_room(s), at, len),
                          out);
}

FRL_INLINE bool store_string(frl_scan *s, frl_text text, frl_str *out) {
    if (FRL_UNLIKELY(text.escaped)) return store_unescaped(s, text.at, text.len, out);
    return store_short(s, text.at, text.len, out) || frl_store_text(s, text.at - 1, text.at, text.len, out);
}

bool frl_decode_string(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    (void)setting;
    return store_string(s, token->text, out);
}

bool frl_store_spelt(frl_scan *s, const char *at, size_t len, bool escaped, frl_str *out) {
    return store_string(s, (frl_text){at, len, escaped}, out);
}

FRL_NOINLINE static const char *parse_any_string(frl_scan *s, const char *p, frl_str *out) {
    frl_text text;
    FRL_TRY(p = frl_string(s, p, &text));
    return store_string(s, text, out) ? p : NULL;
}

const char *frl_parse_string(frl_scan *s, const char *p, frl_str *out) {
    size_t len;
    const char *after = frl_short_string(s, p, &len);
    return FRL_LIKELY(after && store_short(s, p + 1, len, out)) ? after : parse_any_string(s, p, out);
}

bool frl_store_inline(frl_scan *s, const frl_text *text, void *string, size_t size) {
    char *copy = (char *)string + FRL_INLINE_TEXT;
    size_t len = text->len;
    if (text->escaped || !FRL_FOR_SPEED)
        len = frl_copy_plain(copy, size, text);
    else if (len < size)
        memcpy(copy, text->at, len);
    if (len >= size) return frl_no_space(s, text->at - 1, FRL_CAUSE_CAPACITY);
    copy[len] = '\0';
    *(uint32_t *)string = (uint32_t)len;
    return true;
}

bool frl_store_json(frl_scan *s, const char *start, const char *end, frl_json *out) {
    const size_t len = (size_t)(end - start);
    frl_str kept;
    if (FRL_LIKELY(store_short(s, start, len, &kept))) {
        *out = (frl_json){kept.text, len};
        return true;
    }
    frl_str other; /* Keeps `kept` in registers. */
    if (!frl_store_text(s, start, start, len, &other)) return false;
    *out = (frl_json){other.text, len};
    return true;
}

/* Moves from `half` to twice as many bytes, as two overlapping halves. */
FRL_TINY void move_halves(void *to, const void *from, size_t size, size_t half) {
    unsigned char head[32];
    unsigned char tail[32];
    memcpy(head, from, half);
    memcpy(tail, (const char *)from + size - half, half);
    memcpy(to, head, half);
    memcpy((char *)to + size - half, tail, half);
}

/* As memmove, but with no call for the sizes that entries and short lists mostly have. */
FRL_INLINE void move_few(void *to, const void *from, size_t size) {
    if (size >= 32 && size <= 64)
        move_halves(to, from, size, 32);
    else if (size >= 16 && size < 32)
        move_halves(to, from, size, 16);
    else
        memmove(to, from, size);
}

void frl_keep_items(frl_scan *s, void *list, unsigned char *items, size_t count, size_t size) {
    if (count == 0) return;
    frl_release(s, items);
    frl_take_aligned(items, &s->arena, count * size); /* Cannot fail: the items lay in this room. */
    const frl_list kept = {(void *)s->arena, count, count};
    memcpy(list, &kept, sizeof kept);
    if (FRL_FOR_SPEED) {
        move_few(kept.items, items, count * size);
    } else { /* Both places are aligned and padded, and this is far smaller than a library's memmove. */
        for (size_t at = FRL_ALIGNED(count * size); at > 0; at -= sizeof(uint32_t))
            memcpy(kept.items + at - sizeof(uint32_t), &(uint32_t){frl_load32(items + at - sizeof(uint32_t))},
                   sizeof(uint32_t));
    }
}

void *frl_add_spelt_entry(frl_scan *s, frl_names *names, const char *at, size_t len, bool escaped,
                          size_t size) {
    const frl_text name = {at, len, escaped};
    frl_key *key = frl_names_add(s, names, name, FRL_STRIDE(size));
    FRL_TRY(key);
    frl_str *entry =
        size == sizeof(frl_member) ? memset(key + 1, 0, sizeof(frl_member)) : memset(key + 1, 0, size);
    return store_string(s, name, entry) ? entry : NULL;
}

bool frl_move_entries(frl_scan *s, frl_names *names, void *list, size_t size) {
    if (s->wide == names && !frl_names_close_wide(s, names)) return false;
    unsigned char *entries = (unsigned char *)names->keys;
    const size_t stride = FRL_STRIDE(size) * sizeof(frl_key);
    size_t count = 0;
    for (const unsigned char *key = entries; key < s->top; key += stride)
        move_few(entries + count++ * size, key + sizeof(frl_key), size);
    frl_keep_items(s, list, entries, count, size);
    return true;
}
