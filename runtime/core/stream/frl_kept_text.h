/* Keeps text from one piece to the next: in the stream if it is short, or else in scratch. A part of
 * frl_pieces.c. */
#ifndef FRL_KEPT_TEXT_H
#define FRL_KEPT_TEXT_H

#include "frl_stretch.h"

FRL_TINY bool is_in_scratch(const frl_stream_state *st) {
    return st->kept != st->text.buffer + 1;
}

FRL_TINY unsigned char *kept_base(const frl_stream_state *st) {
    return (unsigned char *)st->kept - FRL_KEPT_MARGIN;
}

static void start_keeping(frl_stream_state *st, frl_stream_mode mode, uint32_t offset) {
    st->mode = (uint8_t)mode;
    st->start = offset;
    st->kept = st->text.buffer + 1;
    st->kept_len = 0;
}

/* Returns the place for `len` more bytes, or NULL after a failure. */
static char *make_room(frl_stream_state *st, size_t len) {
    frl_scan *s = &st->m.scan;
    const size_t total = st->kept_len + len;
    if (total > FRL_KEPT_BYTES || is_in_scratch(st)) {
        unsigned char *base = is_in_scratch(st) ? kept_base(st) : s->top;
        if (FRL_ALIGNED(FRL_KEPT_MARGIN + total) > (size_t)(s->arena - base)) {
            frl_set_stream_error(st, st->start, FRL_NO_SPACE);
            return NULL;
        }
        if (!is_in_scratch(st)) st->kept = memmove(base + FRL_KEPT_MARGIN, st->kept, st->kept_len);
        s->top = base + FRL_ALIGNED(FRL_KEPT_MARGIN + total);
    }
    return st->kept + st->kept_len;
}

static bool keep_bytes(frl_stream_state *st, const char *bytes, size_t len) {
    char *to = make_room(st, len);
    if (!to) return false;
    memmove(to, bytes, len);
    st->kept_len += (uint32_t)len;
    return true;
}

static bool run_kept(frl_stream_state *st) {
    const bool is_fine = run_whole(st, st->kept, st->kept_len, st->start);
    /* If the value had a frame below the kept text, popping that frame has freed the text already. */
    if (is_fine && is_in_scratch(st) && kept_base(st) < st->m.scan.top)
        frl_release(&st->m.scan, kept_base(st));
    return is_fine;
}

#endif
