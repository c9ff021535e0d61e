/* Loads two rules, asks which of them apply, and refuses an update that has lost a condition. */
#include "frl_policy_evaluate.h"
#include "frl_policy_load.h"

#include <stdio.h>

#define RULE(...)                                                                                            \
    {                                                                                                        \
        .kind = FRL_POLICY_ADAPTATION_RULE, .json = { #__VA_ARGS__, sizeof #__VA_ARGS__ - 1 }                \
    }

/* clang-format off */
static const frl_policy_source rules[] = {
    RULE({"id": "back-off", "selector": {"statuses": ["blocked"], "stages": ["active"]}, "priority": 10,
          "condition": {"op": "claim", "layer": "evidence", "predicate": {"namespace": "http", "name": "status"},
                        "value": {"type": "unsigned", "value": 429}},
          "condition_policy_guard": true,
          "directive": {"directive": "throttle", "delay_ms": 2000, "retry_current_action": true},
          "rationale": "The server asks for fewer requests.", "max_applications": 3}),
    RULE({"id": "give-up", "selector": {"statuses": ["blocked"], "stages": ["active"]}, "priority": 20,
          "condition": {"op": "claim", "layer": "evidence", "predicate": {"namespace": "http", "name": "status"},
                        "value": {"type": "unsigned", "value": 403}},
          "condition_policy_guard": true, "directive": {"directive": "halt"},
          "rationale": "The server forbids it.", "max_applications": 1}),
};

/* Without its guard, this would halt on every blocked outcome. */
static const frl_policy_source damaged =
    RULE({"id": "give-up", "selector": {"statuses": ["blocked"], "stages": ["active"]}, "priority": 20,
          "condition": null, "condition_policy_guard": true, "directive": {"directive": "halt"},
          "rationale": "The server forbids it.", "max_applications": 1});
/* clang-format on */

static const frl_policy_limits limits = {
    .bytes = 4096,
    .tree_depth = 8,
    .tree_nodes = 64,
    .string_bytes = 256,
    .list_items = 16,
    .actions = 32,
    .dependency_depth = 4,
};

/* This host knows one thing: the status of the last reply. */
static frl_status next_record(void *user, frl_knowledge_record *out, size_t *cursor,
                              frl_policy_defs_layer layer, const frl_knowledge_predicate *predicate) {
    const frl_knowledge_predicate status = {frl_str_of("http"), frl_str_of("status")};
    if ((*cursor)++ == 0 && layer == FRL_POLICY_DEFS_LAYER_EVIDENCE &&
        frl_predicate_equal(predicate, &status))
        out->value = user;
    return FRL_OK;
}

static void answer(const frl_policy_set *set, uint64_t http_status) {
    frl_evidence_value reply = {FRL_EVIDENCE_VALUE_IS_UNSIGNED, .as.unsigned_.value = http_status};
    const frl_knowledge knowledge = {.user = &reply, .next_record = next_record};
    const frl_policy_outcome outcome = {FRL_POLICY_DEFS_OUTCOME_STATUS_BLOCKED, FRL_POLICY_DEFS_STAGE_ACTIVE};
    for (size_t i = 0; i < set->adaptation.count; i++) {
        const frl_adaptation_rule *rule = &set->adaptation.items[i];
        bool applies;
        frl_status status = frl_adaptation_rule_applies(&applies, rule, &knowledge, outcome, 0);
        const char *verdict = applies ? "applies" : "does not apply";
        printf("%s: %s\n", rule->id.text, status == FRL_OK ? verdict : frl_status_name(status));
    }
}

static bool install(frl_context *cx, frl_policy_set *set, const frl_policy_source *sources, size_t count) {
    frl_policy_refusal why;
    if (frl_policy_load(cx, set, &why, &limits, sources, count) == FRL_OK) return true;
    char line[256];
    frl_policy_explain(line, sizeof line, &why);
    printf("refused source %zu: %s\n", why.source, line);
    return false;
}

int main(void) {
    static char memory[16 << 10];
    frl_context cx;
    frl_context_init(&cx, memory, sizeof memory);
    frl_policy_set set;
    if (!install(&cx, &set, rules, sizeof rules / sizeof *rules)) return 1;
    answer(&set, 429);

    const frl_policy_source update[] = {rules[0], damaged};
    if (install(&cx, &set, update, sizeof update / sizeof *update)) return 1;
    answer(&set, 403); /* The first set still stands. */
    return 0;
}
