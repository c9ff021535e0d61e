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
    FRL_DO_FAIL,   /* Stop: the error has been recorded. */
    FRL_DO_FINISH, /* Stop: the whole value has been read. */
    FRL_DO_HOLD,   /* Stop until the value at `at` is in memory as a whole. Only a stream does this. */
    FRL_DO_VISIT,  /* Apply `table` to the token. */
    FRL_DO_LEAVE,  /* A value has ended: return to the frame around it. */
    FRL_DO_MEMBER, /* The token is a name: find its member. */
    /* The rest start at the next byte that is not whitespace. */
    FRL_DO_FIRST, /* After an opening bracket. */
    FRL_DO_NAME,
    FRL_DO_COLON,
    FRL_DO_ITEM,
    FRL_DO_VALUE,
    FRL_DO_NEXT /* A comma, or the closing bracket. */
} frl_action;

/* An open array or object; or a value that a logic table is waiting to see the end of. */
typedef struct frl_frame {
    const frl_table *table;
    char *out;
    struct frl_frame *outer;
    unsigned char *base;   /* Where its scratch starts: the items of a list, or the undeclared names. */
    uint32_t used;         /* Of an object: bytes of that scratch. Of a tuple: items in its list. */
    uint32_t start;        /* The offset of its first byte in the document. */
    uint32_t count;        /* Items or members so far. A plain object counts only the required ones. */
    uint32_t newest_name;  /* See note [name tree]. */
    uint32_t member : 23;  /* The slot or class that is being read. */
    uint32_t is_spare : 1; /* Otherwise it lies in scratch, right below `base`. */
    uint32_t closer : 8;   /* '}' or ']'; 0 if it is no container. */
    uint32_t words[1];     /* Bits and counters. Further words follow if its table needs them. */
} frl_frame;

struct frl_machine {
    frl_scan scan;
    const char *p;                /* The cursor. */
    const frl_table *table;       /* Of the value that is being read... */
    char *out;                    /* ...and where it goes; NULL if it is only checked. */
    frl_frame *frame;             /* The innermost. */
    frl_frame *last;              /* The run ends when a value in this frame does. */
    frl_frame *spare, *spare_end; /* Frames that are free. When they run out, more come from scratch. */
    frl_decoder *const *decoders;
    unsigned char *probed_arena; /* The arena as a probe found it; NULL outside one. See note [probing]. */
    uint32_t at;                 /* The offset of the token in the document. */
    uint32_t dropped;            /* Code points of the token that a stream has not kept. */
    char first;                  /* The token's first byte. */
    uint8_t action;              /* The one to resume with. */
    bool is_verbatim;            /* The token is a string without escapes, as it stands in the input. */
    bool is_partial;             /* The text in memory may end before the value does. */
    bool wants_text_to_explain;  /* FRL_DO_HOLD is for the sake of a better error alone. */
    bool skips_hold; /* A stream could not hold the value that was asked for, which is read as it comes. */
    frl_token token;
};

/* What a logic table does. Each function returns the next action. */
struct frl_logic {
    frl_action (*visit)(frl_machine *m);
    frl_action (*child)(frl_machine *m);  /* A name has been read, or an item is about to be. */
    frl_action (*resume)(frl_machine *m); /* A value inside its frame has ended. */
    frl_action (*close)(frl_machine *m);  /* The closing bracket has been read. */
};

/* The entry points of generated code. `out` is NULL to validate, and `size` is that of `*out`. */
frl_status frl_machine_validate(frl_context *cx, const char *json, size_t len, const frl_table *table);
frl_status frl_machine_parse(frl_context *cx, void *out, const char *json, size_t len, const frl_table *table,
                             size_t size, frl_decoder *const *decoders);

/* Dedicated code only tells that a text is refused. This reads it again to find out why. */
FRL_COLD frl_status frl_machine_explain(frl_context *cx, void *out, const char *json, size_t len,
                                        const frl_table *table, size_t size, frl_decoder *const *decoders);

void frl_machine_begin(frl_context *cx, frl_stream *in, void *out, const frl_table *table, size_t size,
                       frl_decoder *const *decoders);

/* The position of any `len` bytes among the values of an enum table, or `count`. */
size_t frl_find_value(const char *const *values, size_t count, const char *text, size_t len);

/* Tests, by the type of their operand. */

typedef struct frl_bound {
    int64_t digits;
    int32_t exponent;
} frl_bound;

bool frl_test_at_least(frl_machine *m, const void *bound);
bool frl_test_above(frl_machine *m, const void *bound);

/* Any other test of a number is a generated function. */
typedef struct frl_number_check {
    bool (*holds)(const frl_number *number);
} frl_number_check;

bool frl_test_number(frl_machine *m, const void *check);
bool frl_test_integer(frl_machine *m, const void *unused);

bool frl_test_length(frl_machine *m, const void *least); /* uint32_t */
bool frl_test_among(frl_machine *m, const void *table);  /* frl_enum_table */

typedef struct frl_matcher {
    bool (*matches)(const char *text, size_t len);
    uint32_t longest; /* No text of more bytes matches. */
} frl_matcher;

#define FRL_SHORT_TEXT 64 /* Bytes of stack in which frl_test_short_pattern removes escapes. */
#define FRL_LONG_TEXT 256 /* The same for the other pattern tests, which then turn to scratch. */

bool frl_test_short_pattern(frl_machine *m, const void *matcher);
bool frl_test_pattern(frl_machine *m, const void *matcher);

typedef struct frl_working_matcher {
    bool (*matches)(const char *text, size_t len, void *work);
    uint32_t fixed, per_byte; /* The size of `work`. */
} frl_working_matcher;

bool frl_test_working_pattern(frl_machine *m, const void *matcher);

/* At an array's closing bracket. */
bool frl_test_unique(frl_machine *m, const void *unused);

/* Any value at all. */
extern const frl_logic_table frl_anything;

/* For frl_struct_extras. */
extern const frl_logic frl_open_object;

#endif
