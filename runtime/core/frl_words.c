#include "frl_words.h"

/* Compares the escaped text at `at` with as many plain bytes as it stands for. */
static int compare_escaped(const char *at, const frl_word *word) {
    int order = 0;
    for (size_t done = 0; order == 0 && done < word->len;) {
        char bytes[4];
        size_t count = frl_put_utf8(bytes, frl_decode(&at));
        order = memcmp(bytes, word->text + done, count < word->len - done ? count : word->len - done);
        done += count;
    }
    return order;
}

uint32_t frl_lookup(const frl_word *sorted, uint32_t count, const frl_text *text) {
    size_t len = text->escaped ? frl_unescape(NULL, 0, text->at, text->len) : text->len;
    for (uint32_t low = 0, high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const frl_word *word = &sorted[middle];
        int order = len < word->len ? -1 : len > word->len;
        if (order == 0)
            order = text->escaped ? compare_escaped(text->at, word) : memcmp(text->at, word->text, len);
        if (order == 0) return word->index;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return count;
}

const char *frl_read_listed(frl_scan *s, const char *p, frl_listed *found, const frl_word *sorted,
                            uint32_t count, bool compared) {
    FRL_TRY(p = frl_name(s, p, &found->text));
    found->index = compared && !found->text.escaped ? count : frl_lookup(sorted, count, &found->text);
    return p;
}
