/* Pattern matching in linear time, for generated code. The generator writes every table.
 * `text` is always well-formed UTF-8, which may hold NUL; nothing outside its `len` bytes is read. */
#ifndef FRL_PATTERN_H
#define FRL_PATTERN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "../frl_config.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The byte at `at`, or past the end 0xFF, which UTF-8 never holds. A macro, so that -Os cannot outline it. */
#define FRL_PATTERN_PEEK(text, len, at) ((unsigned char)((at) < (len) ? (unsigned char)(text)[at] : 0xFF))

/* Whether the text has from `least` to `most` code points. */
FRL_INLINE bool frl_pattern_length_within(const char *text, size_t len, size_t least, size_t most) {
    if (len <= most && (len + 3) / 4 >= least) return true;
    if (len / 4 > most) return false;
    size_t count = 0;
    for (size_t at = 0; at < len; at++) count += ((unsigned char)text[at] & 0xC0) != 0x80;
    return count >= least && count <= most;
}

#define FRL_SYMBOL_BITS 11

/* Maps code points to symbols; those that a pattern cannot tell apart share one. */
typedef struct frl_alphabet {
    const uint8_t *ascii; /* 128 symbols */
    const uint32_t *runs; /* From U+0080 up, in order: first code point << FRL_SYMBOL_BITS | symbol. */
    size_t run_count;
} frl_alphabet;

/* A state is the index of its row in `cells`, except that 0 rejects and 1 accepts at once. A row holds the
 * verdict if the text ends here, its run, and then the next state for each symbol.
 *
 * Note [runs]. Each step waits for the load of the step before. But most steps repeat one class, as in
 * [0-9a-f]{64} or \w+. A run of n says that the ASCII symbols which lead to the next row do so n times in
 * a row, and FRL_DFA_LOOP that some lead back to this row. Such characters are all tested against this one
 * row. */
#define FRL_DFA_LOOP 0xFFFF

typedef struct frl_dfa {
    frl_alphabet alphabet;
    const uint16_t *cells;
    uint16_t width, start;
} frl_dfa;

bool frl_dfa_matches(const frl_dfa *dfa, const char *text, size_t len);

/* A DFA for builds that favour size. A state is its edges, one after the other, and the first state is the
 * start. Only the first byte of each character counts. */
typedef struct frl_edge {
    unsigned first : 8, last : 8; /* The bytes that take this edge. */
    unsigned next : 8;            /* The first edge of the next state, or FRL_EDGE_ACCEPTS. */
    unsigned repeats : 6;         /* The characters that the state takes before it is left. */
    unsigned is_last : 1;         /* Of its state. */
    unsigned accepts : 1;         /* The verdict if the text ends in its state. */
} frl_edge;

#define FRL_EDGE_ACCEPTS 255

bool frl_edges_match(const frl_edge *edges, const char *text, size_t len);

/* When a thread moves on to a step's `next`. */
typedef enum frl_op {
    FRL_OP_CHAR,         /* after one character of the set `operand` */
    FRL_OP_COUNT,        /* after as many characters as the counter `operand` allows */
    FRL_OP_FORK,         /* at once, and to the step `operand` too */
    FRL_OP_START,        /* at ^ */
    FRL_OP_END,          /* at $ */
    FRL_OP_BOUNDARY,     /* at \b */
    FRL_OP_NOT_BOUNDARY, /* at \B */
    FRL_OP_LOOK,         /* where the pass `operand` matched */
    FRL_OP_NOT_LOOK,     /* where it did not */
    FRL_OP_MATCH         /* never: the pass has matched */
} frl_op;

typedef struct frl_step {
    uint8_t op;
    uint16_t operand;
    uint16_t next;
} frl_step;

/* `set{least,most}`, with least >= 1. See note [counters] in frl_pattern.c. */
typedef struct frl_counter {
    uint32_t set;
    uint32_t least;
    uint32_t most;
    uint32_t ring;      /* Where its ring starts among all the rings' bytes. */
    uint32_t ring_mask; /* The ring's size in bits, a power of two above `least`, less one. */
} frl_counter;

/* One scan of the text. A lookahead's pass runs backward, so that it matches where the assertion holds. */
typedef struct frl_pass {
    uint16_t entry;
    bool backward;
} frl_pass;

typedef struct frl_nfa {
    frl_alphabet alphabet;
    const uint8_t *sets; /* For each symbol, set_bytes bytes with a bit per set that holds it. */
    size_t set_bytes;
    const frl_step *steps;
    size_t step_count;
    const frl_pass *passes; /* One per lookaround, inner ones first; then the pattern itself. */
    size_t pass_count;
    const frl_counter *counters;
    size_t counter_count;
    size_t ring_bytes;
} frl_nfa;

/* `work` has the size that the generator states for this pattern and `len`. It may have any alignment and
 * content, and is free again on return. */
bool frl_nfa_matches(const frl_nfa *nfa, const char *text, size_t len, void *work);

#ifdef __cplusplus
}
#endif

#endif
