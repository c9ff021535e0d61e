/* The context that every call works in, and the types that all schemas share. */
#ifndef FRL_CORE_H
#define FRL_CORE_H

#include "frl_config.h"
#include "frl_error.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FRL_DEFAULT_DEPTH 128
#define FRL_MAX_SIZE 0x7fffffff /* Offsets are kept in 32 bits. */

/* Free memory inside the arena; none if `start` is NULL. See note [gaps]. */
#define FRL_GAPS 3
typedef struct frl_gap {
    unsigned char *start, *end;
} frl_gap;
/* Each array or object that is open takes a frame. The context holds the first few itself. */
#define FRL_FRAME_MEMORY (4U * sizeof(void *) + 24U)
#define FRL_CONTEXT_FRAMES 8

struct frl_delivery;

/* Serves one thread. */
typedef struct frl_context {
    frl_error error;    /* Set by each call. */
    uint32_t max_depth; /* Arrays and objects that may be open at once. To raise it, see FRL_LEVEL_MEMORY. */
    uint32_t max_size;  /* Bytes of input, at most FRL_MAX_SIZE. */
    /* Private. Scratch grows up from `low` during a call; parsed values grow down from `high` to `arena`. */
    unsigned char *low, *arena, *high;
    frl_gap gaps[FRL_GAPS];
    unsigned char *bottom; /* Where `low` starts. */
    size_t least_room;     /* The fewest bytes that have been free. */
    struct {               /* What an entry point hands to the runtime. See note [relays]. */
        const void *table, *routines;
        size_t size;
    } root;
    size_t resets;        /* Tells an open stream that its memory is gone. */
    const void *handlers; /* The user's struct of handlers, if any. `deliver` calls the right one. */
    bool (*deliver)(const void *handlers, struct frl_delivery *delivery);
    void *frames[FRL_CONTEXT_FRAMES * FRL_FRAME_MEMORY / sizeof(void *)];
} frl_context;

/* `memory` may have any alignment, and is NULL if `size` is 0. It must outlive the values parsed into it. */
void frl_context_init(frl_context *cx, void *memory, size_t size);

/* Frees all that parsed values hold. */
void frl_context_reset(frl_context *cx);

/* A block of this size would have served every call since frl_context_init, at any alignment. */
size_t frl_context_peak(const frl_context *cx);

/* Private. Memory in use only grows until some is freed, so the peak is measured just before that. */
FRL_TINY void frl_track_room(frl_context *cx, size_t room) {
    if (room < cx->least_room) cx->least_room = room;
}

/* How much of a context's memory is taken at one moment. Its members are private. */
typedef struct frl_mark {
    unsigned char *low, *arena;
} frl_mark;

FRL_TINY frl_mark frl_context_mark(const frl_context *cx) {
    frl_mark mark = {cx->low, cx->arena};
    return mark;
}

/* Frees what was parsed, copied or built since `mark`, and keeps older values. Later marks become invalid. */
FRL_TINY void frl_context_release(frl_context *cx, frl_mark mark) {
    frl_track_room(cx, (size_t)(cx->arena - cx->low));
    cx->low = mark.low;
    cx->arena = mark.arena;
    for (size_t i = 0; i < FRL_GAPS; i++) cx->gaps[i].start = NULL;
}

/* UTF-8 text, which may hold U+0000. */
typedef struct frl_str {
    const char *text;
    size_t len;
} frl_str;

/* The memory macros assume FRL_DEFAULT_DEPTH. Each further level of max_depth needs this much more. */
#define FRL_LEVEL_MEMORY (5U * sizeof(void *) + (FRL_VECTOR_TARGET ? 24U : 20U))

/* The memory macros work in 64 bits, and give SIZE_MAX where a size_t would wrap. */
#define FRL_LESSER(a, b) ((a) < (b) ? (a) : (b))
#define FRL_MEMORY(bytes) ((size_t)FRL_LESSER((uint64_t)(bytes), (uint64_t)SIZE_MAX))
#define FRL_MEMORY_SUM(a, b) FRL_MEMORY((uint64_t)(a) + (uint64_t)(b))
#define FRL_LENGTH(len) FRL_LESSER((uint64_t)(len), (uint64_t)FRL_MAX_SIZE)

/* Parts of those macros. Each open object takes at least four bytes of text, and each member five. */
#define FRL_ALIGNMENT_MEMORY 16U
#define FRL_OPEN_VALUES(len) FRL_LESSER((uint64_t)(len), (uint64_t)FRL_DEFAULT_DEPTH)
#define FRL_NAMES_MEMORY(len) (2 * FRL_LENGTH(len) + 16U)
#define FRL_SKIP_MEMORY(len) (FRL_OPEN_VALUES((len) / 4 + 1) * FRL_LEVEL_MEMORY)
#define FRL_SORT_MEMORY(len) (8 * FRL_LENGTH(len) + 160U)

/* Memory that always suffices to check `len` bytes with frl_json_validate. */
#define FRL_JSON_MEMORY(len) FRL_MEMORY(FRL_ALIGNMENT_MEMORY + FRL_NAMES_MEMORY(len) + FRL_SKIP_MEMORY(len))

/* Checks that `json` is strict JSON, with no schema. */
FRL_NODISCARD frl_status frl_json_validate(frl_context *cx, const char *json, size_t len);

#ifdef __cplusplus
}
#endif

#endif
