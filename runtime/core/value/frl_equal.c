/* N_equal. It has no context, and so no memory but a fixed amount of stack.
 *
 * It keeps only the innermost few pairs of open containers, and for all of them the position that it has
 * reached. When it returns to a pair that it no longer has, it follows those positions down from the top. */
#include "frl_json.h"
#include "frl_parts.h"
#include "internal/frl_encode.h"

typedef struct pair {
    const frl_table *table;
    const char *a, *b;
} pair;

typedef enum verdict { DIFFERENT, SAME, UNDECIDED /* The pair is two containers. */ } verdict;

FRL_INLINE frl_str stored_text(const frl_string_table *table, const char *value) {
    const uint32_t capacity = frl_capacity_of(table);
    if (capacity == 0) return *(const frl_str *)(const void *)value;
    return (frl_str){value + FRL_INLINE_TEXT, FRL_LESSER(frl_load32(value), capacity)};
}

FRL_INLINE bool same_scalars(const frl_scalar_table *table, const char *a, const char *b) {
    if (table->size > sizeof(uint64_t)) return memcmp(a, b, table->size) == 0;
    uint64_t first = frl_load_unsigned(a, table->size);
    uint64_t second = frl_load_unsigned(b, table->size);
    if (first == second) return true;
    /* Floating point has two zeros, which differ in the top bit alone. */
    return table->head.is_real && (first | second) == (uint64_t)1 << (8 * table->size - 1);
}

static bool same_json(const char *a, const char *b) {
    return frl_json_equal(*(const frl_json *)(const void *)a, *(const frl_json *)(const void *)b);
}

/* Takes the wrappers off a pair, and compares it unless it is two containers. */
FRL_INLINE verdict compare_pair(pair *p) {
    for (;;) {
        const frl_table *table = p->table = frl_layout_of(p->table);
        const frl_scalar_table *scalar = (const frl_scalar_table *)table;
        const frl_string_table *string = (const frl_string_table *)table;
        const frl_wrapper_table *wrapper = (const frl_wrapper_table *)table;
        const frl_union_table *choice = (const frl_union_table *)table;
        const char *a = p->a;
        const char *b = p->b;
        switch (table->form) {
        case FRL_FORM_BOOLEAN: return !*a == !*b;
        case FRL_FORM_SIGNED:
        case FRL_FORM_UNSIGNED:
        case FRL_FORM_CODED_NUMBER: return same_scalars(scalar, a, b);
        case FRL_FORM_CODED_STRING:
        case FRL_FORM_STRING:
            if (scalar->size > 0) return same_scalars(scalar, a, b);
            return frl_str_equal(stored_text(string, a), stored_text(string, b));
        case FRL_FORM_ENUM: {
            size_t size = ((const frl_enum_table *)table)->size;
            return frl_load_unsigned(a, size) == frl_load_unsigned(b, size);
        }
        case FRL_FORM_JSON: return same_json(a, b);
        case FRL_FORM_UNION: {
            uint64_t index = frl_load_unsigned(a, choice->size);
            if (index != frl_load_unsigned(b, choice->size) || index >= choice->count) return DIFFERENT;
            *p = (pair){choice->variants[index].table, a + choice->offset, b + choice->offset};
            continue;
        }
        case FRL_FORM_NULLABLE:
            if (a[wrapper->size] || b[wrapper->size]) return a[wrapper->size] && b[wrapper->size];
            break;
        case FRL_FORM_BOXED:
            *p = (pair){table, frl_load_pointer(a), frl_load_pointer(b)};
            if (p->a == p->b || !p->a || !p->b) return p->a == p->b;
            break;
        case FRL_FORM_UNTYPED:
            if (((const frl_json *)(const void *)a)->len || ((const frl_json *)(const void *)b)->len)
                return same_json(a, b);
            break;
        case FRL_FORM_CONSTANT:
            if (frl_is_zeroed(a, wrapper->size) || frl_is_zeroed(b, wrapper->size)) return SAME;
            break;
        default: return frl_is_streamed(table) ? memcmp(a, b, FRL_STREAMED_SIZE) == 0 : UNDECIDED;
        }
        p->table = wrapper->inner;
    }
}

