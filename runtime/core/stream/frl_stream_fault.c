/* Saves what a failed stream's error message needs, before the text and the frames are gone. */
#include "frl_stream_state.h"

#include "../error/frl_locate.h"
#include "../machine/frl_name_tree.h"
#include "internal/frl_token.h"

/* The name of the member that a frame is in. */
static frl_text member_name(const frl_frame *frame) {
    const char *known = NULL;
    if (frame->table->form == FRL_FORM_LOGIC) {
        known = ((const frl_container_table *)frame->table)->classes[frame->member].name;
    } else {
        const frl_struct_table *object = (const frl_struct_table *)frame->table;
        if (frame->member < object->count) known = object->slots[frame->member].name;
    }
    if (!known) {
        const frl_name_node *node = frl_name_node_at(frame, frame->newest_name);
        return (frl_text){(const char *)(node + 1), node->len, false};
    }
    const char *end = known;
    while (*end) frl_decode(&end);
    return (frl_text){known, (size_t)(end - known), true};
}

/* Whether the schema has refused the member name that the machine has just read. */
static bool blames_name(const frl_machine *m) {
    const frl_error *error = &m->scan.cx->error;
    return (m->action == FRL_DO_NAME || m->action == FRL_DO_MEMBER) && error->offset == m->at &&
           error->status == FRL_SCHEMA_VALIDATION;
}

/* Returns the pointer's length. With a line, also writes it backwards, so that it ends at `line->len`. */
static size_t walk_frames(const frl_line *line, const frl_machine *m) {
    size_t total = 0;
    const bool is_before_value = m->action <= FRL_DO_COLON && m->scan.cx->error.status != FRL_DUPLICATE_KEY;
    for (const frl_frame *frame = m->frame; frame; frame = frame->outer) {
        frl_pointer_step step = {.index = frame->count - (frame->count > 0)};
        if (!frame->closer) continue;
        if (frame == m->frame && blames_name(m))
            step.name = m->token.text;
        else if (frame == m->frame && frame->closer == '}' && is_before_value)
            continue;
        else if (frame->closer == '}')
            step.name = member_name(frame);
        else if (frame == m->frame && m->action == FRL_DO_ITEM)
            step.index = frame->count;
        total += frl_pointer_step_before(line, total, &step);
    }
    return total;
}

static void keep_excerpt(frl_fault *fault, const frl_stream_state *st) {
    enum { LONGEST_LITERAL = sizeof "-Infinity" };
    const frl_machine *m = &st->m;
    const frl_scan *s = &m->scan;
    frl_text text = m->token.text;
    fault->excerpt_form = FRL_EXCERPT_NAME;
    if (!blames_name(m)) {
        fault->excerpt_form = FRL_EXCERPT_NONE;
        if (s->cx->error.offset - s->origin >= (size_t)(s->end - s->start)) return;
        const char *at = frl_byte_at(s, (uint32_t)s->cx->error.offset);
        const bool is_in_string = st->mode == FRL_IN_STRING || (at > m->p && *m->p == '"');
        const size_t before = is_in_string || at < m->p ? 0 : (size_t)FRL_LESSER(at - m->p, LONGEST_LITERAL);
        text = (frl_text){at - before, before + (size_t)FRL_LESSER(s->end - at, LONGEST_LITERAL), false};
        fault->excerpt_offset = (uint8_t)before;
        fault->excerpt_form = is_in_string                  ? FRL_EXCERPT_STRING
                              : st->mode == FRL_AFTER_VALUE ? FRL_EXCERPT_TRAILER
                                                            : FRL_EXCERPT_TOKEN;
    }
    const size_t len = frl_copy_plain(fault->excerpt, sizeof fault->excerpt, &text);
    fault->excerpt_len = (uint8_t)FRL_LESSER(len, sizeof fault->excerpt);
}

void frl_remember_fault(frl_stream_state *st) {
    frl_fault fault; /* The token may lie in the buffer that this replaces. */
    const size_t room = sizeof fault.pointer - (sizeof "..." - 1);
    frl_line line = {fault.pointer, room, st->m.scan.cx->error.offset ? walk_frames(NULL, &st->m) : 0};
    memset(&fault, 0, sizeof fault);
    if (line.len > 0) walk_frames(&line, &st->m);
    if (frl_line_end(&line) >= room) {
        /* The line has ended before a character that it would have cut in two. */
        char *end = fault.pointer + room - sizeof "\xf0\x9f\x98\x80";
        for (end++; (unsigned char)*end >= ' ';) end++;
        memset(end, '.', sizeof "..." - 1);
        end[sizeof "..." - 1] = '\0';
    }
    const frl_frame *frame = st->m.frame;
    while (frame && !frame->closer) frame = frame->outer;
    if (frame) {
        fault.closer = frame->closer;
        fault.has_items = frame->count > 1;
    }
    keep_excerpt(&fault, st);
    /* An assignment would link the C library's memcpy for this alone. */
    frl_copy_plain((char *)&st->text, sizeof fault, &(frl_text){(const char *)&fault, sizeof fault, false});
}

const char *frl_stream_pointer(const frl_stream *in) {
    const frl_stream_state *st = (const void *)in;
    return st->error.status ? st->text.fault.pointer : "";
}
