/* The logic tables: how the machine reads what is not plain. See note [plain tables]. Each type of table
 * names its own frl_logic, so a program links only those that its schemas need. */
#ifndef FRL_LOGIC_H
#define FRL_LOGIC_H

#include "frl_machine.h"
#include "frl_tag.h"

/* Goes on with the table for the value's JSON type. */
typedef struct frl_choice_table {
    frl_logic_table base;
    const frl_table *object, *array, *string, *number, *is_true, *is_false, *is_null;
} frl_choice_table;
extern const frl_logic frl_choice;

typedef struct frl_refusal_table {
    frl_logic_table base;
    uint8_t keyword;
    bool blames_array; /* The value is one item too many. */
} frl_refusal_table;
extern const frl_logic frl_refuse_value;

/* Sets a union's variant, an enum of `size` bytes, and stores the value at `offset`. */
typedef struct frl_variant_table {
    frl_logic_table base;
    const frl_table *inner;
    uint32_t variant : 20, size : 4, offset : 8;
} frl_variant_table;
extern const frl_logic frl_set_variant;

/* Has `inner` check the value, and stores its text as an frl_json. */
typedef struct frl_raw_table {
    frl_logic_table base;
    const frl_table *inner;
} frl_raw_table;
extern const frl_logic frl_keep_raw;
extern const frl_logic frl_discard; /* The same, but it stores nothing. */

/* Holds the numbers of a whole document to a profile. It is visited before the first token is read. */
typedef struct frl_profile_table {
    frl_logic_table base;
    const frl_table *inner;
    frl_number_test *admits;
} frl_profile_table;
extern const frl_logic frl_set_profile;

/* Goes on with the table that a union's tag names. See note [tags]. */
typedef struct frl_dispatch_table {
    frl_logic_table base;
    const frl_tag *tag;
    const frl_table *const *branches; /* By what frl_find_tag returns. */
} frl_dispatch_table;
extern const frl_logic frl_by_tag;

/* A union with several variants of one JSON type. See note [probing]. */
typedef struct frl_probe_table {
    frl_logic_table base;
    const frl_table *probe; /* NULL if an outer probe has already found the variant. */
    const frl_table *const *variants;
    uint32_t type; /* Names the union in its frl_memo. */
} frl_probe_table;
extern const frl_logic frl_probe_variant;

/* Note [screening]. A member that only a `then`, an `else` or another branch declares has a field of the
 * declared type. But where that branch does not apply, any value is valid, and one that breaks the
 * declaration must still be kept. So the value is screened first, by its JSON type if that decides and else
 * by reading it once more, and goes either to the field or among the undeclared members. */
typedef struct frl_screen_table {
    frl_logic_table base;
    const frl_table *test; /* Its one answer tells whether the value breaks the declaration. */
    const frl_table *fitting, *other;
    frl_offsets offsets;                 /* Of the field. */
    uint8_t fitting_types, tested_types; /* The values of any other type never fit. */
} frl_screen_table;
extern const frl_logic frl_screen;

/* Note [programs]. A formula is a list of steps over the bits and words of a frame. A step is an operation
 * with one argument, and then further words as the macros below spell them. A literal is a bit or its
 * negation. Bit 0 is always clear. The bits from 1 up are answers: which of the subschemas that the latest
 * member or item was checked against have failed. */
typedef enum frl_operation {
    FRL_OPERATION_END,
    FRL_OPERATION_TEST,
    FRL_OPERATION_COUNT,
    FRL_OPERATION_GATE,
    FRL_OPERATION_SET,
    FRL_OPERATION_MARK,
    FRL_OPERATION_ADD,
    FRL_OPERATION_FAIL_ANSWERS,
    FRL_OPERATION_ANSWER,
    FRL_OPERATION_CLASS,
    FRL_OPERATION_CHECK,
    FRL_OPERATION_RETRY,
    FRL_OPERATION_OPEN_MEMO,
    FRL_OPERATION_MEMO
} frl_operation;

