/* From a record's bytes to its verdict and its record digest. */
#include "hosted_records.h"
#include "workspace.h"

static frl_context cx;

void contender_prepare(const document *documents, size_t count) {
    open_context(&cx, frl_record_memory(&frl_kinds, longest(documents, count)));
}

tally contender_pass(const document *documents, size_t count) {
    tally done = {0};
    for (size_t i = 0; i < count; i++) {
        frl_json json = {documents[i].json, documents[i].len};
        frl_verdict verdict;
        frl_digest digest;
        done.accepted += frl_record_validate(&cx, &verdict, &hosted, NULL, NULL, json) == FRL_OK &&
                         frl_digest_record(&cx, &digest, hosted.ports, hosted.algorithm,
                                           verdict.kind->profile, json) == FRL_OK;
    }
    return done;
}
