/* Keeps what an error's words need, before the text and the frames are gone. */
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
    size_t len = 0;
    if (!known) {
        const frl_name_node *node = frl_name_node_at(frame, frame->newest_name);
        return (frl_text){(const char *)(node + 1), node->len, false};
    }
    while (known[len]) len++;
    return (frl_text){known, len, true};
}

/* Whether the schema refuses the name that the machine has just read. */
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

/* The marks that would stand before the token that the machine expects. */
static const char *lead_of(const frl_stream_state *st) {
    const frl_frame *frame = st->m.frame;
    const unsigned action = st->m.action;
    while (frame && !frame->closer) frame = frame->outer;
    if (st->mode == FRL_AFTER_VALUE) return "[]";
    if (!frame) return "";
    if (action == FRL_DO_COLON || action == FRL_DO_NEXT) return "[[]";
    if (frame->closer == ']') return action == FRL_DO_ITEM || frame->count > 1 ? "[," : "[";
    return action == FRL_DO_FIRST ? "{" : action == FRL_DO_NAME ? "{," : "{:";
}

static void write_excerpt(frl_fault *fault, const frl_stream_state *st) {
    enum { LONGEST_WORD = sizeof "-Infinity" };
    const frl_machine *m = &st->m;
    const frl_scan *s = &m->scan;
    frl_line line = {fault->excerpt, sizeof fault->excerpt, 0};
    size_t offset = 0;
    if (blames_name(m)) {
        char name[FRL_EXCERPT_BYTES - 2];
        const size_t len = frl_copy_plain(name, sizeof name, &m->token.text);
        frl_line_text(&line, "\"");
        for (size_t i = 0; i < len && i < sizeof name; i++)
            frl_line_bytes(&line, name[i] == '"' || name[i] == '\\' ? "?" : &name[i], 1);
        frl_line_text(&line, "\"");
    } else if (s->cx->error.offset - s->origin < (size_t)(s->end - s->start)) {
        const char *at = frl_byte_at(s, (uint32_t)s->cx->error.offset);
        const bool is_in_string = st->mode == FRL_IN_STRING || (at > m->p && *m->p == '"');
        const char *from = is_in_string || at < m->p  ? at
                           : at - m->p < LONGEST_WORD ? m->p
                                                      : at - LONGEST_WORD;
        /* Only the first two bytes of a document tell UTF-16. */
        if (s->cx->error.offset >= 2) frl_line_text(&line, "  ");
        frl_line_text(&line, is_in_string ? "\"" : lead_of(st));
        offset = line.len + (size_t)(at - from);
        frl_line_bytes(&line, from,
                       (size_t)((s->end - at < LONGEST_WORD ? s->end : at + LONGEST_WORD) - from));
    } else if (st->fed > 0) {
        frl_line_text(&line, "  ");
        offset = line.len;
    }
    fault->excerpt_len = (uint8_t)line.len;
    fault->excerpt_offset = (uint8_t)offset;
}

void frl_remember_fault(frl_stream_state *st) {
    frl_fault fault; /* The token may lie in the buffer that this replaces. */
    const size_t room = sizeof fault.pointer - (sizeof "..." - 1);
    frl_line line = {fault.pointer, room, st->m.scan.cx->error.offset ? walk_frames(NULL, &st->m) : 0};
    if (line.len > 0) walk_frames(&line, &st->m);
    if (frl_line_end(&line) >= room) {
        char *end = fault.pointer;
        while (*end) end++;
        memcpy(end, "...", sizeof "...");
    }
    write_excerpt(&fault, st);
    st->text.fault = fault;
}

const char *frl_stream_pointer(const frl_stream *in) {
    const frl_stream_state *st = (const void *)in;
    return st->error.status ? st->text.fault.pointer : "";
}
