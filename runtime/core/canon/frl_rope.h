/* Brings a value into a normal form: no whitespace, one spelling for each string and number, members sorted.
 *
 * Note [rope]. Moving text to sort each object would cost its size once per level of nesting. So the text is
 * written once, in input order, and cut into pieces at each member. Sorting only relinks the pieces. */
#ifndef FRL_ROPE_H
#define FRL_ROPE_H

#include "frl_canon.h"
#include "internal/frl_scan.h"

/* `out` has room for the number's own length and FRL_ROPE_SLACK more. */
typedef size_t frl_number_writer(char *out, const frl_number *number);
#define FRL_ROPE_SLACK 64

/* It lies in the scan's free memory, the text at `top` and the pieces at the far end, until either is used.
 */
typedef struct frl_rope {
    char *text;
    size_t len;
    struct frl_piece *pieces; /* Piece i is pieces[-i]. */
    uint32_t piece_count;     /* 1 if `text` is already in order. */
    const char *limit;        /* Where the pieces begin. */
} frl_rope;

/* Reads the value at `p`. It refuses all that frl_skip does, but may name a later fault, or another place. */
const char *frl_rope_build(frl_scan *s, const char *p, frl_number_writer *write_number, frl_rope *rope);

/* Both give the `len` bytes in their sorted order. */
void frl_rope_copy(const frl_rope *rope, char *out);
void frl_rope_stream(const frl_rope *rope, frl_sink *sink, void *user);

#endif
