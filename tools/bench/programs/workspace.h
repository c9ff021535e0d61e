/* Memory for the contenders, taken before the timing and kept until the program ends. */
#ifndef WORKSPACE_H
#define WORKSPACE_H

#include "check.h"
#include "contender.h"
#include "frl_core.h"

static inline void *allocate(size_t size) {
    void *memory = malloc(size ? size : 1);
    CHECK(memory, "%zu bytes", size);
    return memory;
}

static inline size_t longest(const document *documents, size_t count) {
    size_t len = 0;
    for (size_t i = 0; i < count; i++)
        if (documents[i].len > len) len = documents[i].len;
    return len;
}

/* The size that always suffices for a long text can be more than the system grants. */
static inline void open_context(frl_context *cx, size_t sufficient) {
    const size_t most = (size_t)1 << 30;
    size_t size = sufficient < most ? sufficient : most;
    frl_context_init(cx, allocate(size), size);
}

#endif
