/* What the encoder's files share. */
#ifndef FRL_WRITER_H
#define FRL_WRITER_H

#include "internal/frl_encode.h"

FRL_TINY frl_writer frl_writer_of(frl_context *cx, const frl_encoding *encoding, char *out, size_t cap) {
    return (frl_writer){.out = out, .cap = cap, .cx = cx, .encoding = encoding, .depth_left = cx->max_depth};
}

void frl_put_char(frl_writer *w, char c);
void frl_put_text(frl_writer *w, const char *text);   /* Up to its NUL. */
void frl_put_characters(frl_writer *w, frl_str text); /* Escaped, and without quotes. */

/* Write a value that is no container. `table` describes a layout. */
bool frl_put_scalar(frl_writer *w, const frl_table *table, const char *value);
bool frl_put_string(frl_writer *w, frl_str string);

/* Writes a whole value. After a failure, the text so far ends where the faulty value would start. */
bool frl_put_value(frl_writer *w, const frl_table *table, const char *value);

/* Ends the writing into a buffer: sets `*len` as N_encode does, and records any failure in the context. */
frl_status frl_finish_draft(frl_writer *w, size_t *len);

/* Writes a value without checking the text against its schema. */
frl_status frl_draft(frl_context *cx, const void *in, char *buf, size_t cap, size_t *len,
                     const frl_table *table, const frl_encoding *encoding);

/* The same into the context's memory, which the caller releases. */
frl_status frl_draft_in_scratch(frl_context *cx, frl_json *text, const void *in, const frl_table *table,
                                const frl_encoding *encoding);
frl_status frl_draft_in_arena(frl_context *cx, frl_json *text, const void *in, const frl_table *table,
                              const frl_encoding *encoding);

#endif
