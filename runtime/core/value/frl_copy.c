/* N_copy. It copies the struct's own bytes, then gives each pointer in the copy its own block, in turn. */
#include "frl_arena.h"
#include "frl_parts.h"
#include "internal/frl_encode.h"
#include "internal/frl_scratch.h"

typedef struct copy_level {
    const frl_table *table; /* Of a struct or a list. */
    char *value;            /* Of a list: its items. */
    struct copy_level *outer;
    size_t next, count;
    bool is_absent;
} copy_level;

typedef struct copier {
    frl_context *cx;
    copy_level *level;
    uint32_t depth;
    bool is_rehearsal; /* Memory is taken, but nothing is written. The walk is then over the original. */
    copy_level on_stack[FRL_STACK_LEVELS];
} copier;

static bool stop_copying(const copier *c, frl_status status, frl_cause cause) {
    c->cx->error = (frl_error){.status = status, .cause = cause};
    return false;
}

static bool descend(copier *c, const frl_table *table, char *value, size_t count, bool is_absent) {
    if (c->depth >= c->cx->max_depth && !is_absent)
        return stop_copying(c, FRL_LIMIT_EXCEEDED, FRL_CAUSE_TOO_DEEP);
    copy_level *level =
        c->depth < FRL_STACK_LEVELS ? &c->on_stack[c->depth] : frl_scratch_take(c->cx, 1, sizeof *level);
    if (!level) return stop_copying(c, FRL_NO_SPACE, FRL_CAUSE_MEMORY);
    *level = (copy_level){table, value, c->level, 0, count, is_absent};
    c->level = level;
    c->depth++;
    return true;
}

static void clear(const copier *c, char *value, size_t size) {
    if (!c->is_rehearsal) memset(value, 0, size);
}

/* Gives the pointer at `holder` its own copy of `size` bytes, and returns the block to walk on in. Text gets
 * a NUL after it. */
FRL_INLINE char *duplicate(const copier *c, char *holder, size_t size, bool is_text) {
    char *original = (char *)frl_load_pointer(holder);
    char *block = frl_arena_take(c->cx, size + is_text, is_text ? 1 : 8);
    if (!block) stop_copying(c, FRL_NO_SPACE, FRL_CAUSE_MEMORY);
    if (!block || c->is_rehearsal) return block ? original : NULL;
    memcpy(holder, &block, sizeof block);
    if (is_text) block[size] = '\0';
    return memcpy(block, original, size);
}

static bool copy_text(const copier *c, char *value, bool is_absent) {
    const frl_str *string = (const frl_str *)(void *)value;
    if (is_absent) clear(c, value, sizeof *string);
    if (is_absent || (!string->text && string->len == 0)) return true;
    if (!string->text) return stop_copying(c, FRL_SCHEMA_VALIDATION, FRL_CAUSE_NULL_POINTER);
    if (string->len > FRL_MAX_SIZE) return stop_copying(c, FRL_LIMIT_EXCEEDED, FRL_CAUSE_NONE);
    return duplicate(c, value, string->len, true);
}

FRL_INLINE bool holds_no_pointer(const frl_table *table) {
    const frl_string_table *string = (const frl_string_table *)table;
    if (table->form == FRL_FORM_STRING) return string->capacity > 0;
    if (table->form == FRL_FORM_CODED_STRING) return string->scalar.size > 0 || frl_capacity_of(string) > 0;
    return table->form <= FRL_FORM_CODED_NUMBER || table->form == FRL_FORM_ENUM || frl_is_streamed(table);
}

/* `holder` is the struct whose further members or items the list holds, if any. */
static bool copy_list(copier *c, const frl_array_table *table, char *value, bool is_absent,
                      const frl_table *holder) {
    frl_list list = frl_items_of(table, value);
    if (is_absent || list.count == 0) {
        clear(c, value, table->capacity ? sizeof list.count : sizeof list);
        return true;
    }
    if (frl_is_past_capacity(list) || list.count > SIZE_MAX / table->item_size)
        return stop_copying(c, FRL_SCHEMA_VALIDATION, FRL_CAUSE_PAST_CAPACITY);
    if (table->capacity == 0) {
        if (!(list.items = duplicate(c, value, list.count * table->item_size, false))) return false;
        if (!c->is_rehearsal) memcpy(value + offsetof(frl_list, capacity), &list.count, sizeof list.count);
    }
    size_t value_offset = 0;
    if (holder && holder->form == FRL_FORM_OBJECT) {
        value_offset = frl_extras_of((const frl_struct_table *)holder)->value_offset;
        for (size_t i = 0; i < list.count; i++)
            if (!copy_text(c, list.items + i * table->item_size, false)) return false;
    }
    if (holds_no_pointer(table->item)) return true;
    return descend(c, &table->head, list.items + value_offset, list.count, false);
}

