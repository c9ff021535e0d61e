/* What generated types are made of, and the calls that fill them in by hand. The macros evaluate their
 * arguments more than once. */
#ifndef FRL_VALUE_H
#define FRL_VALUE_H

#include "frl_canon.h"

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The text of one JSON value. frl_json.h looks inside it. Parsing ends it with a NUL. */
typedef struct frl_json {
    const char *text;
    size_t len;
} frl_json;

/* A string held inline. Like frl_str, it has a `text` and a `len`, and parsing ends it with a NUL. */
#define FRL_STRING(bytes)                                                                                    \
    struct {                                                                                                 \
        uint32_t len;                                                                                        \
        char text[(bytes) + 1];                                                                              \
    }

/* A member that the schema does not declare or describe. */
typedef struct frl_member {
    frl_str name;
    frl_json value;
} frl_member;

/* Every list in the arena looks like this one. `capacity` is for FRL_APPEND; leave it 0 to lend your own
 * items. */
typedef struct frl_members {
    frl_member *items;
    size_t count, capacity;
} frl_members;

/* Borrows a NUL-terminated string. */
FRL_INLINE frl_str frl_str_of(const char *text) {
    frl_str borrowed = {text, strlen(text)};
    return borrowed;
}

/* Compares a string of either sort with a NUL-terminated one. */
#define FRL_EQUALS(string, other) frl_same_text((string).text, (string).len, other, strlen(other))

/* Copies NUL-terminated text into a string of either sort, or into an frl_json. If it does not fit, this
 * gives FRL_NO_SPACE and changes nothing. `cx` may be NULL for an inline string. */
#define FRL_SET_STRING(cx, string, source) FRL_SET_BYTES(cx, string, source, strlen(source))
#define FRL_SET_BYTES(cx, string, source, length)                                                            \
    frl_set_string(cx, &(string), FRL_INLINE_SIZE(string, text), source, length)

/* Adds a zeroed item to a list of either sort, and gives a pointer to it, or NULL if there is no room. A list
 * in the arena may move. `cx` may be NULL for an inline list. (The comma keeps gcc from warning about a test
 * of the result.) */
#define FRL_APPEND(cx, list)                                                                                 \
    ((void)0, frl_append(cx, &(list), &(list).items, FRL_INLINE_SIZE(list, items), sizeof *(list).items)     \
                  ? &(list).items[(list).count - 1]                                                          \
                  : NULL)

/* Gives a pointer to the entry with this NUL-terminated name, or NULL. It searches from the start. */
#define FRL_FIND(entries, text)                                                                              \
    FRL_AS_ITEM(entries,                                                                                     \
                frl_find_entry((entries).items, (entries).count, sizeof *(entries).items, frl_str_of(text)))

/* Zeroed memory from the arena, or NULL: for a member that is held through a pointer. */
void *frl_allocate(frl_context *cx, size_t size);

/* The rest serves the macros above. Inline strings and lists start with their length, the others with a
 * pointer. */
#define FRL_INLINE_SIZE(holder, member)                                                                      \
    ((const void *)&(holder).member == (const void *)&(holder) ? 0 : sizeof((holder).member))

#ifdef __cplusplus
#define FRL_AS_ITEM(list, pointer) static_cast<decltype((list).items)>(pointer)
#else
#define FRL_AS_ITEM(list, pointer) (pointer)
#endif

void *frl_find_entry(void *entries, size_t count, size_t entry_size, frl_str name);
FRL_NODISCARD frl_status frl_set_string(frl_context *cx, void *string, size_t inline_size, const char *text,
                                        size_t len);
bool frl_append(frl_context *cx, void *list, void *items, size_t inline_size, size_t item_size);
bool frl_same_text(const char *a, size_t a_len, const char *b, size_t b_len);

FRL_INLINE bool frl_str_equal(frl_str a, frl_str b) {
    return frl_same_text(a.text, a.len, b.text, b.len);
}

/* The position of `text` among `count` strings, or `count`. */
size_t frl_find_text(const frl_str *texts, size_t count, const char *text, size_t len);

/* Parts of the memory macros. FRL_OPEN_VALUES is how many values can be unfinished at once. */
#define FRL_LESSER(a, b) ((a) < (b) ? (a) : (b))
#define FRL_OPEN_VALUES(len) FRL_LESSER((size_t)(len), FRL_DEFAULT_DEPTH)

#ifdef __cplusplus
}
#endif

#endif
