#include "internal/frl_scan.h"
#include "internal/frl_scratch.h"

void frl_context_init(frl_context *cx, void *memory, size_t size) {
    size_t padding = (size_t)(-(uintptr_t)memory % 8);
    memset(cx, 0, offsetof(frl_context, frames));
    cx->max_depth = FRL_DEFAULT_DEPTH;
    cx->max_size = FRL_MAX_SIZE;
    unsigned char *block = memory;
    if (!memory || size <= padding) {
        block = (unsigned char *)cx; /* Empty, but arithmetic on NULL would be undefined. */
        size = padding = 0;
    }
    cx->low = cx->bottom = block + padding;
    cx->high = cx->arena = block + size;
    cx->least_room = SIZE_MAX;
}

size_t frl_context_peak(const frl_context *cx) {
    const size_t room = (size_t)(cx->arena - cx->low);
    const size_t used = (size_t)(cx->high - cx->bottom) - FRL_LESSER(room, cx->least_room);
    return used ? used + FRL_ALIGNMENT_MEMORY : 0;
}

void frl_context_reset(frl_context *cx) {
    cx->resets++;
    frl_context_release(cx, (frl_mark){cx->bottom, cx->high});
}

size_t frl_scratch_room(const frl_context *cx) {
    return (size_t)(cx->arena - cx->low) & ~(size_t)7;
}

void *frl_scratch_take(frl_context *cx, size_t count, size_t size) {
    if (size > 0 && count > frl_scratch_room(cx) / size) return NULL;
    void *taken = cx->low;
    cx->low += FRL_ALIGNED(count * size);
    return taken;
}
