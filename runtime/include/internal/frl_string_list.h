/* Reads a string and finds it among those that a schema lists: its member names, or the values of its enums.
 *
 * Note [string lists]. A list is an frl_enum_table, which is searched as the machine does. For speed,
 * generated code first compares the input with the strings itself, picking them by a letter or two. A match
 * also tells where the string ends. */
#ifndef FRL_STRING_LIST_H
#define FRL_STRING_LIST_H

#include "frl_calls.h"
#include "frl_tables.h"

/* A string of the input, and its index in a list: the length of the list if it is not there. */
typedef struct frl_listed {
    frl_text text;
    uint32_t index;
} frl_listed;

/* Takes any token at `p`. */
const char *frl_read_listed(frl_scan *s, const char *p, frl_listed *found, const frl_enum_table *list);

/* The index of a string that stands in the input, and that the scanner has accepted. */
uint32_t frl_find_listed(const frl_scan *s, const frl_text *text, const frl_enum_table *list);

/* A byte of the string at `p`, counted from after its quote, or 0 past the input. */
#define FRL_LETTER(at) (s->end - p > (at) + 1 ? (unsigned char)p[(at) + 1] : 0)

FRL_INLINE bool frl_has_word(const char *p, const char *literal, size_t at) {
    return frl_load64(p + at) == frl_load64(literal + at);
}

/* As memcmp with a literal, which compilers leave as a call if it is long or seems cold. */
FRL_INLINE bool frl_starts_with(const char *p, const char *literal, size_t len) {
    if (len < 4 || len > 48) return memcmp(p, literal, len) == 0;
    if (len < 8)
        return frl_load32(p) == frl_load32(literal) &&
               frl_load32(p + len - 4) == frl_load32(literal + len - 4);
    return frl_has_word(p, literal, 0) && (len <= 16 || frl_has_word(p, literal, 8)) &&
           (len <= 24 || frl_has_word(p, literal, 16)) && (len <= 32 || frl_has_word(p, literal, 24)) &&
           (len <= 40 || frl_has_word(p, literal, 32)) && frl_has_word(p, literal, len - 8);
}

/* Whether the input at `p` is this string, which needs no escape. */
#define FRL_IS_STRING(string)                                                                                \
    ((size_t)(s->end - p) > sizeof(string) && frl_starts_with(p, "\"" string "\"", sizeof(string) + 1))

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

/* Note [direct members]. A declared name that is followed at once by its colon jumps straight to the code for
 * its value. So the loop's general path looks a name up only if it has an escape, or space before its colon.
 * Where the input is too short for this, the object cannot be closed, and so is refused either way. */
#define FRL_TRY_MEMBER(name, seen, bit, label)                                                               \
    do {                                                                                                     \
        const size_t span = sizeof(name) + 2;                                                                \
        if ((size_t)(s->end - p) < span + 2 || !frl_starts_with(p, "\"" name "\":", span)) break;            \
        if (FRL_UNLIKELY((seen) & (bit))) return frl_refuse(s);                                              \
        (seen) |= (bit);                                                                                     \
        p += span;                                                                                           \
        FRL_PASS_SPACE();                                                                                    \
        goto label;                                                                                          \
    } while (0)

/* From a colon to the value, where two bytes can be read. */
#define FRL_PASS_SPACE()                                                                                     \
    do {                                                                                                     \
        if (!frl_is_visible(*p)) {                                                                           \
            if (FRL_LIKELY(*p == ' ' && frl_is_visible(p[1])))                                               \
                p++;                                                                                         \
            else                                                                                             \
                FRL_TRY(p = frl_seek_token(s, p));                                                           \
        }                                                                                                    \
    } while (0)

/* Note [expected members]. Programs mostly write members in the order of the schema, and without whitespace.
 * So after a value, one comparison takes the comma, the next name and its colon. */
#define FRL_EXPECT_MEMBER(name, seen, bit, label)                                                            \
    do {                                                                                                     \
        const size_t span = sizeof(name) + 3;                                                                \
        if ((size_t)(s->end - p) > span && frl_starts_with(p, ",\"" name "\":", span) &&                     \
            FRL_LIKELY(frl_is_visible(p[span]) && !((seen) & (bit)))) {                                      \
            (seen) |= (bit);                                                                                 \
            p += span;                                                                                       \
            goto label;                                                                                      \
        }                                                                                                    \
    } while (0)

#endif
