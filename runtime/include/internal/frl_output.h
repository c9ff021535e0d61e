/* All that dedicated encoders call. On a hosted system, each struct has a function that writes it and applies
 * its plain constraints to the struct, so that the text need not be read again.
 *
 * Note [dedicated encoders]. Such a function takes the cursor `p` and returns it moved on. It returns NULL
 * for a value that has no text or a buffer that is too short, and the tables then find out what is wrong. A
 * constraint that it cannot prove to hold is a doubt, and text that raised one is validated when it is
 * complete. */
#ifndef FRL_OUTPUT_H
#define FRL_OUTPUT_H

#include "frl_real.h"

#include "frl_double.h"

/* After one check of the room, this many bytes may be written. */
#define FRL_OUTPUT_SLACK 192

typedef struct frl_output {
    const char *limit; /* FRL_OUTPUT_SLACK bytes before the end of the buffer. */
    frl_context *cx;
    const frl_encoding *encoding;
    size_t doubts;
    bool is_full;
} frl_output;

typedef char *frl_dedicated_encoder(frl_output *o, char *p, const void *in, uint32_t depth);
typedef frl_status frl_validator(frl_context *cx, const char *json, size_t len);

/* True if the context's error is the result of N_encode. Otherwise that is left to the tables. */
bool frl_encode_dedicated(frl_context *cx, const void *in, char *buf, size_t cap, size_t *len,
                          frl_dedicated_encoder *encode, frl_validator *validate,
                          const frl_encoding *encoding);

/* Flags are read as bytes, since a stray value in a bool would be undefined. */
#define FRL_FLAG(flag) (*(const unsigned char *)&(flag) != 0)

#define FRL_PROVE(o, condition) ((o)->doubts += !(condition))

FRL_TINY char *frl_out_full(frl_output *o) {
    o->is_full = true;
    return NULL;
}

#define FRL_NEED_ROOM(o, p)                                                                                  \
    do {                                                                                                     \
        if (FRL_UNLIKELY((p) > (o)->limit)) return frl_out_full(o);                                          \
    } while (0)

/* These write into the slack. */

#define FRL_OUT_LITERAL(p, literal) ((char *)memcpy(p, literal, sizeof(literal) - 1) + sizeof(literal) - 1)

/* An enum's value with its quotes, padded so that it is copied without a loop. */
#define FRL_QUOTED(width)                                                                                    \
    struct {                                                                                                 \
        char text[width];                                                                                    \
        uint8_t len;                                                                                         \
    }
#define FRL_OUT_QUOTED(p, quoted) ((char *)memcpy(p, (quoted).text, sizeof(quoted).text) + (quoted).len)

FRL_TINY char *frl_out_boolean(char *p, bool value) {
    memcpy(p, &"false\0\0\0true\0\0\0"[8 * value], 8);
    return p + 5 - value;
}

char *frl_out_unsigned(char *p, uint64_t value);
char *frl_out_signed(char *p, int64_t value);
char *frl_out_double(char *p, double value);
char *frl_out_float(char *p, float value);

/* Each item or member is written after a comma. This turns the first comma into the opening bracket. */
FRL_TINY char *frl_out_close(char *start, char *p, const char brackets[2]) {
    p += p == start;
    *start = brackets[0];
    *p = brackets[1];
    return p + 1;
}

/* These check the room themselves, and leave the whole slack. */

char *frl_out_bytes(frl_output *o, char *p, const char *bytes, size_t len);
char *frl_out_string(frl_output *o, char *p, const char *text, size_t len);
char *frl_out_inline_string(frl_output *o, char *p, const void *string, uint32_t capacity);
char *frl_out_json(frl_output *o, char *p, frl_json json, uint32_t depth);
char *frl_out_coded(frl_output *o, char *p, frl_encoder *encode, const void *value, const void *setting);

/* By the tables, which is a doubt. See note [budget] in the generator. */
char *frl_out_cold(frl_output *o, char *p, const frl_table *table, const void *value, uint32_t depth);
/* For a number that its constraints may give another text than its shortest. That is then a doubt. */
char *frl_out_double_constrained(frl_output *o, char *p, const double *value, const void *constraints);
char *frl_out_float_constrained(frl_output *o, char *p, const float *value, const void *constraints);

/* The names that a struct's entries must not have: the count, then a hash of each, sorted. NULL if there are
 * none. */
typedef const uint16_t *frl_declared_names;

/* Members that have no constraints. */
char *frl_out_members(frl_output *o, char *p, const frl_members *members, frl_declared_names declared,
                      uint32_t depth);

/* Whether the text from `start` to `p` satisfies the table. See note [checked variants]. */
bool frl_out_check(frl_output *o, const char *start, const char *p, const frl_table *table);

/* A list of lent items has no capacity. */
#define FRL_IS_SOUND(list) ((list).count <= (list).capacity || ((list).capacity == 0 && (list).items))

/* Parts of proofs. See note [proofs]. */

size_t frl_count_characters(const char *text, size_t len);

FRL_TINY bool frl_has_characters(const char *text, size_t len, size_t count) {
    return len >= count && ((len + 3) / 4 >= count || frl_count_characters(text, len) >= count);
}

FRL_TINY bool frl_is_text(const char *text, size_t len, const char *other, size_t other_len) {
    return len == other_len && (len == 0 || memcmp(text, other, other_len) == 0);
}

/* Each profile admits an integer that is smaller than this in size. */
#define FRL_SAFE_LIMIT (INT64_C(1) << 53)

#define FRL_SAME_REAL(a, b) ((a) >= (b) && (a) <= (b))

bool frl_is_of_type(frl_json json, unsigned types);

FRL_TINY bool frl_has_entry(const void *entries, frl_list_layout layout, const char *name, size_t len) {
    return frl_find_in_list(entries, layout, frl_str_of_bytes(name, len)) != NULL;
}

/* Whether no two items are the same. These may give up, and say false, if that takes too long to find out. */
bool frl_scalars_differ(const void *items, size_t count, size_t size);
bool frl_strings_differ(const void *items, size_t count, size_t size, bool are_inline);
bool frl_names_are_new(const void *entries, size_t count, size_t size, frl_declared_names declared);

#endif
