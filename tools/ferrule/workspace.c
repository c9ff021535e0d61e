#include "workspace.h"

#include "internal/layers/frl_size.h"
#include "report.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { USUAL_SIZE = 1 << 20, USUAL_SIZE_PER_BYTE = 8, HUGE_PAGES_FROM = 16 << 20 };

static frl_context context;
static void *memory;
static size_t mapped;

void *cli_or_exit(void *allocated) {
    if (!allocated) exit(cli_refuse(FRL_INTERNAL_ERROR, "out of memory"));
    return allocated;
}

/* Maps `size` bytes in place of the old ones, or nearly as many as the process may have. */
static void map_up_to(size_t size) {
    if (memory) munmap(memory, mapped);
    for (mapped = size;; mapped -= mapped / 4) {
        memory =
            mmap(NULL, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (memory != MAP_FAILED) break;
        if (mapped <= USUAL_SIZE) cli_or_exit(NULL);
    }
    /* On a large document, faults for small pages would take longer than the work. It is only a hint. */
    if (mapped >= HUGE_PAGES_FROM) madvise(memory, mapped, MADV_HUGEPAGE);
}

frl_context *cli_context(size_t size) {
    if (size > mapped) map_up_to(size);
    frl_context_init(&context, memory, mapped);
    return &context;
}

frl_context *cli_usual_context(size_t len) {
    /* Rounded up, so that ever longer lines are not each given a new mapping. */
    return cli_context(frl_size_product((size_t)USUAL_SIZE * USUAL_SIZE_PER_BYTE, len / USUAL_SIZE + 1));
}

bool cli_context_grow(size_t most) {
    size_t before = mapped;
    frl_error error = context.error;
    if (before >= most || (error.cause != FRL_CAUSE_NONE && error.cause != FRL_CAUSE_MEMORY)) return false;
    cli_context(FRL_LESSER(frl_size_product(2, before), most));
    if (mapped <= before) context.error = error;
    return mapped > before;
}
