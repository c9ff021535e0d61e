/* A stream's life: its start, its share of the context between pieces, and its end. */
#include "frl_pieces.h"

void frl_begin_parsing(frl_context *cx, frl_stream *in, void *out, const frl_root *root) {
    frl_stream_state *st = (void *)in;
    memset(st, 0, offsetof(frl_stream_state, text));
    frl_scan_init(&st->m.scan, cx);
    frl_aim(&st->m.scan, "", 0, 0);
    frl_machine_init(&st->m, root, out, st->frames, sizeof st->frames);
    st->m.is_partial = true;
    st->mark = frl_context_mark(cx);
    st->resets = cx->resets;
    st->out = out;
    st->size = root->size;
}

void frl_begin_validating(frl_context *cx, frl_stream *in, const frl_table *table) {
    frl_begin_parsing(cx, in, NULL, &(frl_root){table, 0, NULL});
}

void frl_use_shortcuts(frl_stream *in, const frl_shortcut *shortcuts) {
#if FRL_VECTOR_TARGET
    ((frl_stream_state *)(void *)in)->m.shortcuts = shortcuts;
#else
    (void)in, (void)shortcuts;
#endif
}

/* Closes the stream with the error in the context. */
static frl_status fail_stream(frl_stream_state *st, bool owns_memory) {
    frl_context *cx = st->m.scan.cx;
    if (!owns_memory) st->m.frame = NULL;
    frl_remember_fault(st);
    st->error = cx->error;
    st->mode = FRL_CLOSED;
    if (owns_memory) {
        frl_track_peak(&st->m.scan, 0);
        frl_context_release(cx, st->mark);
    }
    if (st->size) memset(st->out, 0, st->size);
    return st->error.status;
}

static void set_error_here(frl_stream_state *st, frl_status status, frl_cause cause) {
    frl_set_stream_error(st, st->fed, status);
    st->m.scan.cx->error.cause = cause;
}

static frl_status fail_here(frl_stream_state *st, frl_status status, frl_cause cause) {
    set_error_here(st, status, cause);
    return fail_stream(st, cause != FRL_CAUSE_STREAM_DISTURBED);
}

/* Takes the context back from other calls. False if the stream was closed, or this closes it. */
static bool resume(frl_stream_state *st) {
    frl_scan *s = &st->m.scan;
    frl_context *cx = s->cx;
    cx->error = st->error;
    if (st->mode == FRL_CLOSED) return false;
    /* After a reset, other calls may have filled the arena again, past what the stream has in it. */
    const bool is_reset = cx->resets != st->resets && s->arena != st->mark.arena;
    if (cx->low != s->top || (st->out && (is_reset || cx->arena > s->arena))) {
        fail_here(st, FRL_INTERNAL_ERROR, FRL_CAUSE_STREAM_DISTURBED);
        return false;
    }
    /* A stream that only validates takes nothing from the arena, and so has none to give back. */
    if (!st->out) st->mark.arena = cx->arena;
    s->arena = cx->arena;
    st->resets = cx->resets;
    return true;
}

frl_status frl_stream_feed(frl_stream *in, const char *bytes, size_t len) {
    frl_stream_state *st = (void *)in;
    frl_context *cx = st->m.scan.cx;
    if (!resume(st)) {
        /* The verdict stands, and so does the struct. */
        if (!cx->error.status) set_error_here(st, FRL_INVALID_JSON, FRL_CAUSE_STREAM_ENDED);
        return cx->error.status;
    }
    if (len == 0) return FRL_OK;
    if (len > FRL_LESSER(cx->max_size, FRL_MAX_SIZE) - st->fed) {
        st->fed = 0; /* Offset 0 tells the size limit from the depth limit, as for a whole text. */
        return fail_here(st, FRL_LIMIT_EXCEEDED, FRL_CAUSE_NONE);
    }
    st->fed += (uint32_t)len;
    if (!frl_read_piece(st, bytes, len)) return fail_stream(st, true);
    cx->low = st->m.scan.top;
    cx->arena = st->m.scan.arena;
    return FRL_OK;
}

frl_status frl_stream_end(frl_stream *in) {
    frl_stream_state *st = (void *)in;
    frl_context *cx = st->m.scan.cx;
    if (!resume(st)) return cx->error.status;
    if (!frl_read_leftover(st)) return fail_stream(st, true);
    frl_track_peak(&st->m.scan, 0);
    cx->error = st->error;
    cx->low = st->mark.low;
    cx->arena = st->m.scan.arena;
    st->mode = FRL_CLOSED;
    return FRL_OK;
}

frl_status frl_stream_abort(frl_stream *in, frl_status status, frl_cause cause) {
    frl_stream_state *st = (void *)in;
    return resume(st) ? fail_here(st, status, cause) : st->m.scan.cx->error.status;
}
