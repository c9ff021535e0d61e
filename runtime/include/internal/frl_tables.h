/* The constant tables that describe a schema. The machine reads text by them, the encoder writes structs by
 * them, and error messages are built from them.
 *
 * Note [plain tables]. Most subschemas are one type with a few bounds, or an object of such members. One
 * table then holds both the constraints and the layout of the C type. Any other subschema gets a logic table
 * (frl_logic.h), which only the machine follows. It points to a table of the layout alone, whose constraints
 * are left empty. Tables point to each other, so a program links only the messages that it names. */
#ifndef FRL_TABLES_H
#define FRL_TABLES_H

#include "frl_string.h"

/* The JSON types, as bits of a set. */
enum {
    FRL_TYPE_OBJECT = 1,
    FRL_TYPE_ARRAY = 2,
    FRL_TYPE_STRING = 4,
    FRL_TYPE_NUMBER = 8,
    FRL_TYPE_TRUE = 16,
    FRL_TYPE_FALSE = 32,
    FRL_TYPE_NULL = 64
};

typedef struct frl_machine frl_machine;
typedef struct frl_logic frl_logic;

/* Tells which struct a table is, and what C type it describes. */
typedef enum frl_form {
    FRL_FORM_BOOLEAN,      /* frl_table: a bool */
    FRL_FORM_SIGNED,       /* frl_scalar_table: an integer of `size` bytes */
    FRL_FORM_UNSIGNED,     /* frl_scalar_table */
    FRL_FORM_CODED_NUMBER, /* frl_scalar_table: whatever its codec makes of a number */
    FRL_FORM_STRING,       /* frl_string_table: an FRL_STRING, or without a capacity an frl_str */
    FRL_FORM_CODED_STRING, /* frl_string_table: whatever its codec makes of a string */
    FRL_FORM_ENUM,         /* frl_enum_table */
    FRL_FORM_OBJECT,       /* frl_struct_table */
    FRL_FORM_ARRAY,        /* frl_array_table */
    FRL_FORM_NULLABLE,     /* frl_wrapper_table: a bool `size` bytes after the value tells that it is null */
    FRL_FORM_BOXED,        /* frl_wrapper_table: a pointer to a value of `size` bytes */
    FRL_FORM_CONSTANT,     /* frl_constant_table */
    FRL_FORM_LOGIC,        /* frl_logic_table */
    FRL_FORM_PROFILE,      /* frl_profile_table: only at a root, and only for the machine */
    /* These describe only a layout. The machine never meets them. */
    FRL_FORM_JSON,    /* frl_table: an frl_json */
    FRL_FORM_FETCHED, /* frl_fetched_table */
    FRL_FORM_TUPLE,   /* frl_struct_table */
    FRL_FORM_UNTYPED, /* frl_wrapper_table: a struct that starts with `other_type`, an frl_json */
    FRL_FORM_UNION    /* frl_union_table */
} frl_form;

/* The first member of every table. */
typedef struct frl_table {
    uint32_t form : 5;
    uint32_t keyword : 3;     /* The keyword to blame for a value of another JSON type. */
    uint32_t or_null : 1;     /* It accepts null too. */
    uint32_t is_itemized : 1; /* See note [sites]. */
    /* What a stream must keep of a string that arrives in pieces. See note [split tokens]. */
    uint32_t tests_text : 1;      /* All its text, for a constraint. On an object: all of each member name. */
    uint32_t stores_text : 1;     /* All its text, if it is stored. */
    uint32_t stores_spelling : 1; /* Its escapes too, if it is stored. */
    uint32_t is_real : 1;         /* It is a double or a float, which has two zeros. */
    uint32_t site : 18;
} frl_table;

/* A string or a number that the scanner has accepted. */
typedef union frl_token {
    frl_text text;
    frl_number number;
} frl_token;

/* A question about the machine's token. The answer must be `expected`, or else `keyword` is broken. */
typedef struct frl_test {
    bool (*holds)(frl_machine *m, const struct frl_test *test);
    union {
        const void *operand;
        int32_t small; /* An operand that fits here. */
    };
    uint32_t expected : 1, keyword : 7;
    uint32_t is_small : 1;
    uint32_t is_strict : 1; /* A number must be above its bound, and not just reach it. */
    uint32_t site : 22;
} frl_test;

/* Note [codecs]. A scalar such as a double, a fixed-point number or base64 bytes has one routine that stores
 * it and one that writes it. A table gives only their index, `codec`, and each entry point brings the array
 * of those that it needs. So a program that only parses links no writer, and one that validates, neither. */

/* Stores a token that has passed its constraints. If it cannot, it sets the error and returns false. */
typedef bool frl_decoder(frl_scan *s, void *out, const frl_token *token, const void *setting);

typedef struct frl_scalar_table {
    frl_table head;
    uint8_t size;
    uint8_t codec;
    uint8_t test_count;
    bool is_integer; /* A fraction is refused, and blamed on `head.keyword`. */
    const frl_test *tests;
    const void *setting; /* For the codec. */
} frl_scalar_table;

typedef struct frl_string_table {
    frl_scalar_table scalar;
    uint32_t min, max; /* Code points. */
    uint32_t capacity; /* Bytes. */
} frl_string_table;

/* Names and enum values end in a NUL, and are spelt as in canonical JSON, without their quotes. On targets
 * with flash to spare, each is padded so that it can be read a word at a time, and a long list of them has a
 * hash table: its size less one, then for each bucket a position in the list plus one, or 0. */
