/* A generated validator, from bytes to verdict. */
#include "subject.h"
#include "workspace.h"

static frl_context cx;

void contender_prepare(const document *documents, size_t count) {
    open_context(&cx, subjects[0]->memory(longest(documents, count)).validate);
}

tally contender_pass(const document *documents, size_t count) {
    tally done = {0};
    for (size_t i = 0; i < count; i++)
        done.accepted += subjects[0]->validate(&cx, documents[i].json, documents[i].len) == FRL_OK;
    return done;
}
