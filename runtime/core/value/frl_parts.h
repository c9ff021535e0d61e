/* Finds the parts of a struct by its tables, for the code that writes, copies or compares it. */
#ifndef FRL_PARTS_H
#define FRL_PARTS_H

#include "frl_list.h"
#include "internal/frl_tables.h"

/* An integer or an enum of `size` bytes, without its sign extended. */
FRL_INLINE uint64_t frl_load_unsigned(const char *value, size_t size) {
    uint16_t half;
    if (size == 1) return (unsigned char)*value;
    if (size > 2) return size == 4 ? frl_load32(value) : frl_load64(value);
    memcpy(&half, value, sizeof half);
    return half;
}

FRL_TINY const char *frl_load_pointer(const char *value) {
    const char *pointer;
    memcpy(&pointer, value, sizeof pointer);
    return pointer;
}

/* Flags are read as bytes, since a stray value in a bool would be undefined. */
FRL_TINY bool frl_is_present(const char *holder, frl_offsets offsets) {
    return offsets.has == 0 || holder[offsets.has];
}

FRL_TINY frl_list frl_items_of(const frl_array_table *table, const char *value) {
    /* Each item of a streamed list is found by way of the list itself. */
    if (table->item_size == 0) return (frl_list){(char *)value, *(const size_t *)(const void *)value, 0};
    return frl_list_at(value, table->capacity, table->items_offset);
}

/* A list of lent items has no capacity. */
FRL_TINY bool frl_is_past_capacity(frl_list list) {
    return list.count > list.capacity && (list.capacity > 0 || !list.items);
}

/* Of a string, or of the bytes that one is decoded to; 0 if they lie in the arena. */
FRL_TINY uint32_t frl_capacity_of(const frl_string_table *table) {
    return table->scalar.head.form == FRL_FORM_STRING ? table->capacity
                                                      : *(const uint32_t *)table->scalar.setting;
}

/* A streamed string or list is a length and a callback, which are copied and compared as they are. */
#define FRL_STREAMED_SIZE (sizeof(size_t) + 2 * sizeof(void *))

FRL_TINY bool frl_is_streamed(const frl_table *table) {
    return table->form == FRL_FORM_FETCHED ||
           (table->form == FRL_FORM_ARRAY && ((const frl_array_table *)table)->item_size == 0);
}

/* Two lists of entries are mostly in one order, so the search starts at `index`. NULL if there is none. */
FRL_INLINE const char *frl_entry_named(frl_list list, size_t size, frl_str name, size_t index) {
    for (size_t tried = 0; tried < list.count; tried++, index = index + 1 < list.count ? index + 1 : 0) {
        const char *entry = list.items + index * size;
        if (frl_str_equal(*(const frl_str *)(const void *)entry, name)) return entry;
    }
    return NULL;
}

/* The list of a struct's undeclared members, or of the items after a tuple's own; NULL if it has none. */
FRL_TINY const frl_array_table *frl_rest_of(const frl_struct_table *table) {
    return table->is_extended && frl_extras_of(table)->rest_offset != FRL_UNSTORED
               ? frl_extras_of(table)->rest
               : NULL;
}

#endif
