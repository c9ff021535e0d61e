/* The machine: one interpreter that reads text by the tables of any schema.
 *
 * It does not recurse. Each open array or object is a frame, and everything else that it knows is in
 * frl_machine, so it can stop between any two tokens and go on when more text has arrived. */
#ifndef FRL_MACHINE_H
#define FRL_MACHINE_H

#include "../frl_stream.h"
#include "frl_tables.h"

/* What the machine does next. */
typedef enum frl_action {
    FRL_DO_FAIL,   /* Stop: the error has been set. */
    FRL_DO_FINISH, /* Stop: the whole value has been read. */
    FRL_DO_HOLD,   /* Stop until the value at `at` is in memory as a whole. Only a stream does this. */
    FRL_DO_VISIT,  /* Apply `table` to the token. */
    FRL_DO_LEAVE,  /* A value has ended: return to the frame around it. */
    FRL_DO_MEMBER, /* The token is a name: find its member. */
    FRL_DO_SLOT,   /* The name is declared: enter the slot at `frame->member`. */
    /* The rest start at the next byte that is not whitespace. */
    FRL_DO_FIRST, /* After an opening bracket. */
    FRL_DO_NAME,
    FRL_DO_COLON,
    FRL_DO_ITEM,
    FRL_DO_VALUE,
    FRL_DO_NEXT /* A comma, or the closing bracket. */
} frl_action;

/* What FRL_DO_HOLD waits for. */
typedef enum frl_hold {
    FRL_HOLD_WHOLE,
    FRL_HOLD_TO_EXPLAIN, /* The whole value, but only for the sake of a better error. */
    FRL_HOLD_UNTIL_READY /* Enough for the table's `visit` to go on. That must be safe to call again. */
} frl_hold;

/* An open array or object; or a value that a logic table is waiting to see the end of. */
typedef struct frl_frame {
    const frl_table *table;
    char *out;
    struct frl_frame *outer;
    unsigned char *base;  /* Where its scratch starts: the items of a list, or the undeclared names. */
    uint32_t used;        /* Of an object: bytes of that scratch. Of an array: items in its list. */
    uint32_t start;       /* The offset of its first byte in the document. */
    uint32_t count;       /* Items or members so far. A plain object counts only the required ones. */
    uint32_t newest_name; /* See note [name tree]. */
    uint16_t member;      /* The slot or class that is being read. */
    char closer;          /* '}' or ']'; 0 if it is no container. */
    bool is_spare;        /* It lies in the machine's `spare` room; if not, in scratch right below `base`. */
    uint32_t words[1];    /* Bits and counters. Further words follow if its table needs them. */
} frl_frame;

/* The dedicated function that reads what a table describes. See note [shortcuts]. */
typedef struct frl_shortcut {
    const frl_table *table; /* NULL ends a list. */
    const char *(*read)(frl_scan *s, const char *p, void *out);
    size_t size; /* Of what it stores; 0 if it only checks. */
} frl_shortcut;

struct frl_machine {
    frl_scan scan;
    const char *p;           /* The cursor. */
    const frl_table *table;  /* Of the value that is being read... */
    char *out;               /* ...and where it goes; NULL if it is only checked. */
    frl_frame *frame;        /* The innermost. */
    frl_frame *last;         /* The run ends when a value in this frame does. */
    char *spare, *spare_end; /* Room for frames. When it runs out, they come from scratch. */
    frl_decoder *const *decoders;
    unsigned char *probed_arena; /* The arena as a probe found it; NULL outside one. See note [probing]. */
    uint32_t at;                 /* The offset of the token in the document. */
    uint32_t dropped;            /* Code points of the token that a stream has not kept. */
    unsigned first;              /* The token's first byte. */
    unsigned action;             /* The one to resume with. */
    bool is_verbatim;            /* The token is a string without escapes, as it stands in the input. */
    bool is_partial;             /* The text in memory may end before the value does. */
    uint8_t hold;                /* An frl_hold. */
    bool skips_hold; /* A stream could not hold the value that was asked for, which is read as it comes. */
    frl_token token;
#if FRL_VECTOR_TARGET
    const frl_shortcut *shortcuts; /* May be NULL. */
#endif
};

