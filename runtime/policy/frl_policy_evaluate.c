/* Walks an expression without recursion, and decides whether a rule applies. */
#include "frl_policy_evaluate.h"

#include "frl_policy_leaf.h"

typedef struct evaluation {
    const frl_knowledge *knowledge;
    const frl_str *case_id; /* If not NULL, only the records of this case are visible. */
    frl_trace_step step;    /* The current node, its depth and its result. */
    const frl_expression *ancestors[FRL_POLICY_MAX_DEPTH];
    /* For each ancestor: whether an operand has been false, under `all`, or true, under `any` and `not`. */
    bool is_decided[FRL_POLICY_MAX_DEPTH];
} evaluation;

static void trace(const frl_knowledge *knowledge, const frl_trace_step *step) {
    if (FRL_UNLIKELY(knowledge->trace)) knowledge->trace(knowledge->user, step);
}

/* Keeps the reason of the record that came closest to passing. The reasons are listed in that order. */
static void keep_closest_miss(frl_trace_step *step, const frl_evidence_value *value, bool is_visible) {
    frl_trace_reason reason = FRL_TRACE_OTHER_CASE;
    if (is_visible)
        reason =
            frli_leaf_takes_type(step->node, value->variant) ? FRL_TRACE_WRONG_VALUE : FRL_TRACE_WRONG_TYPE;
    if (reason <= step->reason) return;
    step->reason = reason;
    step->found_type = value->variant;
}

static frl_status search_records(evaluation *e, frli_leaf leaf) {
    const frl_knowledge *knowledge = e->knowledge;
    e->step.reason = FRL_TRACE_NO_RECORD;
    for (size_t cursor = 0;;) {
        frl_knowledge_record record = {0};
        FRL_REQUIRE(knowledge->next_record(knowledge->user, &record, &cursor, leaf.layer, leaf.predicate));
        if (!record.value) return FRL_OK;
        bool is_visible =
            !e->case_id || (record.correlation_id.text && frl_str_equal(record.correlation_id, *e->case_id));
        if (is_visible && frli_leaf_passes(e->step.node, record.value)) break;
        if (FRL_UNLIKELY(knowledge->trace)) keep_closest_miss(&e->step, record.value, is_visible);
    }
    e->step.holds = true;
    e->step.reason = FRL_TRACE_RECORD_PASSES;
    return FRL_OK;
}

/* Goes down from the current node to its first leaf, and evaluates that. */
static frl_status descend(evaluation *e, size_t max_depth) {
    frl_trace_step *step = &e->step;
    step->holds = false;
    for (;;) {
        frli_leaf leaf = frli_leaf_of(step->node);
        if (leaf.predicate) return search_records(e, leaf);
        if (step->node->variant == FRL_EXPRESSION_IS_ONTOLOGY_RELATION) break;
        frl_policy_defs_expressions operands = frli_operands_of(step->node);
        /* A zeroed node must not pass for an empty `all`. */
        if (operands.count == 0) return FRL_SCHEMA_VALIDATION;
        if (step->depth + 1 == max_depth) return FRL_LIMIT_EXCEEDED;
        e->is_decided[step->depth] = false;
        e->ancestors[step->depth++] = step->node;
        step->node = operands.items;
    }
    step->reason = FRL_TRACE_RELATION;
    if (!e->knowledge->relates) return FRL_ONTOLOGY_UNKNOWN;
    return e->knowledge->relates(e->knowledge->user, &step->holds, &step->node->as.ontology_relation);
}

/* Hands the current node's result up to each operator that it completes. Then moves to the next operand, or
 * returns false if the root is done. */
static bool ascend(evaluation *e) {
    frl_trace_step *step = &e->step;
    for (;;) {
        trace(e->knowledge, step);
        if (step->depth == 0) return false;
        const frl_expression *parent = e->ancestors[step->depth - 1];
        bool *is_decided = &e->is_decided[step->depth - 1];
        *is_decided |= step->holds != (parent->variant == FRL_EXPRESSION_IS_ALL);
        if (!frli_is_last_operand(parent, step->node)) break;
        step->holds = *is_decided == (parent->variant == FRL_EXPRESSION_IS_ANY);
        step->reason = FRL_TRACE_OPERANDS;
        step->node = parent;
        step->depth--;
    }
    step->node++;
    return true;
}

