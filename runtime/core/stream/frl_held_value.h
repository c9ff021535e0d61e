/* Holds the text of a value that the machine must read twice, and replays it if the hold ends early. A part
 * of frl_pieces.c. */
#ifndef FRL_HELD_VALUE_H
#define FRL_HELD_VALUE_H

#include "frl_kept_text.h"

#include "internal/frl_skim.h"

static void begin_hold(frl_stream_state *st, uint32_t offset) {
    const frl_machine *m = &st->m;
    start_keeping(st, FRL_IN_HELD_VALUE, offset);
    st->skimmer = (frl_skimmer){0};
    st->limit = 0;
    /* Text held only to improve an error must not cause FRL_NO_SPACE, so it gets just a share of memory. */
    if (m->hold == FRL_HOLD_TO_EXPLAIN)
        st->limit = (uint32_t)FRL_LESSER(frl_room(&m->scan) / (st->has_given_up ? 16 : 2), FRL_MAX_SIZE);
}

/* Frees replayed text at the end of its value. Until then, frames lie above it in scratch. */
static frl_action free_replayed(frl_machine *m) {
    frl_pop_frame(m);
    frl_release(&m->scan, (unsigned char *)m->out);
    return FRL_DO_LEAVE;
}

/* The cursor moves too, since a failure reads the text around it and the last piece may be gone. */
static void aim_at_held(frl_stream_state *st) {
    frl_aim(&st->m.scan, st->kept, st->kept_len, st->start);
    st->m.p = st->kept;
    st->m.at = st->start;
}

/* Stops holding: what has been held is read first, and the rest of the value as it comes. */
static bool begin_replay(frl_stream_state *st, stretch *replay) {
    static const frl_logic logic = {.resume = free_replayed};
    static const frl_logic_table table = {.head = {.form = FRL_FORM_LOGIC}, .logic = &logic};
    frl_machine *m = &st->m;
    st->mode = FRL_AT_TOKENS;
    if (st->kept_len == 0) return true;
    *replay = (stretch){st->kept, st->kept + st->kept_len, st->start + st->kept_len, NULL};
    aim_at_held(st);
    frl_frame *frame = frl_push_frame(m, 1);
    if (!frame) return false;
    frame->table = &table.head;
    frame->out = (char *)kept_base(st);
    return true;
}

/* Whether enough is held for the table's `visit` to go on, as when a union's tag has arrived. It tries again
 * only when the text has doubled, which keeps the cost linear however small the pieces are. */
static bool is_ready(frl_stream_state *st) {
    frl_machine *m = &st->m;
    if (st->kept_len < st->limit) return false;
    st->limit = st->kept_len < FRL_MAX_SIZE / 2 ? 2 * st->kept_len : FRL_MAX_SIZE;
    aim_at_held(st);
    return ((const frl_logic_table *)m->table)->logic->visit(m) != FRL_DO_HOLD;
}

static bool read_held(frl_stream_state *st, stretch *text, stretch *replay) {
    frl_machine *m = &st->m;
    const char *from = text->p;
    size_t len = (size_t)(text->end - from);
    /* A new hold takes all the text at hand, so one replay is used up before the next one starts. */
    if (m->hold == FRL_HOLD_UNTIL_READY && st->kept_len > 0) len = FRL_LESSER(len, st->limit - st->kept_len);
    const char *after = frl_skim(&st->skimmer, from, from + len);
    if (after) len = (size_t)(after - from);
    if (after && st->kept_len == 0) {
        text->p = after;
        return run_whole(st, from, len, st->start);
    }
    if (m->hold == FRL_HOLD_TO_EXPLAIN && st->kept_len + len + 2U * FRL_KEPT_MARGIN > st->limit) {
        st->has_given_up = m->skips_hold = true;
        return begin_replay(st, replay);
    }
    text->p += len;
    /* The buffer must stay free for the tokens of a replay. */
    if (m->hold != FRL_HOLD_WHOLE && !is_in_scratch(st)) st->kept = (char *)m->scan.top + FRL_KEPT_MARGIN;
    if (!keep_bytes(st, from, len)) return false;
    if (after) return run_kept(st);
    return m->hold != FRL_HOLD_UNTIL_READY || !is_ready(st) || begin_replay(st, replay);
}

#endif
