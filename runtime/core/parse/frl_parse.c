/* Moves parsed values into their structs and into the arena. */
#include "internal/frl_parse.h"

#include "../value/frl_list.h"

frl_status frl_finish_parse(frl_scan *s, const char *p, void *out, size_t size) {
    frl_status status = frl_finish(s, p);
    if (status == FRL_OK)
        s->cx->arena = s->arena;
    else
        memset(out, 0, size);
    return status;
}

void *frl_take(frl_scan *s, const char *at, size_t size) {
    void *taken = frl_take_aligned(s->top, &s->arena, size);
    if (taken) return memset(taken, 0, size);
    frl_fail(s, at, FRL_NO_SPACE);
    return NULL;
}

/* Copies text to the arena and ends it with a NUL. */
FRL_INLINE const char *keep_text(frl_scan *s, const char *text, size_t len) {
    enum { CHUNK = 64 };
    if (FRL_UNLIKELY(len >= frl_room(s))) return frl_fail(s, text, FRL_NO_SPACE);
    unsigned char *end = s->arena - 1;
    /* One whole chunk is quicker than an exact copy. It ends with the text, and spills only into free memory.
     */
    if (FRL_FOR_SPEED && FRL_LIKELY(len <= CHUNK && frl_room(s) > CHUNK && text + len - s->start >= CHUNK))
        memcpy(end - CHUNK, text + len - CHUNK, CHUNK);
    else
        memcpy(end - len, text, len);
    *end = '\0';
    s->arena = end - len;
    return (const char *)s->arena;
}

FRL_NOINLINE static bool store_unescaped(frl_scan *s, const frl_text *text, frl_str *out) {
    out->len = frl_unescape((char *)s->top, frl_room(s), text->at, text->len);
    if (out->len >= frl_room(s)) return frl_fail(s, text->at, FRL_NO_SPACE);
    s->arena -= out->len + 1;
    out->text = memmove(s->arena, s->top, out->len);
    s->arena[out->len] = '\0';
    return true;
}

FRL_INLINE bool store_string(frl_scan *s, const frl_text *text, frl_str *out) {
    if (FRL_UNLIKELY(text->escaped)) return store_unescaped(s, text, out);
    out->len = text->len;
    return (out->text = keep_text(s, text->at, text->len)) != NULL;
}

bool frl_store_string(frl_scan *s, const frl_text *text, frl_str *out) {
    return store_string(s, text, out);
}

bool frl_store_inline(frl_scan *s, const frl_text *text, void *string, size_t size) {
    char *copy = (char *)string + FRL_INLINE_TEXT;
    size_t len = text->len;
    if (text->escaped || !FRL_FOR_SPEED)
        len = frl_unescape(copy, size, text->at, len);
    else if (len < size)
        memcpy(copy, text->at, len);
    if (len >= size) return frl_fail(s, text->at - 1, FRL_NO_SPACE);
    copy[len] = '\0';
    *(uint32_t *)string = (uint32_t)len;
    return true;
}

bool frl_store_json(frl_scan *s, const char *start, const char *end, frl_json *out) {
    out->len = (size_t)(end - start);
    return (out->text = keep_text(s, start, out->len)) != NULL;
}

/* Moves `count` items, each at the end of its `stride` bytes, from the top of the scratch to the arena. */
static bool keep(frl_scan *s, const char *at, void *list, size_t count, size_t size, size_t stride) {
    if (count == 0) return true;
    char *items = frl_take_aligned(s->top, &s->arena, count * size);
    if (!items) return frl_fail(s, at, FRL_NO_SPACE);
    s->top -= count * stride;
    const unsigned char *from = s->top + stride - FRL_ALIGNED(size);
    if (size == stride)
        memcpy(items, from, count * size);
    else
        for (size_t i = 0; i < count; i++) memcpy(items + i * size, from + i * stride, size);
    memcpy(list, &(frl_list){items, count, count}, sizeof(frl_list));
    return true;
}

bool frl_keep_items(frl_scan *s, const char *at, void *list, size_t count, size_t size) {
    return keep(s, at, list, count, size, FRL_ALIGNED(size));
}

void *frl_add_entry(frl_scan *s, frl_names *names, const frl_text *name, size_t size) {
    frl_key *key = frl_names_add(s, names, *name, FRL_STRIDE(size));
    FRL_TRY(key);
    frl_str *entry =
        size == sizeof(frl_member) ? memset(key + 1, 0, sizeof(frl_member)) : memset(key + 1, 0, size);
    return store_string(s, name, entry) ? entry : NULL;
}

bool frl_keep_entries(frl_scan *s, const char *at, frl_names *names, void *list, size_t size) {
    if (s->wide == names && !frl_names_close_wide(s, names)) return false;
    size_t stride = FRL_STRIDE(size) * sizeof(frl_key);
    return keep(s, at, list, (size_t)(s->top - (unsigned char *)names->keys) / stride, size, stride);
}
