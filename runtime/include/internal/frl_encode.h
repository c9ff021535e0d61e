/* The encoder: it writes a struct by the tables of any schema, and the machine then checks the text.
 *
 * It does not recurse. Each open array or object is a level; the first few lie on the C stack, and the rest
 * in the arena for as long as they are open. */
#ifndef FRL_ENCODE_H
#define FRL_ENCODE_H

#include "../frl_value.h"
#include "frl_tables.h"

typedef struct frl_writer frl_writer;

/* Writes one scalar with frl_put, or else calls frl_writer_fail. See note [codecs]. */
typedef bool frl_encoder(frl_writer *w, const void *value, const void *setting);
typedef frl_encoder *frl_encoder_pointer;

/* A value that is being written. */
typedef struct frl_level {
    const frl_table *table;
    const char *value;
    struct frl_level *outer;
    uint32_t next; /* The slot or item that comes next. Of a union: where its text starts. */
} frl_level;

#define FRL_STACK_LEVELS 8

/* The routines that a schema's values need beyond the common ones. The others are NULL, and are not linked.
 */
typedef struct frl_encoding {
    frl_encoder *const *codecs;
    frl_encoder *json;
    const struct frl_variant_routines *variants;
    const char *(*fetch)(frl_writer *w, const frl_fetched_table *table, const char *value, size_t index);
    /* For text that may not come out canonical by itself. It may work in place. */
    frl_status (*canon)(frl_context *cx, const frl_profile *profile, char *out, size_t cap, size_t *len,
                        const char *json, size_t json_len);
    const frl_profile *profile;
} frl_encoding;

struct frl_writer {
    char *out;
    size_t cap;
    size_t len; /* Without `flush` it counts on past `cap`, so that the caller learns the size. */
    frl_context *cx;
    const frl_encoding *encoding;
    void (*flush)(frl_writer *w); /* Empties the buffer, or else sets `status`. */
    frl_level *level;             /* The innermost. */
    uint32_t level_count, depth_left;
    frl_status status;
    frl_cause cause;
    bool needs_comma;
};

void frl_put(frl_writer *w, const char *bytes, size_t len);

/* Records why the value has no text, and returns false. */
FRL_COLD bool frl_writer_fail(frl_writer *w, frl_status status, frl_cause cause);

frl_encoder frl_encode_json;

/* Writes a streamed string, or gives one item of a streamed list, in the arena. */
const char *frl_fetch(frl_writer *w, const frl_fetched_table *table, const char *value, size_t index);

FRL_INLINE bool frl_is_zeroed(const void *value, size_t size) {
    while (size > 0 && ((const char *)value)[size - 1] == 0) size--;
    return size == 0;
}

/* Note [checked variants]. A document may be valid through another branch of a union than the one that the
 * struct names. Where the generator cannot rule that out, a variant has a check, which the machine applies to
 * its text. If the text fails without the variant's optional tag, the tag is added. */
struct frl_variant_check {
    const frl_table *table;
    const char *tag;   /* As a member, such as "kind":"stop"; NULL if no optional tag is a constant. */
    uint32_t tag_flag; /* The offset of its has_ flag in the variant. */
    bool tag_settles;  /* With the tag, the text can be no other variant. */
};

typedef struct frl_variant_routines {
    void (*check)(frl_writer *w, const frl_level *level);
    /* For N_write: writes a union aside, since its text must be in memory for that. */
    void (*hold)(frl_writer *w, const frl_table *table, const char *value);
} frl_variant_routines;

extern const frl_variant_routines frl_checked_variants;

/* The entry points of generated code. The table goes by the context: see note [relays]. */
frl_status frl_encode(frl_context *cx, const void *in, char *buf, size_t cap, size_t *len);

/* The drafted forms are for a schema whose text is known only once all of it is in memory: one with `canon`,
 * or with a tag that may be added. */
frl_status frl_encode_drafted(frl_context *cx, const void *in, char *buf, size_t cap, size_t *len,
                              const frl_table *table, const frl_encoding *encoding);
frl_status frl_write(frl_context *cx, const void *in, frl_appender *append, void *to, const frl_table *table,
                     const frl_encoding *encoding);
frl_status frl_write_drafted(frl_context *cx, const void *in, frl_appender *append, void *to,
                             const frl_table *table, const frl_encoding *encoding);

/* `size` is that of the struct. */
frl_status frl_copy(frl_context *cx, void *out, const void *in, const frl_table *table, size_t size);
bool frl_equal(const void *a, const void *b, const frl_table *table);

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FRL_DEFINE_COPY_AND_EQUAL(type, table)                                                               \
    frl_status type##_copy(frl_context *cx, type *out, const type *in) {                                     \
        return frl_copy(cx, out, in, table, sizeof *out);                                                    \
    }                                                                                                        \
    bool type##_equal(const type *a, const type *b) {                                                        \
        return frl_equal(a, b, table);                                                                       \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

typedef frl_status frl_parser(frl_context *cx, void *out, const char *json, size_t len);

frl_status frl_merge_patch(frl_context *cx, void *value, const char *patch, size_t len,
                           const frl_table *table, const frl_encoding *encoding, frl_parser *parse,
                           size_t size);
frl_status frl_make_patch(frl_context *cx, const void *from, const void *to, char *buf, size_t cap,
                          size_t *len, const frl_table *table, const frl_encoding *encoding);

#endif