/* What a logic table does. Each function returns the next action. */
struct frl_logic {
    frl_action (*visit)(frl_machine *m);
    frl_action (*child)(frl_machine *m);  /* A name has been read, or an item is about to be. */
    frl_action (*resume)(frl_machine *m); /* A value inside its frame has ended. */
    frl_action (*close)(frl_machine *m);  /* The closing bracket has been read. */
    /* Only of a streamed string, which takes its text in pieces. See note [handlers]. */
    bool (*piece)(frl_machine *m, const frl_table *table, const frl_text *piece);
};

/* What parsing one root type takes. */
typedef struct frl_root {
    const frl_table *table;
    size_t size;
    frl_decoder *const *decoders;
} frl_root;

/* The entry points of generated code. */
frl_status frl_machine_validate(frl_context *cx, const char *json, size_t len, const frl_table *table);

/* Note [relays]. A protocol has entry points for each message, so they must be tiny, and their arguments
 * already fill the registers. So an entry point puts its table in the context and jumps to a relay: a
 * function that many messages share, which supplies their decoders or their frl_encoding. */
frl_status frl_parse_root(frl_context *cx, void *out, const char *json, size_t len);

FRL_TINY void frl_choose_root(frl_context *cx, const frl_table *table, size_t size) {
    cx->root.table = table;
    cx->root.size = size;
}

FRL_TINY frl_status frl_machine_parse(frl_context *cx, void *out, const char *json, size_t len,
                                      frl_decoder *const *decoders) {
    cx->root.routines = decoders;
    return frl_parse_root(cx, out, json, len);
}

/* The dedicated code that validates one root, or that parses it. */
typedef struct frl_dedicated {
    const char *(*read)(frl_scan *s, const char *p, void *out);
    const frl_root *root;
} frl_dedicated;

/* `out` is NULL to validate. */
frl_status frl_run_dedicated(frl_context *cx, void *out, const char *json, size_t len,
                             const frl_dedicated *code);

/* A value that dedicated code hands to the machine. See note [budget] in the generator. */
typedef struct frl_cold_part {
    const frl_table *table;
    void *out; /* Zeroed; NULL if the value is only checked. */
    frl_decoder *const *decoders;
    uint32_t *failed; /* Gets a bit for each of the table's answers. */
    uint32_t answer_count;
    bool is_probe; /* See note [probing]. */
} frl_cold_part;

/* See note [cursor]. */
const char *frl_read_cold(frl_scan *s, const char *p, const frl_cold_part *part);
#define FRL_READ_COLD(s, p, ...) frl_read_cold(s, p, &(frl_cold_part){__VA_ARGS__})

void frl_begin_validating(frl_context *cx, frl_stream *in, const frl_table *table);
void frl_begin_parsing(frl_context *cx, frl_stream *in, void *out, const frl_root *root);

/* For a stream that has just begun. */
void frl_use_shortcuts(frl_stream *in, const frl_shortcut *shortcuts);

/* The position of any `len` bytes among the values of an enum table, or `count`. */
size_t frl_find_value(const char *const *values, size_t count, const char *text, size_t len);

/* The tests that many schemas share. A pattern, and any other test of a number, is a generated function. */
typedef bool frl_question(frl_machine *m, const frl_test *test);
frl_question frl_test_integer;
frl_question frl_test_bound;  /* Whether it reaches `small`, or else the frl_bound. */
frl_question frl_test_length; /* Whether it has at least `small` code points. */
frl_question frl_test_among;  /* The operand is an frl_enum_table. */
frl_question frl_test_unique; /* At an array's closing bracket. */

typedef struct frl_bound {
    int64_t digits;
    int32_t exponent;
} frl_bound;

#define FRL_LONG_TEXT 256 /* Up to this many bytes, a string's escapes are removed on the stack. */

/* The token without its escapes. The first gives NULL if that is longer than `size`. The second needs free
 * memory, and gives NULL after a failure. */
const char *frl_short_token(frl_machine *m, char *buffer, size_t size, size_t *len);
const char *frl_long_token(frl_machine *m, size_t *len);

/* The three routines that allocate from the arena are listed among the decoders, so that a program whose
 * types are all inline links none of them. Their `setting` is the table of the pointer or the list. */
enum { FRL_NEW_BOX, FRL_ADD_ITEM, FRL_KEEP_LIST };
frl_decoder frl_new_box, frl_add_list_item, frl_keep_list;

/* Any value at all. */
extern const frl_logic_table frl_anything;

/* For frl_struct_extras. */
extern const frl_logic frl_open_object;

#endif
