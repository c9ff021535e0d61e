#include "frl_value.h"

#include "frl_arena.h"
#include "frl_list.h"

void *frl_allocate(frl_context *cx, size_t size) {
    void *taken = cx ? frl_arena_take(cx, size, 8) : NULL;
    return taken ? memset(taken, 0, size) : NULL;
}

static frl_status refuse(frl_context *cx, frl_status status, frl_cause cause) {
    if (cx) cx->error = (frl_error){.status = status, .cause = cause};
    return status;
}

frl_status frl_set_string(frl_context *cx, void *string, size_t inline_size, frl_str source) {
    char *copy;
    if (!string) return FRL_NO_SPACE; /* It is the result of an FRL_APPEND that failed. */
    if (!frl_is_utf8(source.text, source.len)) return refuse(cx, FRL_INVALID_JSON, FRL_CAUSE_BAD_UTF8);
    if (inline_size > 0) {
        if (source.len >= inline_size) return refuse(cx, FRL_NO_SPACE, FRL_CAUSE_CAPACITY);
        copy = (char *)string + FRL_INLINE_TEXT;
        memcpy(string, &(uint32_t){(uint32_t)source.len}, sizeof(uint32_t));
    } else {
        copy = cx ? frl_arena_take(cx, source.len + 1, 1) : NULL;
        if (!copy) return refuse(cx, FRL_NO_SPACE, FRL_CAUSE_MEMORY);
        memcpy(string, &(frl_str){copy, source.len}, sizeof(frl_str));
    }
    if (source.len > 0) memmove(copy, source.text, source.len);
    copy[source.len] = '\0';
    return FRL_OK;
}

void *frl_append_inline(frl_context *cx, void *list, frl_list_layout layout) {
    size_t *count = list;
    if (*count < layout.capacity)
        return memset((char *)list + layout.items_offset + (*count)++ * layout.item_size, 0,
                      layout.item_size);
    refuse(cx, FRL_NO_SPACE, FRL_CAUSE_CAPACITY);
    return NULL;
}

/* Growing by an eighth keeps many appends linear. In tight memory one more item will do. */
static bool grow(frl_context *cx, frl_list *list, size_t item_size) {
    if (!cx || list->count >= SIZE_MAX / 2 / item_size) return false;
    size_t size = list->count * item_size;
    for (size_t more = list->count / 8 + 1; more > 0; more /= 2) {
        /* Lent items stay the lender's, even if they lie in the arena. */
        char *items = frl_arena_grow(cx, list->items, list->capacity > 0 ? size : 0, size + more * item_size);
        if (!items) continue;
        if (list->capacity == 0 && size > 0) memcpy(items, list->items, size);
        list->items = items;
        list->capacity = list->count + more;
        return true;
    }
    return false;
}

void *frl_append_in_arena(frl_context *cx, void *list, frl_list_layout layout) {
    frl_list grown;
    memcpy(&grown, list, sizeof grown);
    if (grown.count >= grown.capacity && !grow(cx, &grown, layout.item_size)) {
        refuse(cx, FRL_NO_SPACE, FRL_CAUSE_MEMORY);
        return NULL;
    }
    void *item = memset(grown.items + grown.count++ * layout.item_size, 0, layout.item_size);
    memcpy(list, &grown, sizeof grown);
    return item;
}

frl_str frl_inline_as_str(const char *text, size_t text_offset) {
    const void *len = text - text_offset;
    return (frl_str){text, text_offset == FRL_INLINE_TEXT ? *(const uint32_t *)len : *(const size_t *)len};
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

void *frl_find_in_list(const void *list, frl_list_layout layout, frl_str name) {
    frl_list entries = frl_list_at(list, layout.capacity, layout.items_offset);
    return frl_find_entry(entries.items, entries.count, layout.item_size, name);
}

size_t frl_find_text(const frl_str *texts, size_t count, const char *text, size_t len) {
    size_t index = 0;
    while (index < count && !frl_same_text(texts[index].text, texts[index].len, text, len)) index++;
    return index;
}
