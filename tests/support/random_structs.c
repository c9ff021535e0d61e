/* Fills structs at random, as a program might and no parser would, and prints what encoding makes of each:
 * the status, the text, the text without any check, and for a union its variant and the one read back. */
#include "random_structs.h"

#include "check.h"
#include "internal/frl_logic.h"

#include "../../runtime/core/encode/frl_writer.h"
#include "../../runtime/core/machine/frl_frames.h"
#include "../../runtime/core/value/frl_parts.h"

enum { ROUNDS = 150, DEEPEST = 4, LONGEST = 1 << 16 };

static uint64_t seed = 1;
static frl_context arena; /* For the struct that is being filled. */

#define PICK(choices) ((choices)[next_random(&seed) % COUNT(choices)])

static const char *const strings[] = {"a", "b", "c", "ab", "ba", "é", "", "abc", "😀", "kind", "\"\n"};
static const char *const raws[] = {"null", "true", "false", "0",  "1",      "2",    "0.5",       "\"a\"",
                                   "[]",   "{}",   "[1]",   " 3", "[1, 1]", "\"\"", "{\"a\":1}", "\"é\""};
static const int64_t integers[] = {0, 0, 0, 1, 2, 3, 6, -1, INT64_C(1) << 53};
static const double doubles[] = {0, 0, 1, 2, 3, -1, 0.5, 0.07, 1e300};

static bool chance(unsigned in) {
    return next_random(&seed) % in == 0;
}

/* NOLINTBEGIN(misc-no-recursion): DEEPEST bounds it. */
static void fill(const frl_table *table, char *value, int depth);

static void fill_list(const frl_array_table *table, char *value, size_t value_offset, int depth) {
    const frl_list_layout layout = {table->item_size, table->capacity, table->items_offset};
    while (depth < DEEPEST && !chance(2)) {
        char *item = frl_append(&arena, value, layout);
        if (!item) return;
        if (value_offset) *(frl_str *)(void *)item = frl_str_of(PICK(strings));
        fill(table->item, item + value_offset, depth + 1);
    }
}

static void fill_struct(const frl_struct_table *table, char *value, int depth) {
    for (size_t i = 0; i < table->count; i++) {
        const frl_offsets offsets = frl_offsets_of(table, i);
        if (offsets.offset == FRL_UNSTORED || (offsets.has && (depth >= DEEPEST || chance(2)))) continue;
        if (offsets.has) value[offsets.has] = true;
        fill(table->slots[i].table, value + offsets.offset, depth + 1);
    }
    if (!frl_rest_of(table) || chance(2)) return;
    const frl_struct_extras *extras = frl_extras_of(table);
    fill_list(extras->rest, value + extras->rest_offset, extras->value_offset, depth);
}

static void fill(const frl_table *table, char *value, int depth) {
    table = frl_layout_of(table);
    const frl_wrapper_table *wrapper = (const frl_wrapper_table *)table;
    const frl_union_table *choice = (const frl_union_table *)table;
    const frl_enum_table *words = (const frl_enum_table *)table;
    switch (table->form) {
    case FRL_FORM_BOOLEAN: *value = chance(2); break;
    case FRL_FORM_SIGNED:
    case FRL_FORM_UNSIGNED:
        frl_store_integer(value, ((const frl_scalar_table *)table)->size, (uint64_t)PICK(integers));
        break;
    case FRL_FORM_CODED_NUMBER: memcpy(value, &PICK(doubles), sizeof(double)); break;
    case FRL_FORM_ENUM: frl_store_integer(value, words->size, next_random(&seed) % words->count); break;
    case FRL_FORM_STRING: {
        const size_t capacity = ((const frl_string_table *)table)->capacity;
        const frl_status status =
            frl_set_string(&arena, value, capacity ? capacity + 1 : 0, frl_str_of(PICK(strings)));
        CHECK(status == FRL_OK || capacity > 0, "the arena is full");
        break;
    }
    case FRL_FORM_OBJECT:
    case FRL_FORM_TUPLE: fill_struct((const frl_struct_table *)table, value, depth); break;
    case FRL_FORM_ARRAY: fill_list((const frl_array_table *)table, value, 0, depth); break;
    case FRL_FORM_UNION: {
        const size_t variant = next_random(&seed) % choice->count;
        frl_store_integer(value, choice->size, variant);
        fill(choice->variants[variant].table, value + choice->offset, depth);
        break;
    }
    case FRL_FORM_BOXED:
        if (depth > 2 * DEEPEST) break;
        *(void **)(void *)value = frl_allocate(&arena, wrapper->size);
        fill(wrapper->inner, *(void **)(void *)value, depth);
        break;
    case FRL_FORM_NULLABLE:
        if (!(value[wrapper->size] = chance(4))) fill(wrapper->inner, value, depth);
        break;
    case FRL_FORM_CONSTANT:
        if (chance(8)) fill(wrapper->inner, value, depth);
        break;
    default:
        if (table->form == FRL_FORM_UNTYPED && !chance(4))
            fill(wrapper->inner, value, depth);
        else
            *(frl_str *)(void *)value = frl_str_of(PICK(raws));
    }
}
/* NOLINTEND(misc-no-recursion) */

