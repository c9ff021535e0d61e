/* Finds a string among the names of an object or the values of an enum. */
#include "frl_frames.h"

FRL_TINY const char *entry(const frl_lexicon *lexicon, size_t position) {
    return *(const char *const *)(const void *)((const char *)lexicon->first + position * lexicon->stride);
}

/* For text without escapes, which then holds no NUL and ends at a quote. */
FRL_TINY bool is_same(const frl_scan *s, const char *known, const frl_text *text) {
    const char *at = text->at;
    if (FRL_FOR_SPEED) return frl_pass_known(known, at, s->end);
    while (*known == *at) known++, at++;
    return !*known && at == text->at + text->len;
}

FRL_TINY bool means(const char *known, const frl_text *text) {
    const char *at = text->at;
    while (at != text->at + text->len)
        if (!*known || frl_decode(&known) != frl_next_character(&at, text->escaped)) return false;
    return !*known;
}

size_t frl_find_value(const char *const *values, size_t count, const char *text, size_t len) {
    for (size_t index = 0; index < count; index++) {
        const char *known = values[index];
        size_t same = 0;
        /* The text may be no UTF-8. A table escapes only characters of one byte. */
        while (same < len && *known && text[same] == (*known == '\\' ? (char)frl_decode(&known) : *known++))
            same++;
        if (same == len && !*known) return index;
    }
    return count;
}

#if FRL_VECTOR_TARGET
/* Must equal _hash in tables/lexicon.py. Short names differ mostly in their length and their ends. */
FRL_INLINE uint32_t hash_of(const char *at, size_t len) {
    uint64_t sample = 0;
    if (len >= 8)
        sample = frl_load64(at) + 3 * frl_load64(at + len / 2 - 4) + 5 * frl_load64(at + len - 8);
    else if (len >= 4)
        sample = frl_load32(at) | (uint64_t)frl_load32(at + len - 4) << 32;
    else
        for (size_t i = 0; i < len; i++) sample |= (uint64_t)(unsigned char)at[i] << 8 * i;
    for (size_t i = 8; FRL_UNLIKELY(len > 24) && i + 8 < len; i += 8)
        sample = 7 * sample + frl_load64(at + i);
    sample = (sample + len) * 0x9e3779b97f4a7c15U;
    return (uint32_t)((sample ^ sample >> 32) * 0x9e3779b97f4a7c15U >> 32);
}

FRL_TINY size_t find_by_hash(const frl_scan *s, const frl_text *text, bool is_verbatim,
                             const frl_lexicon *lexicon, uint32_t hash) {
    const uint32_t *buckets = lexicon->index + 1;
    for (;; hash++) {
        const size_t found = buckets[hash & *lexicon->index];
        if (!found) return lexicon->count;
        const char *known = entry(lexicon, found - 1);
        if (is_verbatim ? is_same(s, known, text) : means(known, text)) return found - 1;
    }
}

/* Gives SIZE_MAX for a text that is too long to unescape here. */
FRL_NOINLINE static size_t find_unescaped(const frl_text *text, frl_lexicon lexicon) {
    char plain[FRL_LONG_TEXT];
    const size_t len = frl_copy_plain(plain, sizeof plain, text);
    return len <= sizeof plain ? find_by_hash(NULL, text, false, &lexicon, hash_of(plain, len)) : SIZE_MAX;
}
#endif

FRL_TINY size_t find_in_turn(const frl_scan *s, const frl_text *text, bool is_verbatim,
                             const frl_lexicon *lexicon, size_t guess) {
    for (size_t left = lexicon->count; left > 0; left--, guess++) {
        if (guess == lexicon->count) guess = 0;
        const char *known = entry(lexicon, guess);
        if (FRL_LIKELY(is_verbatim) ? is_same(s, known, text) : means(known, text)) return guess;
    }
    return lexicon->count;
}

FRL_TINY size_t look_up(const frl_scan *s, const frl_text *text, bool is_verbatim, const frl_lexicon *lexicon,
                        size_t guess) {
#if FRL_VECTOR_TARGET
    if (lexicon->index) {
        if (FRL_LIKELY(is_verbatim))
            return find_by_hash(s, text, true, lexicon, hash_of(text->at, text->len));
        const size_t found = find_unescaped(text, *lexicon);
        if (found != SIZE_MAX) return found;
    }
#endif
    return find_in_turn(s, text, is_verbatim, lexicon, guess);
}

/* A core that is built for size reads as a microcontroller does, unless dedicated code calls it. */
size_t frl_look_up(const frl_machine *m, const frl_lexicon *lexicon, size_t guess) {
    return FRL_FOR_SPEED ? look_up(&m->scan, &m->token.text, m->is_verbatim, lexicon, guess)
                         : find_in_turn(&m->scan, &m->token.text, m->is_verbatim, lexicon, guess);
}

uint32_t frl_find_listed(const frl_scan *s, const frl_text *text, const frl_enum_table *list) {
    const frl_lexicon lexicon = FRL_LEXICON(list, values, list->count);
    return (uint32_t)look_up(s, text, !text->escaped, &lexicon, 0);
}

const char *frl_read_listed(frl_scan *s, const char *p, frl_listed *found, const frl_enum_table *list) {
    const frl_lexicon lexicon = FRL_LEXICON(list, values, list->count);
    frl_text text;
    FRL_TRY(p = frl_name(s, p, &text));
    *found = (frl_listed){text, (uint32_t)look_up(s, &text, !text.escaped, &lexicon, 0)};
    return p;
}

size_t frl_token_length(const frl_machine *m) {
    const frl_text *text = &m->token.text;
    size_t count = m->dropped;
    if (FRL_FOR_SPEED && m->is_verbatim) return count + frl_count_code_points(text->at, text->len);
    for (const char *at = text->at; at != text->at + text->len; count++)
        frl_next_character(&at, text->escaped);
    return count;
}