#define FRL_IS(bit) (2U * (bit))
#define FRL_NOT(bit) (2U * (bit) + 1U)
#define FRL_NEVER FRL_IS(0)
#define FRL_ALWAYS FRL_NOT(0)
#define FRL_STEP(operation, argument) ((uint32_t)(argument) << 4 | FRL_OPERATION_##operation)

#define FRL_END FRL_STEP(END, 0)
/* Each of these four sets `bit` if its condition holds. */
#define FRL_TEST(bit, test) FRL_STEP(TEST, bit), (test)
#define FRL_COUNT(bit, word, least) FRL_STEP(COUNT, bit), (word), (least) /* Word 0 is the frame's count. */
/* From `least` to `most` of the `count` literals that follow hold. */
#define FRL_GATE(bit, least, most, count) FRL_STEP(GATE, bit), (least), (most), (count)
#define FRL_SET(bit, literal) FRL_STEP(SET, bit), (literal)

#define FRL_MARK(word, mask) FRL_STEP(MARK, word), (mask) /* Sets all these bits. */
#define FRL_ADD(word, literal) FRL_STEP(ADD, word), (literal)
/* An answer is a bit of the parent's frame, which is set if the subschema does not hold. */
#define FRL_FAIL_ANSWERS(count) FRL_STEP(FAIL_ANSWERS, count)
#define FRL_ANSWER(answer, holds) FRL_STEP(ANSWER, answer), (holds)
/* Picks the class of an undeclared name. A later step overrides an earlier one. */
#define FRL_CLASS(number, literal) FRL_STEP(CLASS, number), (literal)
/* Refuses the value unless `holds`. Pairs of a literal and a rerun follow: the first whose literal holds
 * reads the value again, to find a better reason. */
#define FRL_CHECK(holds, keyword, site, reruns) FRL_STEP(CHECK, holds), (site) << 8 | (keyword), (reruns)
/* Has the rerun tell why the member that was just read is refused. */
#define FRL_RETRY(literal, rerun) FRL_STEP(RETRY, literal), (rerun)
/* The first adds an frl_memo, and keeps its place in `word`. The second sets that memo's variant if `literal`
 * holds; the last such step wins. See note [probing]. */
#define FRL_OPEN_MEMO(word, type) FRL_STEP(OPEN_MEMO, word), (type)
#define FRL_MEMO(word, literal, variant) FRL_STEP(MEMO, word), (literal), (variant)

#define FRL_LISTED (-2) /* In place of an offset: the value goes to the end of the list `rest`. */

/* Members or items that are read alike. */
typedef struct frl_class {
    const char *name;       /* Set if the class is a single declared member. */
    const frl_table *table; /* NULL if they are refused, by the steps at `effects`. */
    frl_offsets offsets;
    uint32_t effects; /* Where the steps start that run after each of them. */
} frl_class;

/* Why a container's text may be read again at its end. */
typedef enum frl_rereading { FRL_REREADS_NEVER, FRL_REREADS_TO_EXPLAIN, FRL_REREADS_TO_JUDGE } frl_rereading;

/* One JSON type of a subschema, checked by a program. */
typedef struct frl_program_table {
    frl_logic_table base;
    const uint32_t *steps; /* Execution starts at 0. A scalar has only that one run of steps. */
    const frl_test *tests;
    const frl_table *const *reruns;
    const frl_table *store; /* For a scalar: the table that stores it once it has passed, or NULL. */
    uint32_t word_count : 30;
    uint32_t rereads : 2; /* An frl_rereading. */
} frl_program_table;
extern const frl_logic frl_scalar_program;

typedef struct frl_container_table {
    frl_program_table program;
    /* Of an object: the declared names, the classes that the steps at `classify` choose from, and with
     * `checks_names` one more, for the names themselves. Of an array: each position of a tuple, the later
     * items, and those past `max`. */
    const frl_class *classes;
    const frl_struct_extras *extras; /* The list `rest`, or NULL. */
    uint32_t declared, class_count;
    uint32_t first_seen; /* The bit that is set by the first declared name. The others follow it. */
    uint32_t classify, closing;
    uint32_t max;
    bool checks_names;
    FRL_INDEX_MEMBER
} frl_container_table;
extern const frl_logic frl_object_program, frl_array_program;

#endif
