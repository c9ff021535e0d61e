/* A job works in the caller's memory, or else in a chain of heap blocks. Either way it allocates downwards,
 * so that the free part is one range, in which a context can parse. What is borrowed lies below that range.
 */
#include "internal/layers/frl_job.h"

#include "internal/frl_scratch.h"

#if __STDC_HOSTED__ && (defined(__unix__) || defined(__APPLE__))
#include <stdlib.h>
#define HEAP_ALLOCATE(size) malloc(size)
#define HEAP_FREE(memory) free(memory)
#else
#define HEAP_ALLOCATE(size) ((void)(size), NULL)
#define HEAP_FREE(memory) ((void)(memory))
#endif

enum {
    ALIGNMENT = _Alignof(max_align_t),
    SMALLEST_BLOCK = 32 << 10,
    USUAL_CONTEXT = 4096,
    USUAL_CONTEXT_PER_BYTE = 2,
    CONTEXT_GROWTH = 4,
    /* More than any schema needs. Past it, FRL_NO_SPACE has another cause than the context's size. */
    MOST_CONTEXT_PER_BYTE = 4096
};

struct frl_block {
    struct frl_block *older;
    size_t size;
    max_align_t bytes[];
};

static size_t aligned(size_t size) {
    return size <= SIZE_MAX - ALIGNMENT ? (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : SIZE_MAX;
}

/* Gives the start of the free range. */
static unsigned char *free_range(const frl_job *job, size_t *size) {
    if (!job->memory) {
        *size = job->blocks ? job->blocks->size - job->used : 0;
        return job->blocks ? (unsigned char *)job->blocks->bytes : NULL;
    }
    size_t padding = FRL_LESSER((size_t)(-(uintptr_t)job->memory % ALIGNMENT), job->memory_size);
    *size = (job->memory_size - padding) / ALIGNMENT * ALIGNMENT - job->used - job->borrowed;
    return (unsigned char *)job->memory + padding + job->borrowed;
}

static size_t free_size(const frl_job *job) {
    size_t size;
    free_range(job, &size);
    return size;
}

size_t frli_room(const frl_job *job) {
    return job->memory ? free_size(job) : SIZE_MAX;
}

static bool make_room(frl_job *job, size_t size) {
    if ((job->memory || job->blocks) && size <= free_size(job)) return true;
    if (job->memory || size > SIZE_MAX / 2) return false;
    size = size > SMALLEST_BLOCK ? aligned(size) : SMALLEST_BLOCK;
    struct frl_block *block = HEAP_ALLOCATE(sizeof *block + size);
    if (!block) return false;
    block->older = job->blocks;
    block->size = size;
    job->blocks = block;
    job->used = 0;
    return true;
}

void *frli_allocate(frl_job *job, size_t size) {
    if (!make_room(job, aligned(size))) return NULL;
    job->used += aligned(size);
    size_t left;
    unsigned char *start = free_range(job, &left);
    return start + left;
}

char *frli_copy(frl_job *job, frl_str text) {
    char *copy = frli_allocate(job, text.len + 1);
    if (!copy) return NULL;
    if (text.len > 0) memcpy(copy, text.text, text.len);
    copy[text.len] = '\0';
    return copy;
}

void frli_release(frl_job *job, frli_mark mark) {
    while (job->blocks != mark.block) {
        struct frl_block *block = job->blocks;
        job->blocks = block->older;
        HEAP_FREE(block);
    }
    job->used = mark.used;
}

void *frli_borrow(frl_job *job, size_t size) {
    if (!job->memory) return HEAP_ALLOCATE(size);
    size_t room;
    void *borrowed = free_range(job, &room);
    if (aligned(size) > room) return NULL;
    job->borrowed += aligned(size);
    return borrowed;
}

void frli_give_back(frl_job *job, void *borrowed) {
    size_t room;
    if (job->memory)
        job->borrowed -= (size_t)(free_range(job, &room) - (unsigned char *)borrowed);
    else
        HEAP_FREE(borrowed);
}

void *frli_allocate_handle(frl_job *job, size_t size) {
    if (!job->memory) return HEAP_ALLOCATE(size);
    void *handle = frli_allocate(job, size);
    if (handle) job->reserved = job->used;
    return handle;
}

void frli_free_handle(void *handle) {
    HEAP_FREE(handle);
}

void frl_job_clear(frl_job *job) {
    frli_release(job, (frli_mark){NULL, job->reserved});
    job->why = (frl_refusal){0};
    job->verdict = (frl_verdict){0};
    job->failed_storage = NULL;
}

static bool give_up(frli_attempt *attempt) {
    attempt->status = frli_no_memory(attempt->job);
    return false;
}

bool frli_try(frli_attempt *attempt) {
    frl_job *job = attempt->job;
    size_t least = USUAL_CONTEXT + USUAL_CONTEXT_PER_BYTE * FRL_LESSER(attempt->len, SIZE_MAX / 4);
    if (attempt->context_size > 0) {
        if (attempt->status != FRL_NO_SPACE) {
            job->used += free_size(job) - frl_scratch_room(&attempt->cx) / ALIGNMENT * ALIGNMENT;
            return false;
        }
        if (attempt->is_encoding && attempt->len > attempt->cap) {
            attempt->cap = attempt->len;
            attempt->text = frli_allocate(job, attempt->cap);
            if (!attempt->text) return give_up(attempt);
        } else if (job->memory || attempt->context_size > SIZE_MAX / CONTEXT_GROWTH ||
                   attempt->context_size / MOST_CONTEXT_PER_BYTE > least) {
            return give_up(attempt);
        } else {
            least = CONTEXT_GROWTH * attempt->context_size;
        }
    }
    if (!make_room(job, job->memory ? 1 : least)) return give_up(attempt);
    void *start = free_range(job, &attempt->context_size);
    frl_context_init(&attempt->cx, start, attempt->context_size);
    return true;
}
