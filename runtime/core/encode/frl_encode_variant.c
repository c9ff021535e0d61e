/* See note [checked variants]. */
#include "frl_writer.h"

#include "../value/frl_parts.h"
#include "internal/frl_machine.h"

static frl_status check_text(frl_writer *w, const frl_table *table, size_t start) {
    frl_status status = frl_machine_validate(w->cx, w->out + start, w->len - start, table);
    w->cx->error.offset += start;
    return status;
}

/* Makes the tag the first member of the object at `start`. */
static void add_tag(frl_writer *w, const char *tag, size_t start) {
    const size_t members = w->len - start - 1; /* With the closing brace. */
    frl_put_text(w, tag);
    if (members > 1) frl_put_char(w, ',');
    if (w->len > w->cap) return;
    char *first = w->out + start + 1;
    const size_t added = w->len - start - 1 - members;
    memmove(first + added, first, members);
    first[added - 1] = ',';
    memcpy(first, tag, added - (members > 1));
}

static void check_variant(frl_writer *w, const frl_level *level) {
    const frl_union_table *table = (const frl_union_table *)level->table;
    const frl_variant_check *check = table->variants[frl_load_unsigned(level->value, table->size)].check;
    const size_t start = level->next;
    const bool has_tag = !check->tag || level->value[table->offset + check->tag_flag];
    if (check->tag && has_tag && check->tag_settles) return;

    /* Text that did not fit cannot be checked. Its size is then reckoned with the tag. */
    frl_status status = w->len <= w->cap ? check_text(w, check->table, start) : FRL_SCHEMA_VALIDATION;
    if (status == FRL_SCHEMA_VALIDATION && !has_tag) {
        add_tag(w, check->tag, start);
        if (w->len <= w->cap) status = check->tag_settles ? FRL_OK : check_text(w, check->table, start);
    }
    if (status != FRL_OK && w->len <= w->cap)
        frl_writer_fail(w, status, FRL_CAUSE_NONE);
    else
        w->cx->error = (frl_error){.status = FRL_OK};
}

static void hold_variant(frl_writer *w, const frl_table *table, const char *value) {
    frl_context *cx = w->cx;
    const frl_mark mark = frl_context_mark(cx);
    const uint32_t max_depth = cx->max_depth;
    frl_json text;
    cx->max_depth = w->depth_left;
    const frl_status status = frl_draft_in_arena(cx, &text, value, table, w->encoding);
    cx->max_depth = max_depth;
    if (status == FRL_OK)
        frl_put(w, text.text, text.len);
    else
        frl_writer_fail(w, status, cx->error.cause);
    frl_track_room(cx, (size_t)(cx->arena - cx->low));
    cx->arena = mark.arena;
}

const frl_variant_routines frl_checked_variants = {check_variant, hold_variant};
