/* See note [probing]. */
#include "internal/frl_parse.h"

frl_probe frl_probe_begin(frl_scan *s) {
    frl_probe probe = {s->top, s->arena};
    s->arena -= frl_room(s) % 8;
    return probe;
}

frl_memo *frl_add_memo(frl_scan *s, const char *at, uint32_t type) {
    if (frl_room(s) < sizeof(frl_memo) + 8) { /* The rest keeps scratch aligned after the move. */
        frl_fail(s, at, FRL_NO_SPACE);
        return NULL;
    }
    s->arena -= sizeof(frl_memo);
    frl_track_peak(s, 8);
    frl_memo *memo = (frl_memo *)(void *)s->arena;
    *memo = (frl_memo){(uint32_t)(at - s->start), type, 0};
    return memo;
}

void frl_probe_end(frl_scan *s, frl_probe probe) {
    size_t count = (size_t)(probe.arena - s->arena) / sizeof(frl_memo);
    s->memo = (frl_memo *)memmove(s->top, s->arena, count * sizeof(frl_memo)) + count - 1;
    s->top += FRL_ALIGNED(count * sizeof(frl_memo));
    s->arena = probe.arena;
}
