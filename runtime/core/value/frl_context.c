#include "internal/frl_scan.h"
#include "internal/frl_scratch.h"

void frl_context_init(frl_context *cx, void *memory, size_t size) {
    size_t padding = (size_t)(-(uintptr_t)memory % 8);
    cx->error = (frl_error){.status = FRL_OK};
    cx->max_depth = FRL_DEFAULT_DEPTH;
    cx->max_size = FRL_MAX_SIZE;
    if (memory && size > padding) {
        cx->low = (unsigned char *)memory + padding;
        cx->high = (unsigned char *)memory + size;
    } else {
        cx->low = cx->high = (unsigned char *)cx; /* Empty, but arithmetic on NULL would be undefined. */
    }
    cx->bottom = cx->low;
    cx->arena = cx->high;
    cx->least_room = SIZE_MAX;
    for (size_t i = 0; i < FRL_GAPS; i++) cx->gaps[i].start = NULL;
}

size_t frl_context_peak(const frl_context *cx) {
    const size_t room = (size_t)(cx->arena - cx->low);
    const size_t used = (size_t)(cx->high - cx->bottom) - FRL_LESSER(room, cx->least_room);
    return used ? used + FRL_ALIGNMENT_MEMORY : 0;
}

void frl_context_reset(frl_context *cx) {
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
