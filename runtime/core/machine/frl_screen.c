/* Stores a member that is declared only under a condition. See note [screening]. */
#include "frl_frames.h"

FRL_INLINE unsigned type_bit(unsigned first) {
    switch (first) {
    case '{': return FRL_TYPE_OBJECT;
    case '[': return FRL_TYPE_ARRAY;
    case '"': return FRL_TYPE_STRING;
    case 't': return FRL_TYPE_TRUE;
    case 'f': return FRL_TYPE_FALSE;
    case 'n': return FRL_TYPE_NULL;
    default: return FRL_TYPE_NUMBER;
    }
}

/* Undoes the entry among the undeclared members that was started for this name, before its value was known
 * to fit the field. The name is the arena's latest allocation. */
static void withdraw_entry(frl_machine *m) {
    const frl_struct_extras *extras = ((const frl_container_table *)m->frame->table)->extras;
    frl_str *name = (frl_str *)(void *)(m->out - extras->value_offset);
    frl_track_room(m->scan.cx, frl_room(&m->scan));
    m->scan.arena += name->len + 1;
    name->text = NULL;
}

static void choose_place(frl_machine *m, const frl_screen_table *table, bool fits) {
    m->table = fits ? table->fitting : table->other;
    if (!fits) return;
    if (m->out) withdraw_entry(m);
    m->out = m->frame->out + table->offsets.offset;
    if (table->offsets.has) m->frame->out[table->offsets.has] = true;
}

static frl_action begin_screen(frl_machine *m) {
    const frl_screen_table *table = (const frl_screen_table *)m->table;
    const unsigned type = m->frame->out ? type_bit(m->first) : 0;
    if (!(type & table->tested_types)) {
        choose_place(m, table, type & table->fitting_types);
        return FRL_DO_VISIT;
    }
    const bool is_scalar = !(type & (FRL_TYPE_OBJECT | FRL_TYPE_ARRAY));
    if (m->is_partial && !is_scalar) return FRL_DO_HOLD;
    if (!frl_push_frame(m, 1)) return FRL_DO_FAIL;
    m->frame->count = is_scalar;
    m->table = table->test;
    m->out = NULL;
    return FRL_DO_VISIT;
}

static frl_action store_screened(frl_machine *m) {
    const bool is_scalar = m->frame->count;
    frl_pop_frame(m);
    choose_place(m, (const frl_screen_table *)m->table, !frl_bit(frl_words_of(m->frame), 1));
    /* A scalar is not scanned again: the machine still has its token, and a stream may have lost its text. */
    if (is_scalar) return FRL_DO_VISIT;
    m->p = frl_byte_at(&m->scan, m->at);
    return FRL_DO_VALUE;
}

const frl_logic frl_screen = {.visit = begin_screen, .resume = store_screened};
