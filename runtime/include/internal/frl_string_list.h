/* Reads a string and finds it among those that a schema lists: its member names, or the values of its enums.
 *
 * Note [string lists]. A list of a few plain strings is one literal, each string behind its length plus one,
 * and is tried in turn. Any other list is a hash table. For speed, generated code first compares the input
 * with the strings itself, picking them by a letter or two. A match also tells where the string ends. */
#ifndef FRL_STRING_LIST_H
#define FRL_STRING_LIST_H

#include "frl_calls.h"

typedef struct frl_string_list {
    const frl_str *strings;
    const uint32_t *slots; /* A string's index plus one, at its FNV-1a hash or the next free place; else 0. */
    uint32_t count, slot_count;
} frl_string_list;

/* A string of the input, and its index in a list: the length of the list if it is not there. */
typedef struct frl_listed {
    frl_text text;
    uint32_t index;
} frl_listed;

/* Each takes any token at `p`. */
const char *frl_read_few(frl_scan *s, const char *p, frl_listed *found, const char *strings);
const char *frl_read_many(frl_scan *s, const char *p, frl_listed *found, const frl_string_list *table);

/* A byte of the string at `p`, counted from after its quote, or 0 past the input. */
#define FRL_LETTER(at) (s->end - p > (at) + 1 ? (unsigned char)p[(at) + 1] : 0)

/* Whether the input at `p` is this string, which needs no escape. */
#define FRL_IS_STRING(string)                                                                                \
    ((size_t)(s->end - p) > sizeof(string) && memcmp(p, "\"" string "\"", sizeof(string) + 1) == 0)

/* Returns from a look-up if so. */
#define FRL_TRY_STRING(string, position)                                                                     \
    do {                                                                                                     \
        if (FRL_IS_STRING(string)) {                                                                         \
            *found = (frl_listed){{p + 1, sizeof(string) - 1, false}, position};                             \
            return p + sizeof(string) + 1;                                                                   \
        }                                                                                                    \
    } while (0)

/* Returns from a look-up after FRL_TRY_STRING has been through the list, unless escapes may still spell a
 * string.
 */
#define FRL_TRY_UNLISTED(count)                                                                              \
    do {                                                                                                     \
        frl_text text; /* Keeps the caller's in registers. */                                                \
        const char *after = frl_call_name(s, p, &text);                                                      \
        *found = (frl_listed){text, count};                                                                  \
        FRL_TRY(after);                                                                                      \
        if (FRL_LIKELY(!text.escaped)) return after;                                                         \
    } while (0)

/* Note [direct members]. A declared name that is new, and whose colon has at most one space after it, jumps
 * straight to the code for its value. In any other case this only sets `member`, for the loop's general path.
 * Where the input is too short for it, the object cannot be closed, and so is refused either way. */
#define FRL_TRY_MEMBER(name, seen, bit, label, position)                                                     \
    do {                                                                                                     \
        const size_t span = sizeof(name) + 1;                                                                \
        if ((size_t)(s->end - p) < span + 3 || memcmp(p, "\"" name "\"", span) != 0) break;                  \
        member = position;                                                                                   \
        if (FRL_UNLIKELY(p[span] != ':' || (seen) & (bit))) break;                                           \
        if (frl_is_visible(p[span + 1]))                                                                     \
            p += span + 1;                                                                                   \
        else if (FRL_LIKELY(p[span + 1] == ' ' && frl_is_visible(p[span + 2])))                              \
            p += span + 2;                                                                                   \
        else                                                                                                 \
            break;                                                                                           \
        (seen) |= (bit);                                                                                     \
        goto label;                                                                                          \
    } while (0)

/* Note [expected members]. Programs mostly write members in the order of the schema, and without whitespace.
 * So after a value, one comparison takes the comma, the next name and its colon. */
#define FRL_EXPECT_MEMBER(name, seen, bit, label)                                                            \
    do {                                                                                                     \
        const size_t span = sizeof(name) + 3;                                                                \
        if ((size_t)(s->end - p) > span && memcmp(p, ",\"" name "\":", span) == 0 &&                         \
            FRL_LIKELY(frl_is_visible(p[span]) && !((seen) & (bit)))) {                                      \
            (seen) |= (bit);                                                                                 \
            p += span;                                                                                       \
            goto label;                                                                                      \
        }                                                                                                    \
    } while (0)

/* The index of a string that the scanner has accepted. */
uint32_t frl_find_few(const char *at, const char *strings);
uint32_t frl_find_many(const char *at, const frl_string_list *table);

#endif
