#include "workspace.h"

#include "report.h"

#include <stdlib.h>
#include <sys/mman.h>

void *cli_or_exit(void *allocated) {
    if (!allocated) exit(cli_refuse(FRL_INTERNAL_ERROR, "out of memory"));
    return allocated;
}

frl_context *cli_context(size_t size) {
    enum { LARGE = 16 << 20 };
    static frl_context context;
    static void *memory;
    static size_t mapped;
    if (size > mapped) {
        if (memory) munmap(memory, mapped);
        memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        mapped = size;
        cli_or_exit(memory == MAP_FAILED ? NULL : memory);
        /* On a large document, faults for small pages would take longer than the work. It is only a hint. */
        if (size >= LARGE) madvise(memory, size, MADV_HUGEPAGE);
    }
    frl_context_init(&context, memory, mapped);
    return &context;
}