/* What is absent or null keeps no pointer, since a setter could bring it back after the original is gone. */
static bool copy_part(copier *c, const frl_table *table, char *value, bool is_absent) {
    while (!holds_no_pointer(table = frl_layout_of(table))) {
        const frl_wrapper_table *wrapper = (const frl_wrapper_table *)table;
        const frl_union_table *choice = (const frl_union_table *)table;
        switch (table->form) {
        case FRL_FORM_OBJECT:
        case FRL_FORM_TUPLE:
            return descend(c, table, value, ((const frl_struct_table *)table)->count, is_absent);
        case FRL_FORM_ARRAY: return copy_list(c, (const frl_array_table *)table, value, is_absent, NULL);
        case FRL_FORM_UNION: {
            uint64_t index = frl_load_unsigned(value, choice->size);
            if (index >= choice->count)
                return is_absent || stop_copying(c, FRL_SCHEMA_VALIDATION, FRL_CAUSE_STRAY_ENUM);
            table = choice->variants[index].table;
            value += choice->offset;
            continue;
        }
        case FRL_FORM_BOXED:
            if (is_absent) clear(c, value, sizeof(void *));
            if (is_absent || !frl_load_pointer(value)) return true;
            if (!(value = duplicate(c, value, wrapper->size, false))) return false;
            break;
        case FRL_FORM_NULLABLE: is_absent |= value[wrapper->size] != 0; break;
        case FRL_FORM_UNTYPED:
            if (!copy_text(c, value, is_absent)) return false;
            is_absent |= ((const frl_json *)(void *)value)->len > 0;
            break;
        case FRL_FORM_CONSTANT: break;
        default: return copy_text(c, value, is_absent);
        }
        table = wrapper->inner;
    }
    return true;
}

static bool copy_next(copier *c) {
    copy_level *level = c->level;
    const frl_struct_table *table = (const frl_struct_table *)level->table;
    if (table->head.form == FRL_FORM_ARRAY) {
        const frl_array_table *list = (const frl_array_table *)table;
        if (level->next < level->count)
            return copy_part(c, list->item, level->value + level->next++ * list->item_size, false);
    }
    while (level->next < level->count) {
        const frl_table *part = table->slots[level->next].table;
        frl_offsets offsets = frl_offsets_of(table, level->next++);
        if (offsets.offset != FRL_UNSTORED && !holds_no_pointer(part))
            return copy_part(c, part, level->value + offsets.offset,
                             level->is_absent || !frl_is_present(level->value, offsets));
    }

    /* The list of a struct's further members takes over its level, since it is no deeper. */
    const copy_level closed = *level;
    if (--c->depth >= FRL_STACK_LEVELS) frl_scratch_release(c->cx, (frl_mark){(unsigned char *)level, NULL});
    c->level = closed.outer;
    if (table->head.form == FRL_FORM_ARRAY || !frl_rest_of(table)) return true;
    return copy_list(c, frl_extras_of(table)->rest, closed.value + frl_extras_of(table)->rest_offset,
                     closed.is_absent, closed.table);
}

static bool copy_pointers(frl_context *cx, const frl_table *table, char *value, bool is_rehearsal) {
    copier c;
    c.cx = cx;
    c.level = NULL;
    c.depth = 0;
    c.is_rehearsal = is_rehearsal;
    cx->error = (frl_error){.status = FRL_OK};
    bool goes_on = copy_part(&c, table, value, false);
    while (goes_on && c.level) goes_on = copy_next(&c);
    return goes_on;
}

frl_status frl_copy(frl_context *cx, void *out, const void *in, const frl_table *table, size_t size) {
    /* A failure must leave `out` alone, so the copy is made in scratch. */
    const frl_mark mark = frl_context_mark(cx);
    frl_context_release(cx, mark); /* This forgets the gaps, whose filling could not be undone. */
    char *copy = frl_scratch_take(cx, 1, size);
    if (copy && copy_pointers(cx, table, memcpy(copy, in, size), false)) {
        memcpy(out, copy, size);
        frl_scratch_release(cx, mark);
        return FRL_OK;
    }

    /* There may be room without that scratch. If a rehearsal succeeds, the copy cannot fail. */
    frl_context_release(cx, mark);
    const bool fits = copy_pointers(cx, table, (char *)in, true);
    frl_context_release(cx, mark);
    if (fits) copy_pointers(cx, table, memmove(out, in, size), false);
    return cx->error.status;
}