#if FRL_VECTOR_TARGET
#define FRL_PAD "\0\0\0\0\0\0\0"
#define FRL_INDEX(...)                                                                                       \
    .index = (const uint32_t[]) {                                                                            \
        __VA_ARGS__                                                                                          \
    }
#define FRL_INDEX_MEMBER const uint32_t *index;
#else
#define FRL_PAD
#define FRL_INDEX(...)
#define FRL_INDEX_MEMBER
#endif

typedef struct frl_enum_table {
    frl_table head;
    uint32_t count : 21, size : 4;
    uint32_t keyword : 7; /* The keyword to blame for an unlisted string. */
    const char *const *values;
    FRL_INDEX_MEMBER
} frl_enum_table;

#define FRL_UNSTORED (-1) /* In place of an offset: the value is checked, and has no field. */

/* A member of an object, or an item of a tuple. */
typedef struct frl_slot {
    const char *name;
    const frl_table *table;
    int16_t offset;
    uint16_t has; /* The offset of its has_ flag; 0 if it is required. */
} frl_slot;

/* The same two offsets, at full width. */
typedef struct frl_offsets {
    int32_t offset;
    uint32_t has;
} frl_offsets;

/* Both offsets of a member, for the initializer of either struct. */
#define FRL_REQUIRED(type, member) offsetof(type, member), 0
#define FRL_FLAGGED(type, member, flag) offsetof(type, member), offsetof(type, flag)
#define FRL_OPTIONAL(type, member) FRL_FLAGGED(type, member, has_##member)

typedef struct frl_array_table {
    frl_table head;
    const frl_table *item;
    uint32_t item_size : 27;
    uint32_t items_offset : 5; /* Of an inline list, which starts with its count. */
    uint32_t capacity;         /* 0 for a list in the arena. */
    uint32_t min, max;
} frl_array_table;

/* The rarely needed part of a struct's table, kept apart so that the others stay small. */
typedef struct frl_struct_extras {
    /* The undeclared members, or the items after a tuple's own; NULL if there are none. An entry for a member
     * starts with its name, and `rest->item` describes what lies at `value_offset` in it. */
    const frl_array_table *rest;
    int32_t rest_offset;
    uint32_t value_offset;
    const frl_logic *logic;     /* Reads the undeclared members. */
    const frl_offsets *offsets; /* If the struct is too large for the 16-bit offsets in frl_slot. */
} frl_struct_extras;

typedef struct frl_struct_table {
    frl_table head;
    uint32_t count : 16, required_count : 9;
    uint32_t keyword : 6;     /* To blame for an undeclared member, unless the extras take it. */
    uint32_t is_extended : 1; /* It starts an frl_extended_table. */
    const frl_slot *slots;    /* In the order in which they are written. */
    FRL_INDEX_MEMBER
} frl_struct_table;

typedef struct frl_extended_table {
    frl_struct_table base;
    const frl_struct_extras *extras;
} frl_extended_table;

/* For a table that `is_extended`. */
FRL_TINY const frl_struct_extras *frl_extras_of(const frl_struct_table *table) {
    return ((const frl_extended_table *)table)->extras;
}

typedef struct frl_wrapper_table {
    frl_table head;
    const frl_table *inner;
    uint32_t size;
} frl_wrapper_table;

/* A value that the schema fixes. The machine reads it by `inner`. The encoder writes `text` if the field is
 * zeroed. */
typedef struct frl_constant_table {
    frl_wrapper_table wrapper;
    const char *text;
    const void *integer; /* The value as it is stored, if it is an integer or a bool. */
} frl_constant_table;

/* A streamed string, or an item of a streamed list, which the encoder gets from a callback. Such a list has
 * an `item_size` of 0. */
typedef struct frl_fetched_table {
    frl_table head;
    uint32_t item_size;
    const frl_table *item;                                         /* NULL for a string. */
    frl_status (*get)(const void *list, size_t index, void *item); /* Calls the list's own `get`. */
} frl_fetched_table;

typedef struct frl_variant_check frl_variant_check;

typedef struct frl_variant {
    const frl_table *table;
    const frl_variant_check *check; /* May be NULL. See note [checked variants]. */
} frl_variant;

/* The struct starts with an enum of `size` bytes, and the variants lie at `offset`. */
typedef struct frl_union_table {
    frl_table head;
    uint32_t count : 20, size : 4, offset : 8;
    const frl_variant *variants;
} frl_union_table;

#define FRL_IN_UNION(type) .size = sizeof(type##_variant), .offset = offsetof(type, as)

typedef struct frl_logic_table {
    frl_table head;
    const frl_logic *logic;
    const frl_table *layout; /* Never a logic table itself; NULL if nothing is stored. */
} frl_logic_table;

#define FRL_TABLE(name) ((const frl_table *)&(name))
#define FRL_DISTANCE(type, from, to) (offsetof(type, to) - offsetof(type, from))

/* The table that describes a value's C type. */
FRL_TINY const frl_table *frl_layout_of(const frl_table *table) {
    return table->form == FRL_FORM_LOGIC ? ((const frl_logic_table *)table)->layout : table;
}

FRL_INLINE frl_offsets frl_offsets_of(const frl_struct_table *table, size_t slot) {
    if (FRL_UNLIKELY(table->is_extended && frl_extras_of(table)->offsets))
        return frl_extras_of(table)->offsets[slot];
    return (frl_offsets){table->slots[slot].offset, table->slots[slot].has};
}

#endif
