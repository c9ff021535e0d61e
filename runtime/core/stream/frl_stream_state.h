/* What an frl_stream holds.
 *
 * Note [split tokens]. The machine reads each piece where it lies, and stops before a token that the piece
 * cuts short. The stream gathers that token and shows it to the machine as a piece of its own. A number or a
 * literal is kept as it is. A string is checked piece by piece, and kept without its escapes, but only as
 * many bytes as its constraints and its field need: the rest is counted and dropped. A value that the machine
 * must read twice is held in scratch until its closing bracket. If a hold ends sooner, the held text is
 * replayed: fed to the machine ahead of the rest. */
#ifndef FRL_STREAM_STATE_H
#define FRL_STREAM_STATE_H

#include "../machine/frl_run.h"
#include "internal/frl_handlers.h"

typedef enum frl_stream_mode {
    FRL_AT_START, /* A byte-order mark may come. */
    FRL_AT_TOKENS,
    FRL_IN_BARE_TOKEN, /* A number or a literal. */
    FRL_IN_STRING,
    FRL_IN_HELD_VALUE,
    FRL_AFTER_VALUE,
    FRL_CLOSED
} frl_stream_mode;

enum {
    /* Kept text leaves room for an frl_name_node before it, so a name joins the name tree without moving. */
    FRL_KEPT_MARGIN = 12,
    /* A string that is cut to this size is still longer than FRL_LONG_TEXT. */
    FRL_KEPT_BYTES = FRL_LONG_TEXT + 4,
    FRL_EXCERPT_BYTES = 66,
    FRL_LONGEST_ESCAPE = sizeof "\\ud83d\\ude00" - 1
};

typedef enum frl_excerpt_form {
    FRL_EXCERPT_NONE,
    FRL_EXCERPT_NAME,
    FRL_EXCERPT_STRING,
    FRL_EXCERPT_TOKEN,
    FRL_EXCERPT_TRAILER /* After the document's value. */
} frl_excerpt_form;

/* What a failed stream remembers of its text. */
typedef struct frl_fault {
    char pointer[194];
    char excerpt[FRL_EXCERPT_BYTES]; /* A refused name, or the bytes around the bad one. */
    uint8_t excerpt_len, excerpt_offset;
    uint8_t excerpt_form; /* An frl_excerpt_form. */
    char closer;          /* Of the innermost container, or 0. */
    bool has_items;       /* That container is past its first item. */
} frl_fault;

typedef struct frl_stream_state {
    frl_machine m;
    frl_error error; /* Kept apart from the context's, which other calls may overwrite. */
    frl_mark mark;   /* The context as the stream found it. */
    size_t resets;   /* The context's count, when the stream last had it. */
    void *out;
    size_t size;
    uint32_t fed; /* Bytes so far. */
    uint8_t mode;

    /* The unfinished token or the held value. */
    frl_skimmer skimmer; /* Finds the end of a held value. */
    uint32_t start;      /* Its offset in the document. */
    uint32_t limit;      /* The most bytes that are worth keeping. */
    uint32_t kept_len;
    char *kept;                     /* In `buffer`, or at the top of the scratch. */
    const frl_handed_table *handed; /* Takes the pieces of the string; or NULL. */
    bool has_given_up;              /* A held value has outgrown the memory. */
    uint8_t partial_len;
    char partial[FRL_LONGEST_ESCAPE]; /* A character that the last piece cut short. */

    union {
        char buffer[1 + FRL_KEPT_BYTES];
        frl_fault fault;
    } text;
    frl_frame frames[FRL_CONTEXT_FRAMES];
} frl_stream_state;

_Static_assert(sizeof(frl_stream_state) <= sizeof(frl_stream), "frl_stream is too small");

/* Fills in `text.fault` for the error in the context, from the frames and from the machine's last piece. */
void frl_remember_fault(frl_stream_state *st);

#endif
