/* Lets a stream on a hosted system hand a container to dedicated code.
 *
 * Note [shortcuts]. Dedicated code is far faster than the machine, but cannot stop in the middle of a value.
 * Most objects lie within one piece, so the machine first lets dedicated code try. If that fails for any
 * reason, the piece's end included, nothing of the attempt remains and the machine reads the value itself. */
#ifndef FRL_SHORTCUT_H
#define FRL_SHORTCUT_H

#include "frl_frames.h"

/* A failed attempt may have read the rest of the piece, so each run of the machine allows only a few. */
enum { FRL_SPARE_ATTEMPTS = 4 };

#if FRL_VECTOR_TARGET && FRL_FOR_SPEED
static bool attempt_shortcut(frl_machine *m, const frl_shortcut *shortcut) {
    frl_scan *s = &m->scan;
    unsigned char *const top = s->top;
    unsigned char *const arena = s->arena;
    const uint32_t depth_left = s->depth_left;
    const uint32_t rounded_at = s->rounded_at;
    char buffer[FRL_LONG_TEXT];
    frl_lend_buffer(s, buffer, sizeof buffer);
    const char *after = shortcut->read(s, frl_token_start(m), m->out);
    frl_lend_buffer(s, NULL, 0);
    if (FRL_LIKELY(after)) {
        m->p = after;
        return true;
    }
    s->top = top;
    s->arena = arena;
    s->depth_left = depth_left;
    s->rounded_at = rounded_at;
    s->wide = NULL;
    s->cx->error = (frl_error){.status = FRL_OK};
    if (m->out) memset(m->out, 0, shortcut->size);
    return false;
}

/* The root is worth an attempt only if the text ends as it would. Other arrays are often long, and their
 * items have shortcuts of their own. */
FRL_INLINE bool is_worth_attempt(const frl_machine *m) {
    if (m->frame) return m->first == '{';
    const char last = m->scan.end[-1];
    return (m->first | 0x20) == '{' && ((last | 0x20) == '}' || last == '\n');
}

/* True if dedicated code has read the token's whole value. */
FRL_INLINE bool frl_take_shortcut(frl_machine *m, unsigned *spare_attempts) {
    if (!m->shortcuts || !is_worth_attempt(m) || *spare_attempts == 0) return false;
    const frl_shortcut *shortcut = m->shortcuts;
    while (shortcut->table && shortcut->table != m->table) shortcut++;
    /* During a rerun an error already stands, and only the machine can find a better one. */
    if (!shortcut->table || !shortcut->size != !m->out || m->scan.cx->error.status) return false;
    if (attempt_shortcut(m, shortcut)) return true;
    --*spare_attempts;
    return false;
}
#else
#define frl_take_shortcut(m, spare_attempts) ((void)(spare_attempts), false)
#endif

#endif
