/* Arrays and objects that are checked by a program. See note [programs]. */
#include "frl_name_tree.h"
#include "frl_program.h"

FRL_INLINE const frl_container_table *container_of(const frl_frame *frame) {
    return (const frl_container_table *)frame->table;
}

static frl_action open_with_program(frl_machine *m) {
    const frl_program_table *table = (const frl_program_table *)m->table;
    if (m->is_partial && table->rereads && !m->skips_hold) {
        m->hold = table->rereads == FRL_REREADS_TO_EXPLAIN ? FRL_HOLD_TO_EXPLAIN : FRL_HOLD_WHOLE;
        return FRL_DO_HOLD;
    }
    m->skips_hold = false;
    const frl_action action = frl_open_container(m, table->word_count);
    return action == FRL_DO_FAIL ? action : frl_run_program(m, 0, action);
}

static frl_action close_with_program(frl_machine *m) {
    const frl_action action = frl_run_program(m, container_of(m->frame)->closing, FRL_DO_LEAVE);
    if (action == FRL_DO_LEAVE) frl_pop_frame(m);
    return action;
}

static frl_action classify_name(frl_machine *m) {
    frl_frame *frame = m->frame;
    const frl_container_table *table = container_of(frame);
    const frl_lexicon names = FRL_LEXICON(table, classes, table->declared);
    const size_t found = frl_look_up(m, &names, frame->member < table->declared ? frame->member : 0);
    frame->member = (uint16_t)found;
    if (found == table->declared && frl_run_program(m, table->classify, FRL_DO_COLON) == FRL_DO_FAIL)
        return FRL_DO_FAIL;

    const frl_class *class = &table->classes[frame->member];
    if (!class->table) {
        frl_run_program(m, class->effects, FRL_DO_COLON);
        if (frame->member == table->declared) m->scan.cx->error.detail = table; /* For "did you mean". */
        return FRL_DO_FAIL;
    }
    /* The frame's last word keeps this offset, from which FRL_RETRY reads the member again. */
    if (table->program.rereads)
        frl_words_of(frame)[table->program.word_count - 1] = frl_offset_of(&m->scan, m->p);
    m->table = class->table;
    const bool is_listed = frame->out && class->offsets.offset == FRL_LISTED;
    if (found < table->declared) {
        const frl_action action =
            frl_enter_member(m, table->first_seen + found, class->offsets.offset, class->offsets.has);
        if (action == FRL_DO_FAIL || !is_listed) return action;
    }
    return frl_add_name(m, is_listed ? table->extras : NULL);
}

static frl_action begin_checked_member(frl_machine *m) {
    frl_frame *frame = m->frame;
    const frl_container_table *table = container_of(frame);
    frame->count++;
    if (!table->checks_names) return classify_name(m);
    const frl_class *names = &table->classes[table->class_count - 1];
    if (!names->table) return frl_run_program(m, names->effects, FRL_DO_COLON);
    frame->member = (uint16_t)(table->class_count - 1);
    m->table = names->table;
    m->out = NULL;
    return FRL_DO_VISIT;
}

static frl_action apply_effects(frl_machine *m) {
    const frl_container_table *table = container_of(m->frame);
    const uint32_t member = m->frame->member;
    const frl_action action = frl_run_program(m, table->classes[member].effects, FRL_DO_NEXT);
    const bool was_name = table->checks_names && member == table->class_count - 1;
    return was_name && action == FRL_DO_NEXT ? classify_name(m) : action;
}

static frl_action close_checked_object(frl_machine *m) {
    const frl_struct_extras *extras = container_of(m->frame)->extras;
    if (m->frame->out && extras) frl_keep_names(m, extras);
    return close_with_program(m);
}

const frl_logic frl_object_program = {.visit = open_with_program,
                                      .child = begin_checked_member,
                                      .resume = apply_effects,
                                      .close = close_checked_object};

static frl_action begin_checked_item(frl_machine *m) {
    frl_frame *frame = m->frame;
    const frl_container_table *table = container_of(frame);
    const uint32_t index = frame->count++;
    const uint32_t number = index >= table->max       ? table->class_count - 1
                            : index < table->declared ? index
                                                      : table->declared;
    const frl_class *class = &table->classes[number];
    frame->member = (uint16_t)number;
    m->table = class->table;
    m->out = NULL;
    if (!frame->out || class->offsets.offset == FRL_UNSTORED) return FRL_DO_VALUE;
    if (class->offsets.offset == FRL_LISTED) {
        char *list = frame->out + table->extras->rest_offset;
        return frl_place_item(m, table->extras->rest, list) ? FRL_DO_VALUE : FRL_DO_FAIL;
    }
    m->out = frame->out + class->offsets.offset;
    if (class->offsets.has) frame->out[class->offsets.has] = true;
    return FRL_DO_VALUE;
}

static frl_action close_checked_array(frl_machine *m) {
    const frl_frame *frame = m->frame;
    const frl_struct_extras *extras = container_of(frame)->extras;
    if (frame->used) frl_close_list(m, extras->rest, frame->out + extras->rest_offset);
    return close_with_program(m);
}

const frl_logic frl_array_program = {.visit = open_with_program,
                                     .child = begin_checked_item,
                                     .resume = apply_effects,
                                     .close = close_checked_array};
