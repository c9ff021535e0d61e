/* See note [gaps]. */
#include "frl_arena.h"

#include <string.h>

/* Takes from the top of the memory between `low` and `*high`. */
static unsigned char *take_from(const unsigned char *low, unsigned char **high, size_t size,
                                size_t alignment) {
    size_t room = (size_t)(*high - low);
    if (size > room) return NULL;
    size += (size_t)((uintptr_t)*high - size) & (alignment - 1);
    return size > room ? NULL : (*high -= size);
}

static size_t gap_size(const frl_gap *gap) {
    return gap->start ? (size_t)(gap->end - gap->start) : 0;
}

/* Also tells where the memory that it took from ended before. */
static unsigned char *take(frl_context *cx, size_t size, size_t alignment, unsigned char **end) {
    for (frl_gap *gap = cx->gaps; gap < cx->gaps + FRL_GAPS; gap++) {
        *end = gap->end;
        if (gap->start && take_from(gap->start, &gap->end, size, alignment)) return gap->end;
    }
    *end = cx->arena;
    return take_from(cx->low, &cx->arena, size, alignment);
}

void *frl_arena_take(frl_context *cx, size_t size, size_t alignment) {
    unsigned char *end;
    return take(cx, size, alignment, &end);
}

/* Joins the block with the gaps beside it. If there are too many gaps, the smallest is forgotten. */
static void give_back(frl_context *cx, frl_gap block) {
    frl_gap *smallest = cx->gaps;
    for (frl_gap *gap = cx->gaps; gap < cx->gaps + FRL_GAPS; gap++) {
        if (gap->start && (gap->end == block.start || gap->start == block.end)) {
            if (gap->start < block.start) block.start = gap->start;
            if (gap->end > block.end) block.end = gap->end;
            gap->start = NULL;
        }
        if (gap_size(gap) < gap_size(smallest)) smallest = gap;
    }
    if (block.start == cx->arena)
        cx->arena = block.end;
    else if (gap_size(&block) > gap_size(smallest))
        *smallest = block;
}

void *frl_arena_grow(frl_context *cx, void *old, size_t old_size, size_t size) {
    unsigned char *arena = cx->arena;
    frl_track_room(cx, (size_t)(arena - cx->low));
    frl_gap gaps[FRL_GAPS];
    memcpy(gaps, cx->gaps, sizeof gaps);

    /* If other things are being allocated too, leave a gap above the block for them. It then stays next to
     * the free memory, where it can grow without a second copy. */
    bool has_company = old_size > 0 && old != arena;
    for (size_t i = 0; i < FRL_GAPS; i++) has_company |= gap_size(&gaps[i]) >= 8;
    if (old_size > 0 && (uintptr_t)old - (uintptr_t)arena < (size_t)(cx->high - arena))
        give_back(cx, (frl_gap){old, (unsigned char *)old + old_size});

    unsigned char *end;
    unsigned char *block = has_company ? take(cx, size + old_size / 8, 8, &end) : NULL;
    if (!block) block = take(cx, size, 8, &end);
    if (!block) {
        cx->arena = arena;
        memcpy(cx->gaps, gaps, sizeof gaps);
        return NULL;
    }
    give_back(cx, (frl_gap){block + size, end});
    return old_size > 0 ? memmove(block, old, old_size) : block;
}
