/* Reads a string that goes on in the next piece. A part of frl_pieces.c. */
#ifndef FRL_SPLIT_STRING_H
#define FRL_SPLIT_STRING_H

#include "frl_kept_text.h"

#include "internal/frl_handlers.h"

FRL_INLINE const frl_table *unwrapped(const frl_table *table) {
    while (table->form >= FRL_FORM_NULLABLE && table->form <= FRL_FORM_CONSTANT)
        table = ((const frl_wrapper_table *)table)->inner;
    return table;
}

/* The table of the string that is about to be read, if its pieces go to a handler. */
static const frl_handed_table *handed_string(const frl_machine *m) {
    if (m->action == FRL_DO_NAME || !m->table) return NULL;
    const frl_handed_table *table = (const frl_handed_table *)unwrapped(m->table);
    return table->base.head.form == FRL_FORM_LOGIC && table->base.logic->piece ? table : NULL;
}

FRL_INLINE uint32_t bytes_that_matter(const frl_machine *m, const frl_handed_table *handed) {
    if (m->action == FRL_DO_NAME) return m->frame->table->tests_text ? FRL_MAX_SIZE : 0;
    const frl_table *table = handed ? handed->inner : m->table;
    if (!table || !(table->tests_text || (table->stores_text && m->out))) return 0;
    const frl_string_table *string = (const frl_string_table *)unwrapped(table);
    if (string->scalar.head.form != FRL_FORM_STRING && string->scalar.head.form != FRL_FORM_CODED_STRING)
        return FRL_MAX_SIZE;
    const uint32_t longest = string->max < FRL_MAX_SIZE / 4 ? 4 * string->max : FRL_MAX_SIZE;
    return !table->tests_text && string->capacity && string->capacity < longest ? string->capacity : longest;
}

static void begin_string(frl_stream_state *st, uint32_t offset) {
    const frl_handed_table *handed = handed_string(&st->m);
    st->handed = st->m.out ? handed : NULL;
    st->m.at = offset;
    /* One character past the bound is kept, which shows that the string is too long. */
    const uint32_t limit = bytes_that_matter(&st->m, handed) + 4;
    start_keeping(st, FRL_IN_STRING, offset);
    st->limit = limit > FRL_KEPT_BYTES ? limit : FRL_KEPT_BYTES;
    st->partial_len = 0;
}

/* Takes whole characters that the scanner has accepted. Keeps them up to `limit`, and counts the rest. */
static bool keep_characters(frl_stream_state *st, const char *at, const char *end, bool escaped) {
    const frl_handed_table *handed = st->handed;
    if (handed &&
        !handed->base.logic->piece(&st->m, &handed->base.head, &(frl_text){at, (size_t)(end - at), escaped}))
        return false;
    if (FRL_FOR_SPEED && !escaped && !st->m.dropped && (size_t)(end - at) <= st->limit - st->kept_len)
        return keep_bytes(st, at, (size_t)(end - at));
    while (at < end && !(FRL_FOR_SPEED && st->m.dropped)) {
        char bytes[4];
        const size_t len = frl_put_utf8(bytes, frl_decode(&at));
        if (st->m.dropped || len > st->limit - st->kept_len)
            st->m.dropped++;
        else if (!keep_bytes(st, bytes, len))
            return false;
    }
    if (FRL_FOR_SPEED) st->m.dropped += (uint32_t)frl_count_code_points(at, (size_t)(end - at));
    return true;
}

static bool deliver_string(frl_stream_state *st) {
    frl_machine *m = &st->m;
    frl_scan *s = &m->scan;
    const bool is_name = m->action == FRL_DO_NAME;
    /* Text that is only moved to the arena may be overwritten on the way, and so needs its room just once. */
    if (!is_name && is_in_scratch(st) && m->table->form == FRL_FORM_STRING && !m->table->tests_text)
        frl_release(s, kept_base(st));
    frl_aim(s, st->kept - 1, st->kept_len + 1, st->start);
    m->p = s->end;
    m->first = '"';
    m->token.text = (frl_text){st->kept, st->kept_len, false};
    m->is_verbatim = false;
    m->action = is_name ? FRL_DO_MEMBER : FRL_DO_VISIT;
    if (!run_to_end(st)) {
        if (!is_name) m->action = FRL_DO_VALUE;
        return false;
    }
    m->dropped = 0;
    if (is_in_scratch(st)) frl_release(s, is_name ? m->frame->base + m->frame->used : kept_base(st));
    return true;
}

static bool read_string(frl_stream_state *st, stretch *text) {
    frl_scan *s = &st->m.scan;
    const char *at = text->p;
    size_t len = (size_t)(text->end - at);
    if (st->partial_len > 0) { /* A character that was cut in two is completed a byte at a time. */
        st->partial[st->partial_len] = *at;
        at = st->partial;
        len = st->partial_len + 1U;
    }
    frl_aim(s, at, len, offset_in(text) - st->partial_len);
    st->m.p = at;
    s->cut = 0;
    const char *quote = frl_string_end(s, at);
    if (!quote && !wants_more(s)) return false;
    const char *whole_end = quote ? quote : s->end - s->cut;
    if (!keep_characters(st, at, whole_end, s->escaped)) return false;
    text->p += (quote ? quote + 1 : s->end) - at - st->partial_len;
    if (quote) return deliver_string(st);
    st->partial_len = (uint8_t)(s->end - whole_end);
    memmove(st->partial, whole_end, st->partial_len);
    return true;
}

#endif