/* The functions below compare the parts of two containers from `*next` on, and stop early at a pair of
 * containers, which they leave in `inner`. `*next` is then the position after it. */

/* `value_offset` is 0 unless the items are entries. `first` is the position of the first item. */
static verdict compare_items(pair lists, size_t value_offset, uint32_t first, uint32_t *next, pair *inner) {
    const frl_array_table *table = (const frl_array_table *)lists.table;
    const frl_list a = frl_items_of(table, lists.a);
    const frl_list b = frl_items_of(table, lists.b);
    if (a.count != b.count || frl_is_past_capacity(a) || frl_is_past_capacity(b)) return DIFFERENT;
    for (size_t i = *next - first; i < a.count; i++) {
        pair item = {table->item, a.items + i * table->item_size, b.items + i * table->item_size};
        if (value_offset > 0) {
            if (!(item.b = frl_entry_named(b, table->item_size, *(const frl_str *)(const void *)item.a, i)))
                return DIFFERENT;
            item.a += value_offset;
            item.b += value_offset;
        }
        verdict found = compare_pair(&item);
        if (found == SAME) continue;
        *next = (uint32_t)i + first + 1;
        *inner = item;
        return found;
    }
    return SAME;
}

static verdict compare_parts(pair whole, uint32_t *next, pair *inner) {
    if (whole.table->form == FRL_FORM_ARRAY) return compare_items(whole, 0, 0, next, inner);
    const frl_struct_table *table = (const frl_struct_table *)whole.table;
    for (uint32_t i = *next; i < table->count; i++) {
        const frl_offsets offsets = frl_offsets_of(table, i);
        if (offsets.offset == FRL_UNSTORED) continue;
        const bool is_present = frl_is_present(whole.a, offsets);
        if (is_present != frl_is_present(whole.b, offsets)) return DIFFERENT;
        if (!is_present) continue;
        pair member = {table->slots[i].table, whole.a + offsets.offset, whole.b + offsets.offset};
        verdict found = compare_pair(&member);
        if (found == SAME) continue;
        *next = i + 1;
        *inner = member;
        return found;
    }
    if (!frl_rest_of(table)) return SAME;
    const frl_struct_extras *extras = frl_extras_of(table);
    if (*next < table->count) *next = table->count;
    pair lists = {&extras->rest->head, whole.a + extras->rest_offset, whole.b + extras->rest_offset};
    return compare_items(lists, extras->value_offset, table->count, next, inner);
}

/* NOLINTNEXTLINE(misc-no-recursion): only past the default depth limit, and once for as many levels again. */
bool frl_equal(const void *a, const void *b, const frl_table *table) {
    pair top = {table, a, b};
    const verdict at_top = compare_pair(&top);
    if (at_top != UNDECIDED) return at_top == SAME;

    uint32_t next[FRL_DEFAULT_DEPTH];
    pair kept[FRL_STACK_LEVELS]; /* Those of the depths from `outermost_kept` on, in a ring. */
    size_t depth = 0;
    size_t outermost_kept = 0;
    kept[0] = top;
    next[0] = 0;
    for (;;) {
        pair inner;
        const verdict found = compare_parts(kept[depth % FRL_STACK_LEVELS], &next[depth], &inner);
        if (found == DIFFERENT) return false;
        if (found == SAME && depth-- == 0) return true;
        if (found == SAME && depth < outermost_kept) {
            kept[0] = top;
            for (size_t i = 0; i < depth; i++) {
                next[i]--;
                compare_parts(kept[i % FRL_STACK_LEVELS], &next[i], &kept[(i + 1) % FRL_STACK_LEVELS]);
            }
            outermost_kept = depth < FRL_STACK_LEVELS ? 0 : depth - FRL_STACK_LEVELS + 1;
        } else if (found == UNDECIDED && depth + 1 < FRL_DEFAULT_DEPTH) {
            kept[++depth % FRL_STACK_LEVELS] = inner;
            next[depth] = 0;
            outermost_kept += depth - outermost_kept == FRL_STACK_LEVELS;
        } else if (found == UNDECIDED && !frl_equal(inner.a, inner.b, inner.table)) {
            return false;
        }
    }
}
