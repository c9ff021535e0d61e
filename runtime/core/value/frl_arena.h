/* The arena, for values that are built by hand.
 *
 * Note [gaps]. The arena grows downwards and is freed only as a whole, but a list that grows must not leave a
 * trail of old copies. So a block that is given back returns to the free memory if it lies next to it.
 * Otherwise the context remembers it as a gap, which later strings and lists fill first. */
#ifndef FRL_ARENA_H
#define FRL_ARENA_H

#include "frl_core.h"

/* `size` bytes at a multiple of `alignment`, which is 1 or 8; NULL if there is no room. */
void *frl_arena_take(frl_context *cx, size_t size, size_t alignment);

/* Replaces a block by an aligned one of `size` bytes that starts with the same `old_size` bytes. The old one
 * is freed if it lies in the arena. Gives NULL and changes nothing if there is no room. */
void *frl_arena_grow(frl_context *cx, void *old, size_t old_size, size_t size);

#endif
