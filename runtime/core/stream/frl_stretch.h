/* Runs the machine on one stretch of a stream's text. A part of frl_pieces.c. */
#ifndef FRL_STRETCH_H
#define FRL_STRETCH_H

#include "frl_pieces.h"

#include "internal/frl_token.h"

/* Text in memory, and how much of it has been read. */
typedef struct stretch {
    const char *p, *end;
    uint32_t end_offset;  /* The offset of `end` in the document. */
    const char *safe_end; /* Past here a number or a literal might go on in the next piece. */
} stretch;

FRL_TINY uint32_t offset_in(const stretch *text) {
    return text->end_offset - (uint32_t)(text->end - text->p);
}

/* Whether the scanner has failed only because its text has ended. That is then no error. */
static bool wants_more(frl_scan *s) {
    frl_error *error = &s->cx->error;
    if (error->status != FRL_INVALID_JSON || error->offset != frl_offset_of(s, s->end)) return false;
    error->status = FRL_OK;
    return true;
}

static bool check_blank(frl_stream_state *st) {
    frl_scan *s = &st->m.scan;
    st->mode = FRL_AFTER_VALUE;
    st->m.p = frl_seek_token(s, st->m.p);
    if (st->m.p) return frl_fail(s, st->m.p, FRL_INVALID_JSON);
    return wants_more(s);
}

/* Runs the machine from its cursor, on text that ends between tokens or at the document's end. */
static bool run_to_end(frl_stream_state *st) {
    st->mode = FRL_AT_TOKENS;
    return frl_machine_run(&st->m) == FRL_DO_FINISH ? check_blank(st) : wants_more(&st->m.scan);
}

static bool run_whole(frl_stream_state *st, const char *text, size_t len, uint32_t offset) {
    frl_aim(&st->m.scan, text, len, offset);
    st->m.p = text;
    st->m.is_partial = false;
    const bool is_fine = run_to_end(st);
    if (is_fine) st->m.is_partial = true;
    return is_fine;
}

#endif
