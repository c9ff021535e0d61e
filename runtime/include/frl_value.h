/* What generated types are made of, and the calls that fill them in by hand. Like functions, the macros
 * evaluate each argument once. */
#ifndef FRL_VALUE_H
#define FRL_VALUE_H

#include "frl_canon.h"
#include "frl_cause.h"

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

/* These borrow text without a copy. */
FRL_INLINE frl_str frl_str_of_bytes(const char *text, size_t len) {
    frl_str borrowed = {text, len};
    return borrowed;
}

FRL_INLINE frl_str frl_str_of(const char *text) {
    return frl_str_of_bytes(text, strlen(text));
}

/* Compares an frl_str or an FRL_STRING with a NUL-terminated one. */
#define FRL_EQUALS(string, other) frl_str_equal(FRL_AS_STR(string), frl_str_of(other))

/* Copies text into an frl_str, an FRL_STRING or an frl_json. Text that does not fit is FRL_NO_SPACE, and
 * bad UTF-8 is FRL_INVALID_JSON; neither changes the string. `cx` may be NULL for an inline string. */
#define FRL_SET_STRING(cx, string, source) FRL_SET_STR(cx, string, frl_str_of(source))
#define FRL_SET_BYTES(cx, string, source, length) FRL_SET_STR(cx, string, frl_str_of_bytes(source, length))

/* Adds a zeroed item to an inline or arena list, and gives a pointer to it, or NULL if there is no room. `cx`
 * may be NULL for an inline list. A list in the arena may move and its old place be reused, as with realloc.
 */
#define FRL_APPEND(cx, list) FRL_AS_ITEM(list, frl_append(cx, &(list), FRL_LAYOUT_OF(list)))

/* Gives a pointer to the entry with this NUL-terminated name, or NULL. It searches from the start. */
#define FRL_FIND(entries, name)                                                                              \
    FRL_AS_ITEM(entries, frl_find_in_list(&(entries), FRL_LAYOUT_OF(entries), frl_str_of(name)))

/* Zeroed memory from the arena, or NULL: for a member that is held through a pointer. */
void *frl_allocate(frl_context *cx, size_t size);

bool frl_is_utf8(const char *text, size_t len);

/* Spells text as a JSON string, as RFC 8785 does, with its quotes and no NUL. Returns the size needed, and
 * writes only if that is at most `cap`. Bytes past ASCII are copied unchecked. */
size_t frl_json_quote(char *out, size_t cap, frl_str text);

/* Takes the next bytes of a text, for N_write. Any status but FRL_OK ends the writing with that status. */
typedef frl_status frl_appender(void *to, const void *bytes, size_t len);

/* N_write gives it at most this many bytes at a time. */
#define FRL_WRITE_BUFFER (FRL_VECTOR_TARGET ? 1024U : 128U)

/* Part of N_ENCODE_MEMORY: two levels of the encoder for each value that can be open. */
#define FRL_WRITER_MEMORY(len) (FRL_ALIGNMENT_MEMORY + (FRL_OPEN_VALUES(len) + 1) * 8 * sizeof(void *))

/* N_PATCH_MEMORY, where `len` counts both texts: they and the merged one, a sorted list of names for each
 * open object, and the new struct. */
#define FRL_PATCH_MEMORY(type, PARSE, ENCODE, len)                                                           \
    FRL_MEMORY((uint64_t)PARSE(len) + ENCODE(len) + FRL_JSON_MEMORY(len) + 3 * FRL_LENGTH(len) +             \
               FRL_WRITER_MEMORY(len) + sizeof(type) + FRL_ALIGNMENT_MEMORY)

/* The rest serves the macros above. Inline strings and lists start with their length, and the others with a
 * pointer, so an offset tells them apart without evaluating anything. */
#define FRL_SET_STR(cx, string, source)                                                                      \
    frl_set_string(cx, &(string), offsetof(FRL_TYPE_OF(string), text) ? sizeof((string).text) : 0, source)
#define FRL_LAYOUT_OF(list)                                                                                  \
    frl_list_layout_of(offsetof(FRL_TYPE_OF(list), items), sizeof(FRL_TYPE_OF((list).items)),                \
                       sizeof(FRL_TYPE_OF(*(list).items)))

#ifdef __cplusplus
#define FRL_TYPE_OF(value) typename frl_unreferenced<decltype(value)>::type
#define FRL_AS_ITEM(list, pointer) static_cast<decltype(&*(list).items)>(pointer)
#define FRL_NEW(cx, pointer) static_cast<decltype(&*(pointer))>(frl_allocate(cx, sizeof *(pointer)))
#define FRL_AS_STR(string) frl_as_str(string)
#else
#define FRL_TYPE_OF(value) __typeof__(value)
#define FRL_AS_ITEM(list, pointer) ((FRL_TYPE_OF(&*(list).items))(pointer))
#define FRL_NEW(cx, pointer) frl_allocate(cx, sizeof *(pointer))
/* clang-format off */
#define FRL_AS_STR(string)                                                                                   \
    _Generic((string), frl_str: frl_str_as_str, frl_json: frl_json_as_str, default: frl_inline_as_str)(      \
        _Generic((string), frl_str: (string), frl_json: (string), default: (string).text),                   \
        offsetof(FRL_TYPE_OF(string), text))
/* clang-format on */
#endif

FRL_TINY frl_str frl_str_as_str(frl_str string, size_t text_offset) {
    (void)text_offset;
    return string;
}

FRL_TINY frl_str frl_json_as_str(frl_json json, size_t text_offset) {
    (void)text_offset;
    return frl_str_of_bytes(json.text, json.len);
}

/* The length lies right before the text, as a uint32_t or a size_t. */
frl_str frl_inline_as_str(const char *text, size_t text_offset);

typedef struct frl_list_layout {
    size_t item_size;
    size_t capacity, items_offset; /* Both are 0 for a list in the arena. */
} frl_list_layout;

FRL_TINY frl_list_layout frl_list_layout_of(size_t items_offset, size_t items_size, size_t item_size) {
    frl_list_layout layout = {item_size, items_offset ? items_size / item_size : 0, items_offset};
    return layout;
}

void *frl_append_inline(frl_context *cx, void *list, frl_list_layout layout);
void *frl_append_in_arena(frl_context *cx, void *list, frl_list_layout layout);

/* The choice is a constant, so a program with only inline lists links nothing that grows one. */
FRL_TINY void *frl_append(frl_context *cx, void *list, frl_list_layout layout) {
    return layout.capacity > 0 ? frl_append_inline(cx, list, layout) : frl_append_in_arena(cx, list, layout);
}

void *frl_find_entry(void *entries, size_t count, size_t entry_size, frl_str name);
void *frl_find_in_list(const void *list, frl_list_layout layout, frl_str name);
FRL_NODISCARD frl_status frl_set_string(frl_context *cx, void *string, size_t inline_size, frl_str source);
bool frl_same_text(const char *a, size_t a_len, const char *b, size_t b_len);

FRL_INLINE bool frl_str_equal(frl_str a, frl_str b) {
    return frl_same_text(a.text, a.len, b.text, b.len);
}

/* The position of `text` among `count` strings, or `count`. */
size_t frl_find_text(const frl_str *texts, size_t count, const char *text, size_t len);

#ifdef __cplusplus
}

extern "C++" {
template <typename T> struct frl_unreferenced { typedef T type; };
template <typename T> struct frl_unreferenced<T &> { typedef T type; };

template <typename String> frl_str frl_as_str(const String &string) {
    return frl_str_of_bytes(string.text, string.len);
}
}
#endif

#endif
