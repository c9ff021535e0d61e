/* The strict scanner with no schema. */
#include "workspace.h"

static frl_context cx;

void contender_prepare(const document *documents, size_t count) {
    size_t len = longest(documents, count);
    open_context(&cx, FRL_JSON_MEMORY(len));
}

tally contender_pass(const document *documents, size_t count) {
    tally done = {0};
    for (size_t i = 0; i < count; i++)
        done.accepted += frl_json_validate(&cx, documents[i].json, documents[i].len) == FRL_OK;
    return done;
}
