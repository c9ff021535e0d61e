/* Walks a struct by its tables, and writes its containers. */
#include "frl_writer.h"

#include "../value/frl_parts.h"
#include "internal/frl_logic.h"

/* A value and the table of its layout. Without a table, there is nothing more to write of it. */
typedef struct part {
    const frl_table *table;
    const char *value;
} part;

static bool refuse_struct(frl_writer *w, frl_cause cause) {
    return frl_writer_fail(w, FRL_SCHEMA_VALIDATION, cause);
}

static bool push(frl_writer *w, frl_level *on_stack, part opened, uint32_t next) {
    frl_level *level = w->level_count < FRL_STACK_LEVELS
                           ? &on_stack[w->level_count]
                           : frl_take_aligned(w->cx->low, &w->cx->arena, sizeof *level);
    if (!level) return frl_writer_fail(w, FRL_NO_SPACE, FRL_CAUSE_MEMORY);
    *level = (frl_level){opened.table, opened.value, w->level, next};
    frl_track_room(w->cx, (size_t)(w->cx->arena - w->cx->low));
    w->level = level;
    w->level_count++;
    return true;
}

static void pop(frl_writer *w) {
    /* A fetched item is freed, with all that its callback allocated. */
    if (w->level->table->form == FRL_FORM_FETCHED)
        frl_context_release(w->cx, (frl_mark){w->cx->low, (unsigned char *)w->level->value});
    if (--w->level_count >= FRL_STACK_LEVELS) w->cx->arena = (unsigned char *)(w->level + 1);
    w->level = w->level->outer;
}

FRL_NOINLINE static bool is_sound(const frl_array_table *table, const char *list) {
    return !frl_is_past_capacity(frl_items_of(table, list));
}

/* The depth limit also ends a value that leads back to itself. */
static void open_container(frl_writer *w, frl_level *on_stack, part container) {
    if (w->depth_left == 0) {
        frl_writer_fail(w, FRL_LIMIT_EXCEEDED, FRL_CAUSE_TOO_DEEP);
    } else if (container.table->form == FRL_FORM_ARRAY &&
               !is_sound((const frl_array_table *)container.table, container.value)) {
        refuse_struct(w, FRL_CAUSE_PAST_CAPACITY); /* Before the bracket, so that the error names the list. */
    } else if (push(w, on_stack, container, 0)) {
        frl_put_char(w, container.table->form == FRL_FORM_OBJECT ? '{' : '[');
        w->depth_left--;
        w->needs_comma = false;
    }
}

static part enter_union(frl_writer *w, frl_level *on_stack, part whole) {
    const frl_union_table *table = (const frl_union_table *)whole.table;
    uint64_t index = frl_load_unsigned(whole.value, table->size);
    if (index >= table->count) {
        refuse_struct(w, FRL_CAUSE_STRAY_ENUM);
    } else if (table->variants[index].check && w->flush) {
        w->encoding->variants->hold(w, whole.table, whole.value);
    } else if (!table->variants[index].check || push(w, on_stack, whole, (uint32_t)w->len)) {
        return (part){table->variants[index].table, whole.value + table->offset};
    }
    return (part){NULL, NULL};
}

/* For a few bytes, where the C library's memcmp would be linked for this alone. */
FRL_INLINE bool are_same_bytes(const char *a, const char *b, size_t size) {
    while (size > 0 && a[size - 1] == b[size - 1]) size--;
    return size == 0;
}

/* A constant is right in a zeroed struct. Only an integer or a bool can be a tag and yet hold another value,
 * with which the text would pass as another variant. */
static part enter_constant(frl_writer *w, const frl_constant_table *table, const char *value) {
    const size_t size = table->wrapper.size;
    if (frl_is_zeroed(value, size))
        frl_put_text(w, table->text);
    else if (table->integer && !are_same_bytes(value, table->integer, size))
        refuse_struct(w, FRL_CAUSE_WRONG_CONSTANT);
    else
        return (part){table->wrapper.inner, value};
    return (part){NULL, NULL};
}

static part enter_fetched(frl_writer *w, frl_level *on_stack, part holder) {
    const frl_fetched_table *table = (const frl_fetched_table *)holder.table;
    const size_t index = table->item ? w->level->next - 1 : 0;
    if (!push(w, on_stack, holder, 0)) return (part){NULL, NULL};
    w->level->value = (const char *)w->cx->arena;
    return (part){table->item, w->encoding->fetch(w, table, holder.value, index)};
}

