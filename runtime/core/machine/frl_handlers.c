/* Passes streamed items, and pieces of streamed strings, to the user's handlers. See note [handlers]. */
#include "internal/frl_handlers.h"

#include "frl_frames.h"
#include "internal/frl_token.h"

static bool stop_parse(frl_machine *m, frl_status status, frl_cause cause) {
    m->scan.cx->error = (frl_error){.status = status, .cause = cause, .offset = m->at};
    return false;
}

FRL_INLINE bool is_handed_item(const frl_frame *frame) {
    return !frame->closer && ((const frl_logic_table *)frame->table)->logic == &frl_hand_item;
}

/* A handler may allocate from the context, so the context first learns what memory the machine has taken. */
static bool call_handler(frl_machine *m, frl_delivery delivery) {
    frl_scan *s = &m->scan;
    frl_context *cx = s->cx;
    const frl_mark outside = frl_context_mark(cx);
    frl_context_release(cx, (frl_mark){s->top, s->arena});
    const bool is_delivered = cx->deliver && cx->deliver(cx->handlers, &delivery);
    const bool is_intact = cx->low == s->top && cx->arena <= s->arena;
    /* Freeing an open item would also free what the handler has allocated after it, so those items stay. */
    for (frl_frame *frame = m->frame; frame && is_intact && cx->arena < s->arena; frame = frame->outer)
        if (is_handed_item(frame)) frame->used = 0;
    if (is_intact) s->arena = cx->arena;
    frl_context_release(cx, outside);
    cx->error = (frl_error){.status = FRL_OK};
    if (!is_delivered) return stop_parse(m, FRL_INTERNAL_ERROR, FRL_CAUSE_NO_HANDLER);
    if (!is_intact) return stop_parse(m, FRL_INTERNAL_ERROR, FRL_CAUSE_HANDLER_RESET);
    return delivery.status == FRL_OK || stop_parse(m, delivery.status, FRL_CAUSE_CALLBACK);
}

/* The item is allocated before all that it points to, so one step frees them all. `used` is its own size. */
static frl_action begin_handed_item(frl_machine *m) {
    const frl_handed_table *table = (const frl_handed_table *)m->table;
    if (m->out) {
        const unsigned char *before = m->scan.arena;
        const uint32_t index = m->frame->used - 1;
        m->out = frl_take(&m->scan, frl_token_start(m), table->size);
        if (!m->out || !frl_push_frame(m, 1)) return FRL_DO_FAIL;
        m->frame->used = (uint32_t)(before - m->scan.arena);
        m->frame->count = index;
    }
    m->table = table->inner;
    return FRL_DO_VISIT;
}

static frl_action hand_item(frl_machine *m) {
    const frl_frame *frame = m->frame;
    const frl_handed_table *table = (const frl_handed_table *)frame->table;
    m->at = frame->start;
    if (!call_handler(m, (frl_delivery){table->recipient, frame->count, frame->out, table->size, FRL_OK}))
        return FRL_DO_FAIL;
    if (frame->used) m->scan.arena = (unsigned char *)frame->out + frame->used;
    frl_pop_frame(m);
    return FRL_DO_LEAVE;
}

const frl_logic frl_hand_item = {.visit = begin_handed_item, .resume = hand_item};

static bool hand_piece(frl_machine *m, const frl_table *string, const frl_text *piece) {
    const frl_handed_table *table = (const frl_handed_table *)string;
    size_t *handed = (size_t *)(void *)m->out;
    char plain[64];
    for (const char *p = piece->at, *end = p + piece->len; p < end;) {
        frl_delivery delivery = {table->recipient, *handed, piece->escaped ? plain : p, 0, FRL_OK};
        if (!piece->escaped) {
            delivery.len = piece->len;
            p = end;
        }
        while (p < end && delivery.len + 4 <= sizeof plain)
            delivery.len += frl_put_utf8(plain + delivery.len, frl_decode(&p));
        /* A handler never gets more bytes than the schema allows. The longer string is refused at its end. */
        if ((*handed += delivery.len) <= table->size && !call_handler(m, delivery)) return false;
    }
    return true;
}

static frl_action hand_string(frl_machine *m) {
    const frl_table *table = m->table;
    const bool is_left = m->out && m->first == '"' && *(const size_t *)(void *)m->out == 0;
    if (is_left && !hand_piece(m, table, &m->token.text)) return FRL_DO_FAIL;
    m->table = ((const frl_handed_table *)table)->inner;
    m->out = NULL;
    return FRL_DO_VISIT;
}

const frl_logic frl_hand_string = {.visit = hand_string, .piece = hand_piece};