static frl_status evaluate(bool *holds, const frl_expression *root, const char *member,
                           const frl_knowledge *knowledge, const frl_str *case_id) {
    evaluation e; /* The arrays are not cleared: each level is set when the walk enters it. */
    e.knowledge = knowledge;
    e.case_id = case_id;
    e.step = (frl_trace_step){.member = member, .node = root, .ancestors = e.ancestors};
    size_t max_depth = FRL_POLICY_MAX_DEPTH;
    if (knowledge->max_depth > 0 && knowledge->max_depth < max_depth) max_depth = knowledge->max_depth;

    do e.step.status = descend(&e, max_depth);
    while (e.step.status == FRL_OK && ascend(&e));
    if (e.step.status != FRL_OK) {
        e.step.holds = false;
        e.step.reason = FRL_TRACE_FAILURE;
        trace(knowledge, &e.step);
    }
    *holds = e.step.holds;
    return e.step.status;
}

frl_status frl_expression_holds(bool *holds, const frl_expression *expression,
                                const frl_knowledge *knowledge) {
    return evaluate(holds, expression, "", knowledge, NULL);
}

frl_status frl_reasoning_rule_applies(bool *applies, const frl_reasoning_rule *rule,
                                      const frl_knowledge *knowledge) {
    return evaluate(applies, &rule->condition, "/condition", knowledge, NULL);
}

frl_status frl_attack_action_applies(bool *applies, const frl_attack_action *action,
                                     const frl_knowledge *knowledge) {
    return evaluate(applies, &action->requirements, "/requirements", knowledge, NULL);
}

/* For a rule whose condition need not be evaluated. */
static frl_status decide(bool *applies, const frl_knowledge *knowledge, const char *member,
                         frl_trace_reason reason) {
    *applies = reason == FRL_TRACE_NO_CONDITION;
    if (knowledge) trace(knowledge, &(frl_trace_step){.reason = reason, .holds = *applies, .member = member});
    return FRL_OK;
}

frl_status frl_verification_rule_applies(bool *applies, const frl_verification_rule *rule,
                                         const frl_knowledge *knowledge, frl_policy_defs_stage stage,
                                         const frl_verification_case *subject) {
    if (rule->stage != stage) return decide(applies, knowledge, "/stage", FRL_TRACE_OTHER_STAGE);
    if (FRL_IS_SET(rule, action_id) && !frl_str_equal(rule->action_id, subject->action_id))
        return decide(applies, knowledge, "/action_id", FRL_TRACE_OTHER_ACTION);
    bool is_correlated = frl_verification_rule_get_case_correlated_evidence(rule);
    return evaluate(applies, &rule->condition, "/condition", knowledge, is_correlated ? &subject->id : NULL);
}

frl_status frl_adaptation_rule_applies(bool *applies, const frl_adaptation_rule *rule,
                                       const frl_knowledge *knowledge, frl_policy_outcome outcome,
                                       size_t applications) {
    const frl_outcome_selector *selector = &rule->selector;
    bool has_status = false;
    bool has_stage = false;
    for (size_t i = 0; i < selector->statuses.count; i++)
        has_status |= selector->statuses.items[i] == outcome.status;
    for (size_t i = 0; i < selector->stages.count; i++)
        has_stage |= selector->stages.items[i] == outcome.stage;
    if (!has_status) return decide(applies, knowledge, "/selector/statuses", FRL_TRACE_OTHER_OUTCOME);
    if (!has_stage) return decide(applies, knowledge, "/selector/stages", FRL_TRACE_OTHER_STAGE);
    if (applications >= rule->max_applications)
        return decide(applies, knowledge, "/max_applications", FRL_TRACE_USED_UP);
    if (rule->condition_is_null) return decide(applies, knowledge, "/condition", FRL_TRACE_NO_CONDITION);
    return evaluate(applies, &rule->condition, "/condition", knowledge, NULL);
}
