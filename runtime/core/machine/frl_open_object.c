/* Plain objects that take undeclared members, and values of which the schema says nothing. */
#include "frl_name_tree.h"

FRL_INLINE const frl_struct_extras *extras_of(const frl_frame *frame) {
    return frl_extras_of((const frl_struct_table *)frame->table);
}

FRL_INLINE bool stores_members(const frl_frame *frame) {
    return frame->out && extras_of(frame)->rest_offset >= 0;
}

static frl_action add_member(frl_machine *m) {
    const frl_struct_extras *extras = extras_of(m->frame);
    m->table = extras->rest->item;
    return frl_add_name(m, stores_members(m->frame) ? extras : NULL);
}

static frl_action keep_members(frl_machine *m) {
    if (stores_members(m->frame)) frl_keep_names(m, extras_of(m->frame));
    return FRL_DO_LEAVE;
}

const frl_logic frl_open_object = {.child = add_member, .close = keep_members};

static const frl_array_table any_array = {
    .head = {.form = FRL_FORM_ARRAY}, .item = &frl_anything.head, .max = FRL_MAX_SIZE};

static const frl_struct_extras any_members = {
    .rest = &any_array, .rest_offset = FRL_UNSTORED, .logic = &frl_open_object};

static const frl_extended_table any_object = {
    {.head = {.form = FRL_FORM_OBJECT, .tests_text = true}, .is_extended = 1}, &any_members};

static frl_action visit_any(frl_machine *m) {
    if ((m->first | 0x20) != '{') return FRL_DO_LEAVE;
    m->table = m->first == '{' ? &any_object.base.head : &any_array.head;
    m->out = NULL;
    return frl_open_container(m, 1);
}

static const frl_logic any_value = {.visit = visit_any};

const frl_logic_table frl_anything = {.head = {.form = FRL_FORM_LOGIC}, .logic = &any_value};
