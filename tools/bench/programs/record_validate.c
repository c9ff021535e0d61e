/* From a record's bytes to its verdict. */
#include "hosted_records.h"
#include "workspace.h"

static frl_context cx;

void contender_prepare(const document *documents, size_t count) {
    open_context(&cx, frl_record_memory(&frl_kinds, longest(documents, count)));
}

tally contender_pass(const document *documents, size_t count) {
    tally done = {0};
    for (size_t i = 0; i < count; i++) {
        frl_verdict verdict;
        frl_json json = {documents[i].json, documents[i].len};
        done.accepted += frl_record_validate(&cx, &verdict, &hosted, NULL, NULL, json) == FRL_OK;
    }
    return done;
}