/* Takes one wrapper off a value and gives what is inside, or writes a scalar, or opens a container. */
static part enter(frl_writer *w, frl_level *on_stack, part outer) {
    outer.table = frl_layout_of(outer.table);
    const frl_wrapper_table *wrapper = (const frl_wrapper_table *)outer.table;
    switch (outer.table->form) {
    case FRL_FORM_NULLABLE:
        if (!outer.value[wrapper->size]) return (part){wrapper->inner, outer.value};
        frl_put_text(w, "null");
        break;
    case FRL_FORM_BOXED:
        if (frl_load_pointer(outer.value)) return (part){wrapper->inner, frl_load_pointer(outer.value)};
        refuse_struct(w, FRL_CAUSE_NULL_POINTER);
        break;
    case FRL_FORM_UNTYPED:
        if (((const frl_json *)(const void *)outer.value)->len == 0)
            return (part){wrapper->inner, outer.value};
        w->encoding->json(w, outer.value, NULL);
        break;
    case FRL_FORM_CONSTANT: return enter_constant(w, (const frl_constant_table *)wrapper, outer.value);
    case FRL_FORM_UNION: return enter_union(w, on_stack, outer);
    case FRL_FORM_FETCHED: return enter_fetched(w, on_stack, outer);
    case FRL_FORM_OBJECT:
    case FRL_FORM_TUPLE:
    case FRL_FORM_ARRAY: open_container(w, on_stack, outer); break;
    default: frl_put_scalar(w, outer.table, outer.value);
    }
    return (part){NULL, NULL};
}

static void separate(frl_writer *w) {
    if (w->needs_comma) frl_put_char(w, ',');
    w->needs_comma = true;
}

static part next_item(frl_writer *w, const frl_array_table *table, const char *value, size_t index) {
    frl_list list = frl_items_of(table, value);
    if (index == 0 && !is_sound(table, value)) {
        refuse_struct(w, FRL_CAUSE_PAST_CAPACITY);
    } else if (index < list.count) {
        separate(w);
        return (part){table->item, list.items + index * table->item_size};
    }
    return (part){NULL, NULL};
}

static part next_in_struct(frl_writer *w, frl_level *level) {
    const frl_struct_table *table = (const frl_struct_table *)level->table;
    const bool is_object = table->head.form == FRL_FORM_OBJECT;
    const uint32_t first = level->next;
    part found = {NULL, NULL};
    while (!found.table && level->next < table->count) {
        const frl_slot *slot = &table->slots[level->next];
        frl_offsets offsets = frl_offsets_of(table, level->next++);
        if (offsets.offset == FRL_UNSTORED || !frl_is_present(level->value, offsets)) continue;
        separate(w);
        if (is_object) {
            frl_put_char(w, '"');
            frl_put_text(w, slot->name);
            frl_put_text(w, "\":");
        }
        found = (part){slot->table, level->value + offsets.offset};
    }
    if (!found.table && frl_rest_of(table)) {
        const frl_struct_extras *extras = frl_extras_of(table);
        found = next_item(w, extras->rest, level->value + extras->rest_offset, level->next++ - table->count);
        if (found.table && is_object) {
            if (frl_put_string(w, *(const frl_str *)(const void *)found.value)) frl_put_char(w, ':');
            found.value += extras->value_offset;
        }
    }
    /* After a gap, a tuple's items would be written in the wrong positions. */
    if (found.table && !is_object && level->next > first + 1) refuse_struct(w, FRL_CAUSE_TUPLE_GAP);
    return found;
}

/* Writes what comes before the innermost container's next value, and gives that value; or else closes it. */
static part advance(frl_writer *w) {
    frl_level *level = w->level;
    const unsigned form = level->table->form;
    if (form == FRL_FORM_UNION) {
        w->encoding->variants->check(w, level);
    } else if (form != FRL_FORM_FETCHED) {
        part next = form == FRL_FORM_ARRAY
                        ? next_item(w, (const frl_array_table *)level->table, level->value, level->next++)
                        : next_in_struct(w, level);
        if (next.table || w->status != FRL_OK) return next;
        frl_put_char(w, form == FRL_FORM_OBJECT ? '}' : ']');
        w->depth_left++;
        w->needs_comma = true;
    }
    pop(w);
    return (part){NULL, NULL};
}

bool frl_put_value(frl_writer *w, const frl_table *table, const char *value) {
    frl_level on_stack[FRL_STACK_LEVELS];
    unsigned char *arena = w->cx->arena;
    /* A root may lie in a profile, and in the logic that confirms rounding, which has no layout of its own.
     */
    if (table->form == FRL_FORM_PROFILE) table = ((const frl_profile_table *)table)->inner;
    if (!frl_layout_of(table)) table = ((const frl_raw_table *)table)->inner;
    for (part next = {table, value}; w->status == FRL_OK && (next.table || w->level);)
        next = next.table ? enter(w, on_stack, next) : advance(w);
    while (w->level) pop(w);
    w->cx->arena = arena;
    return w->status == FRL_OK;
}
