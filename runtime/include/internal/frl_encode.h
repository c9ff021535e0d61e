/* Generated code describes its types in constant tables, and one encoder follows them. */
#ifndef FRL_ENCODE_H
#define FRL_ENCODE_H

#include "../frl_canon.h"
#include "../frl_value.h"

typedef struct frl_writer frl_writer;
typedef struct frl_type frl_type;

/* A type names its own writer, so that only the writers in use are linked. */
typedef bool frl_write(frl_writer *w, const frl_type *type, const char *value);

#define FRL_ABSENT UINT32_MAX

/* A member, an item or a variant. Offsets count from the start of the value that holds it. */
typedef struct frl_field {
    const frl_type *type;
    frl_str
        label; /* What comes before the value: the comma, and for a member its quoted name and the colon. */
    uint32_t offset;
    uint32_t has, is_null; /* The offsets of these flags, or FRL_ABSENT. */
    bool boxed;            /* What lies at `offset` is a pointer to the value. */
} frl_field;

struct frl_type {
    frl_write *write;
    uint32_t size;           /* Of a number or enum; of a union's variant; of a list's item. */
    uint32_t count;          /* Fields, variants or words; the capacity of an inline string or list. */
    const frl_field *fields; /* For a list: its item, with the offset of `items`. */
    const frl_str *words;    /* Of an enum. */
    const frl_field *extra;  /* Of a struct: the list whose items follow the fields. */
};

frl_write frl_write_json, frl_write_boolean, frl_write_signed, frl_write_unsigned, frl_write_double,
    frl_write_float;
frl_write frl_write_string, frl_write_inline_string, frl_write_enum;
frl_write frl_write_array, frl_write_tuple, frl_write_object, frl_write_untyped, frl_write_entry,
    frl_write_union;
frl_write frl_write_wrapped; /* A struct that stands for its only field. */

typedef frl_status frl_validator(frl_context *cx, const char *json, size_t len);

/* Writes the value, minified, and has `validate` check the text. */
frl_status frl_encode(frl_context *cx, const frl_type *type, frl_validator *validate, const void *value,
                      char *buf, size_t cap, size_t *len);

/* The same for a value that may not come out canonical by itself. */
frl_status frl_encode_canonical(frl_context *cx, const frl_profile *profile, const frl_type *type,
                                frl_validator *validate, const void *value, char *buf, size_t cap,
                                size_t *len);

#endif
