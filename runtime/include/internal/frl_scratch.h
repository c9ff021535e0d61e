/* Working memory for the layers above the core. It comes from the scratch end of a context, so it can be
 * freed while values that were parsed in the meantime stay. */
#ifndef FRL_SCRATCH_H
#define FRL_SCRATCH_H

#include "../frl_core.h"

/* The most bytes that frl_scratch_take can give. */
size_t frl_scratch_room(const frl_context *cx);

/* Aligned memory for `count` items, not zeroed; NULL if there is no room. */
void *frl_scratch_take(frl_context *cx, size_t count, size_t size);

/* Frees the scratch that was taken since `mark`, and leaves the arena alone. */
FRL_TINY void frl_scratch_release(frl_context *cx, frl_mark mark) {
    frl_track_room(cx, (size_t)(cx->arena - cx->low));
    cx->low = mark.low;
}

#endif