static const frl_table *root_table;
static const frl_encoding *root_encoding;

frl_status reveal_root(frl_context *cx, const void *from, const void *to, char *buf, size_t cap, size_t *len,
                       const frl_table *table, const frl_encoding *encoding) {
    (void)cx, (void)from, (void)to, (void)buf, (void)cap, (void)len;
    root_table = table;
    root_encoding = encoding;
    return FRL_OK;
}

typedef struct text {
    size_t len;
    char bytes[LONGEST];
} text;

static frl_status collect(void *to, const void *bytes, size_t len) {
    text *sent = to;
    memcpy(sent->bytes + sent->len, bytes, len);
    sent->len += len;
    return FRL_OK;
}

static void check_nothing(frl_writer *w, const frl_level *level) {
    (void)w, (void)level;
}

static void report(const random_subject *subject, const frl_table *layout, const char *value, char *again) {
    static char memory[1 << 22];
    static text encoded, other;
    frl_context cx;
    frl_context_init(&cx, memory, sizeof memory);
    const frl_status status = subject->encode(&cx, value, encoded.bytes, LONGEST, &encoded.len);
    if (status != FRL_OK) encoded.len = 0;

    /* The tables, and a stream, agree with dedicated code. */
    frl_status its =
        frl_encode_drafted(&cx, value, other.bytes, LONGEST, &other.len, root_table, root_encoding);
    CHECK(!its == !status && (its || frl_same_text(other.bytes, other.len, encoded.bytes, encoded.len)),
          "%s gave %s: %.*s", subject->name, frl_status_name(its), (int)other.len, other.bytes);
    other.len = 0;
    its = frl_write(&cx, value, collect, &other, root_table, root_encoding);
    CHECK(!its == !status && (its ? frl_json_validate(&cx, other.bytes, other.len) != FRL_OK
                                  : frl_same_text(other.bytes, other.len, encoded.bytes, encoded.len)),
          "%s gave %s: %.*s", subject->name, frl_status_name(its), (int)other.len, other.bytes);

    frl_encoding unchecked = *root_encoding;
    unchecked.variants = &(const frl_variant_routines){check_nothing, NULL};
    if (frl_draft(&cx, value, other.bytes, LONGEST, &other.len, root_table, &unchecked) != FRL_OK)
        other.len = 0;
    printf("%s\t%s\t%.*s\t%.*s", subject->name, frl_status_name(status), (int)encoded.len, encoded.bytes,
           (int)other.len, other.bytes);
    const bool is_union = layout->form == FRL_FORM_UNION;
    const bool is_back = status == FRL_OK && subject->parse(&cx, again, encoded.bytes, encoded.len) == FRL_OK;
    printf("\t%d\t%d\n", is_union ? *(const int *)(const void *)value : -1,
           is_union && is_back ? *(int *)(void *)again : -1);

    if (status != FRL_OK) return;
    CHECK(frl_copy(&cx, again, value, layout, subject->size) == FRL_OK && frl_equal(again, value, layout),
          "%s", subject->name);
    if (chance(2)) CHECK(subject->copy(&cx, again, value), "%s", subject->name);
    memset(arena.arena, 0xa5, (size_t)(arena.high - arena.arena));
    CHECK(subject->encode(&cx, again, other.bytes, LONGEST, &other.len) == FRL_OK &&
              frl_same_text(other.bytes, other.len, encoded.bytes, encoded.len),
          "the copy of %s", subject->name);
}

int main(void) {
    for (const random_subject *subject = random_subjects; subject->name; subject++) {
        subject->reveal();
        const frl_table *layout = frl_layout_of(root_table);
        if (!layout) layout = frl_layout_of(((const frl_raw_table *)root_table)->inner);
        char *value = malloc(subject->size);
        char *again = malloc(subject->size);
        for (int round = 0; round < ROUNDS; round++) {
            static char memory[1 << 22];
            frl_context_init(&arena, memory, sizeof memory);
            fill(layout, memset(value, 0, subject->size), 0);
            report(subject, layout, value, again);
        }
        free(value);
        free(again);
    }
    return 0;
}
