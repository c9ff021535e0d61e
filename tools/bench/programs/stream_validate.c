/* A stream that validates. */
#include "stream.h"

static frl_context cx;

void contender_prepare(const document *documents, size_t count) {
    open_context(&cx, subjects[0]->memory(longest(documents, count)).validate);
}

tally contender_pass(const document *documents, size_t count) {
    tally done = {0};
    for (size_t i = 0; i < count; i++) done.accepted += accepts_stream(&cx, NULL, documents[i]);
    return done;
}
