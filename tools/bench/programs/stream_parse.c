/* A stream that fills a struct, which is then freed. */
#include "stream.h"

static frl_context cx;
static void *value;

void contender_prepare(const document *documents, size_t count) {
    open_context(&cx, subjects[0]->memory(longest(documents, count)).parse);
    value = allocate(subjects[0]->size);
}

tally contender_pass(const document *documents, size_t count) {
    tally done = {0};
    for (size_t i = 0; i < count; i++) {
        done.accepted += accepts_stream(&cx, value, documents[i]);
        frl_context_reset(&cx);
    }
    return done;
}
