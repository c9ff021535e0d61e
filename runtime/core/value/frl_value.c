#include "frl_value.h"

#include "frl_list.h"

void *frl_allocate(frl_context *cx, size_t size) {
    void *taken = cx ? frl_take_aligned(cx->low, &cx->arena, size) : NULL;
    return taken ? memset(taken, 0, size) : NULL;
}

frl_status frl_set_string(frl_context *cx, void *string, size_t inline_size, const char *text, size_t len) {
    char *copy;
    if (inline_size > 0) {
        if (len >= inline_size) return FRL_NO_SPACE;
        copy = (char *)string + FRL_INLINE_TEXT;
        memcpy(string, &(uint32_t){(uint32_t)len}, sizeof(uint32_t));
    } else {
        if (!cx || len >= (size_t)(cx->arena - cx->low)) return FRL_NO_SPACE;
        copy = (char *)(cx->arena -= len + 1);
        memcpy(string, &(frl_str){copy, len}, sizeof(frl_str));
    }
    if (len > 0) memmove(copy, text, len);
    copy[len] = '\0';
    return FRL_OK;
}

static bool append_inline(size_t *count, char *items, size_t capacity, size_t item_size) {
    if (*count >= capacity) return false;
    memset(items + (*count)++ * item_size, 0, item_size);
    return true;
}

bool frl_append(frl_context *cx, void *list, void *items, size_t inline_size, size_t item_size) {
    if (inline_size > 0) return append_inline(list, items, inline_size / item_size, item_size);
    frl_list grown;
    memcpy(&grown, list, sizeof grown);
    if (grown.count >= grown.capacity) {
        if (grown.count >= SIZE_MAX / 2 / item_size) return false;
        /* Doubling keeps many appends linear. In tight memory one more item will do. */
        grown.capacity = 2 * grown.count + 1;
        char *moved = frl_allocate(cx, grown.capacity * item_size);
        if (!moved) moved = frl_allocate(cx, (grown.capacity = grown.count + 1) * item_size);
        if (!moved) return false;
        if (grown.count > 0) memcpy(moved, grown.items, grown.count * item_size);
        grown.items = moved;
    }
    append_inline(&grown.count, grown.items, grown.capacity, item_size);
    memcpy(list, &grown, sizeof grown);
    return true;
}

bool frl_same_text(const char *a, size_t a_len, const char *b, size_t b_len) {
    return a_len == b_len && (a_len == 0 || memcmp(a, b, a_len) == 0);
}

void *frl_find_entry(void *entries, size_t count, size_t entry_size, frl_str name) {
    for (size_t i = 0; i < count; i++) {
        frl_str *entry = (frl_str *)(void *)((char *)entries + i * entry_size); /* It starts with its name. */
        if (frl_same_text(entry->text, entry->len, name.text, name.len)) return entry;
    }
    return NULL;
}

size_t frl_find_text(const frl_str *texts, size_t count, const char *text, size_t len) {
    size_t index = 0;
    while (index < count && !frl_same_text(texts[index].text, texts[index].len, text, len)) index++;
    return index;
}
