/* frl_policy_read, from bytes to a checked struct, which is then freed. The documents are of one kind. */
#include "frl_policy.h"
#include "workspace.h"

static frl_context cx;
static frl_policy_kind kind;

static bool reads(document given) {
    frl_policy value;
    frl_policy_refusal why;
    frl_context_reset(&cx);
    return frl_policy_read(&cx, &value, &why, kind, (frl_json){given.json, given.len}) == FRL_OK;
}

void contender_prepare(const document *documents, size_t count) {
    open_context(&cx, frl_policy_memory(longest(documents, count)));
    while (kind < FRL_POLICY_VERIFICATION_RULE && !reads(*documents)) kind++;
}

tally contender_pass(const document *documents, size_t count) {
    tally done = {0};
    for (size_t i = 0; i < count; i++) done.accepted += reads(documents[i]);
    return done;
}
