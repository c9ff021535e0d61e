#include "frl_words.h"

/* Compares a string with `len` plain bytes, which is as long as the string is without its escapes. */
static int compare(const char *at, const char *known, size_t len) {
    const char *end = known + len;
    while (FRL_FOR_SPEED && known < end && *at == *known && *at != '\\') at++, known++;
    while (known < end) {
        char bytes[4] = {*at};
        size_t count = 1;
        if (FRL_UNLIKELY(*at == '\\'))
            count = frl_put_utf8(bytes, frl_decode(&at));
        else
            at++;
        for (size_t i = 0; i < count; i++, known++)
            if (bytes[i] != *known) return (unsigned char)bytes[i] - (unsigned char)*known;
    }
    return 0;
}

uint32_t frl_find_few(const char *at, size_t len, const char *words) {
    size_t plain_len = frl_unescape(NULL, 0, at, len);
    uint32_t index = 0;
    for (; *words; words += *words, index++)
        if ((size_t)*words == plain_len + 1 && compare(at, words + 1, plain_len) == 0) break;
    return index;
}

const char *frl_read_few(frl_scan *s, const char *p, frl_listed *found, const char *words) {
    size_t room = *p == '"' ? (size_t)(s->end - p) : 0;
    found->index = 0;
    for (const char *word = words; *word; word += *word, found->index++) {
        size_t quote = (size_t)*word;
        if (quote >= room || p[quote] != '"') continue;
        size_t i = quote;
        while (--i > 0 && p[i] == word[i]) continue;
        if (i > 0) continue;
        found->text.at = p + 1;
        found->text.len = quote - 1;
        found->text.escaped = false;
        return p + quote + 1;
    }
    FRL_TRY(p = frl_name(s, p, &found->text));
    if (found->text.escaped) found->index = frl_find_few(found->text.at, found->text.len, words);
    return p;
}

static uint32_t search(const char *at, size_t plain_len, const frl_word *sorted, uint32_t count) {
    for (uint32_t left = count; left > 0; left /= 2) {
        const frl_word *word = &sorted[left / 2];
        int order = plain_len == word->len  ? compare(at, word->text, plain_len)
                    : plain_len < word->len ? -1
                                            : 1;
        if (order == 0) return word->index;
        if (order > 0) sorted = word + 1, left--;
    }
    return count;
}

uint32_t frl_find_many(const char *at, size_t len, const frl_word *sorted, uint32_t count) {
    return search(at, frl_unescape(NULL, 0, at, len), sorted, count);
}

const char *frl_read_many(frl_scan *s, const char *p, frl_listed *found, const frl_word *sorted,
                          uint32_t count) {
    FRL_TRY(p = frl_name(s, p, &found->text));
    found->index =
        (found->text.escaped ? frl_find_many : search)(found->text.at, found->text.len, sorted, count);
    return p;
}
