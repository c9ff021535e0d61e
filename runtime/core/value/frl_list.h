/* Lists and strings of generated types, seen without their types. They are copied in and out as bytes. */
#ifndef FRL_LIST_H
#define FRL_LIST_H

#include "frl_value.h"

typedef struct frl_list {
    char *items;
    size_t count, capacity;
} frl_list;

/* A list of either sort. One with a `capacity` is inline. */
FRL_INLINE frl_list frl_list_at(const void *value, size_t capacity, size_t items_offset) {
    frl_list list;
    if (capacity > 0) return (frl_list){(char *)value + items_offset, *(const size_t *)value, capacity};
    memcpy(&list, value, sizeof list);
    return list;
}

/* Where the text of an FRL_STRING starts, after its length. */
#define FRL_INLINE_TEXT sizeof(uint32_t)

FRL_TINY bool frl_needs_escape(unsigned char byte) {
    return byte < 0x20 || byte == '"' || byte == '\\';
}

/* Takes `size` bytes from the top of the memory between `low` and `*high`, aligned for any generated type. */
FRL_INLINE void *frl_take_aligned(const unsigned char *low, unsigned char **high, size_t size) {
    size_t room = (size_t)(*high - low) & ~(size_t)7; /* `low` is aligned. */
    if (size > room) return NULL;
    *high -= (size_t)(*high - low) - ((room - size) & ~(size_t)7);
    return *high;
}

#endif
