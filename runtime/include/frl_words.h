/* Reads a string and finds it among those that a schema lists: its member names, or the values of its enums.
 *
 * Note [words]. The sorted table always gives the answer. For speed, generated code first compares the input
 * with the words directly, picking them by a letter or two. A match also tells where the string ends. */
#ifndef FRL_WORDS_H
#define FRL_WORDS_H

#include "frl_string.h"

typedef struct frl_word {
    const char *text;
    uint32_t len, index;
} frl_word;

/* A string of the input, and its index in a list: the length of the list if it is not there. */
typedef struct frl_listed {
    frl_text text;
    uint32_t index;
} frl_listed;

/* `sorted` is ordered by length, then by bytes. */
uint32_t frl_lookup(const frl_word *sorted, uint32_t count, const frl_text *text);

/* Any token at `p`. With `compared`, an unescaped string is known not to be listed. */
const char *frl_read_listed(frl_scan *s, const char *p, frl_listed *found, const frl_word *sorted,
                            uint32_t count, bool compared);

/* A byte of the string at `p`, counted from after its quote, or 0 past the input. */
#define FRL_LETTER(at) (s->end - p > (at) + 1 ? (unsigned char)p[(at) + 1] : 0)

/* Returns from a look-up if the input at `p` is this word, which needs no escape. */
#define FRL_TRY_WORD(word, position)                                                                         \
    do {                                                                                                     \
        if ((size_t)(s->end - p) > sizeof(word) && memcmp(p, "\"" word "\"", sizeof(word) + 1) == 0) {       \
            *found = (frl_listed){{p + 1, sizeof(word) - 1, false}, position};                               \
            return p + sizeof(word) + 1;                                                                     \
        }                                                                                                    \
    } while (0)

/* What is left after FRL_TRY_WORD has been through the list. */
FRL_INLINE const char *frl_read_other(frl_scan *s, const char *p, frl_listed *found, const frl_word *sorted,
                                      uint32_t count) {
    if (!FRL_FOR_SPEED) return frl_read_listed(s, p, found, sorted, count, false);
    frl_listed other; /* Keeps the caller's in registers. */
    p = frl_read_listed(s, p, &other, sorted, count, true);
    *found = other;
    return p;
}

#endif
