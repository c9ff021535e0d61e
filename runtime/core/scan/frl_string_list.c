#include "internal/frl_string_list.h"

/* Takes the next character of an accepted string, and returns the number of its bytes. */
FRL_INLINE size_t next_bytes(char bytes[4], const char **at) {
    if (FRL_UNLIKELY(**at == '\\')) return frl_put_utf8(bytes, frl_decode(at));
    bytes[0] = *(*at)++;
    return 1;
}

/* Whether the accepted string at `at` stands for these `len` bytes. */
static bool spells(const char *at, const char *known, size_t len) {
    while (*at != '"') {
        char bytes[4];
        size_t count = next_bytes(bytes, &at);
        for (size_t i = 0; i < count; i++, len--)
            if (len == 0 || bytes[i] != *known++) return false;
    }
    return len == 0;
}

uint32_t frl_find_few(const char *at, const char *strings) {
    uint32_t index = 0;
    for (; *strings && !spells(at, strings + 1, (size_t)*strings - 1); strings += *strings) index++;
    return index;
}

const char *frl_read_few(frl_scan *s, const char *p, frl_listed *found, const char *strings) {
    size_t room = *p == '"' ? (size_t)(s->end - p) : 0;
    found->index = 0;
    for (const char *string = strings; *string; string += *string, found->index++) {
        size_t quote = (size_t)*string;
        if (quote >= room || p[quote] != '"') continue;
        size_t i = quote;
        while (--i > 0 && p[i] == string[i]) continue;
        if (i > 0) continue;
        found->text.at = p + 1;
        found->text.len = quote - 1;
        found->text.escaped = false;
        return p + quote + 1;
    }
    FRL_TRY(p = frl_name(s, p, &found->text));
    if (found->text.escaped) found->index = frl_find_few(found->text.at, strings);
    return p;
}

uint32_t frl_find_many(const char *at, const frl_string_list *table) {
    uint32_t hash = 2166136261U;
    for (const char *p = at; *p != '"';) {
        char bytes[4];
        size_t count = next_bytes(bytes, &p);
        for (size_t i = 0; i < count; i++) hash = (hash ^ (unsigned char)bytes[i]) * 16777619U;
    }
    for (uint32_t slot = hash % table->slot_count; table->slots[slot];
         slot = (slot + 1) % table->slot_count) {
        const frl_str *string = &table->strings[table->slots[slot] - 1];
        if (spells(at, string->text, string->len)) return table->slots[slot] - 1;
    }
    return table->count;
}

const char *frl_read_many(frl_scan *s, const char *p, frl_listed *found, const frl_string_list *table) {
    FRL_TRY(p = frl_name(s, p, &found->text));
    found->index = frl_find_many(found->text.at, table);
    return p;
}
