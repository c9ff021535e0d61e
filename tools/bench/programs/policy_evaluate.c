/* frl_expression_holds on one tree. The host has one record for every predicate, and finds it at once. */
#include "frl_policy_evaluate.h"
#include "workspace.h"

static frl_policy tree;

static frl_status next_record(void *user, frl_knowledge_record *out, size_t *cursor,
                              frl_policy_defs_layer layer, const frl_knowledge_predicate *predicate) {
    static const frl_evidence_value value = {FRL_EVIDENCE_VALUE_IS_TEXT, .as.text.value = {"nginx/1.27", 10}};
    (void)user, (void)layer, (void)predicate;
    if ((*cursor)++ == 0) out->value = &value;
    return FRL_OK;
}

void contender_prepare(const document *documents, size_t count) {
    frl_context cx;
    open_context(&cx, frl_policy_memory(longest(documents, count)));
    frl_json text = {documents->json, documents->len};
    CHECK(frl_policy_read(&cx, &tree, NULL, FRL_POLICY_EXPRESSION, text) == FRL_OK, "no expression");
}

tally contender_pass(const document *documents, size_t count) {
    static const frl_knowledge knowledge = {.next_record = next_record};
    (void)documents, (void)count;
    bool holds;
    return (tally){.accepted = frl_expression_holds(&holds, &tree.as.expression, &knowledge) == FRL_OK};
}
