#include "frl_policy_evaluate.h"

#include "frl_policy_internal.h"

bool frl_predicate_equal(const frl_knowledge_predicate *a, const frl_knowledge_predicate *b) {
    return frl_str_equal(a->namespace_, b->namespace_) && frl_str_equal(a->name, b->name);
}

static bool same_list(const frl_evidence_value_text_list_value *a,
                      const frl_evidence_value_text_list_value *b) {
    if (a->count != b->count) return false;
    for (size_t i = 0; i < a->count; i++)
        if (!frl_str_equal(a->items[i], b->items[i])) return false;
    return true;
}

static bool same_value(const frl_evidence_value *a, const frl_evidence_value *b) {
    if (a->variant != b->variant) return false;
    switch (a->variant) {
    case FRL_EVIDENCE_VALUE_IS_BOOLEAN: return a->as.boolean.value == b->as.boolean.value;
    case FRL_EVIDENCE_VALUE_IS_SIGNED: return a->as.signed_.value == b->as.signed_.value;
    case FRL_EVIDENCE_VALUE_IS_UNSIGNED: return a->as.unsigned_.value == b->as.unsigned_.value;
    case FRL_EVIDENCE_VALUE_IS_TEXT: return frl_str_equal(a->as.text.value, b->as.text.value);
    case FRL_EVIDENCE_VALUE_IS_TEXT_LIST: return same_list(&a->as.text_list.value, &b->as.text_list.value);
    }
    return false;
}

static bool same_byte(char a, char b, bool folds) {
    return a == b || (folds && (a ^ b) == 0x20 && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

static bool has_substring(frl_str text, frl_str needle, bool folds) {
    for (size_t start = 0; start + needle.len <= text.len; start++) {
        size_t matched = 0;
        while (matched < needle.len && same_byte(text.text[start + matched], needle.text[matched], folds))
            matched++;
        if (matched == needle.len) return true;
    }
    return false;
}

static bool contains_text(const frl_evidence_value *value, frl_str needle, bool folds) {
    if (value->variant == FRL_EVIDENCE_VALUE_IS_TEXT)
        return has_substring(value->as.text.value, needle, folds);
    if (value->variant != FRL_EVIDENCE_VALUE_IS_TEXT_LIST) return false;
    for (size_t i = 0; i < value->as.text_list.value.count; i++)
        if (has_substring(value->as.text_list.value.items[i], needle, folds)) return true;
    return false;
}

static bool contains_element(const frl_evidence_value *value, frl_str element) {
    const frl_evidence_value_text_list_value *list = &value->as.text_list.value;
    return value->variant == FRL_EVIDENCE_VALUE_IS_TEXT_LIST &&
           frl_find_text(list->items, list->count, element.text, element.len) < list->count;
}

bool frl_evidence_selector_applies(const frl_evidence_selector *selector,
                                   const frl_knowledge_predicate *predicate,
                                   const frl_evidence_value *value) {
    if (!frl_predicate_equal(&selector->predicate, predicate)) return false;
    if (FRL_IS_SET(selector, text_contains_ascii_case_insensitive))
        return contains_text(value, selector->text_contains_ascii_case_insensitive, true);
    if (FRL_IS_SET(selector, text_list_contains_exact))
        return contains_element(value, selector->text_list_contains_exact);
    return selector->value_is_null || same_value(&selector->value, value);
}

typedef struct evaluation {
    const frl_knowledge *knowledge;
    const frl_str *case_id; /* If not NULL, only the evidence of this case is visible. */
} evaluation;

static bool passes(const frl_expression *leaf, const frl_evidence_value *value) {
    if (leaf->variant == FRL_EXPRESSION_IS_CLAIM)
        return leaf->as.claim.value_is_null || same_value(&leaf->as.claim.value, value);
    if (leaf->variant == FRL_EXPRESSION_IS_TEXT_CONTAINS)
        return contains_text(value, leaf->as.text_contains.needle,
                             leaf->as.text_contains.ascii_case_insensitive);
    return contains_element(value, leaf->as.text_list_contains_exact.value);
}

static frl_status search(const evaluation *e, bool *found, const frl_expression *leaf,
                         frl_policy_defs_layer layer, const frl_knowledge_predicate *predicate) {
    size_t cursor = 0;
    for (*found = false; !*found;) {
        frl_knowledge_record record = {0};
        FRL_REQUIRE(e->knowledge->next_record(e->knowledge->user, &record, &cursor, layer, predicate));
        if (!record.value) break;
        bool is_visible =
            !e->case_id || (record.correlation_id.text && frl_str_equal(record.correlation_id, *e->case_id));
        *found = is_visible && passes(leaf, record.value);
    }
    return FRL_OK;
}

/* NOLINTNEXTLINE(misc-no-recursion): depth_left bounds it. */
static frl_status evaluate(const evaluation *e, bool *holds, const frl_expression *node,
                           uint32_t depth_left) {
    if (depth_left == 0) return FRL_LIMIT_EXCEEDED;
    switch (node->variant) {
    case FRL_EXPRESSION_IS_CLAIM:
        return search(e, holds, node, node->as.claim.layer, &node->as.claim.predicate);
    case FRL_EXPRESSION_IS_TEXT_CONTAINS:
        return search(e, holds, node, node->as.text_contains.layer, &node->as.text_contains.predicate);
    case FRL_EXPRESSION_IS_TEXT_LIST_CONTAINS_EXACT:
        return search(e, holds, node, node->as.text_list_contains_exact.layer,
                      &node->as.text_list_contains_exact.predicate);
    case FRL_EXPRESSION_IS_ONTOLOGY_RELATION:
        if (!e->knowledge->relates) return FRL_ONTOLOGY_UNKNOWN;
        return e->knowledge->relates(e->knowledge->user, holds, &node->as.ontology_relation);
    default: break;
    }
    frl_policy_defs_expressions operands = frl_operands_of(node);
    if (operands.count == 0)
        return FRL_SCHEMA_VALIDATION; /* A zeroed node must not pass for an empty `all`. */
    size_t true_ones = 0;
    for (size_t i = 0; i < operands.count; i++) {
        bool is_true = false;
        FRL_REQUIRE(evaluate(e, &is_true, &operands.items[i], depth_left - 1));
        true_ones += is_true;
    }
    if (node->variant == FRL_EXPRESSION_IS_ANY)
        *holds = true_ones > 0;
    else
        *holds = true_ones == (node->variant == FRL_EXPRESSION_IS_ALL ? operands.count : 0);
    return FRL_OK;
}

static frl_status decide(bool *holds, const frl_expression *root, evaluation e) {
    bool is_true = false;
    frl_status status =
        evaluate(&e, &is_true, root, e.knowledge->max_depth ? e.knowledge->max_depth : FRL_DEFAULT_DEPTH);
    *holds = status == FRL_OK && is_true;
    return status;
}

frl_status frl_expression_holds(bool *holds, const frl_expression *expression,
                                const frl_knowledge *knowledge) {
    return decide(holds, expression, (evaluation){knowledge, NULL});
}

frl_status frl_reasoning_rule_applies(bool *applies, const frl_reasoning_rule *rule,
                                      const frl_knowledge *knowledge) {
    return frl_expression_holds(applies, &rule->condition, knowledge);
}

frl_status frl_verification_rule_applies(bool *applies, const frl_verification_rule *rule,
                                         const frl_knowledge *knowledge, frl_policy_defs_stage stage,
                                         const frl_verification_case *subject) {
    *applies = false;
    if (rule->stage != stage ||
        (FRL_IS_SET(rule, action_id) && !frl_str_equal(rule->action_id, subject->action_id)))
        return FRL_OK;
    bool is_correlated = frl_verification_rule_get_case_correlated_evidence(rule);
    return decide(applies, &rule->condition, (evaluation){knowledge, is_correlated ? &subject->id : NULL});
}

static bool selects(const frl_outcome_selector *selector, frl_policy_outcome outcome) {
    bool has_status = false;
    bool has_stage = false;
    for (size_t i = 0; i < selector->statuses.count; i++)
        has_status |= selector->statuses.items[i] == outcome.status;
    for (size_t i = 0; i < selector->stages.count; i++)
        has_stage |= selector->stages.items[i] == outcome.stage;
    return has_status && has_stage;
}

frl_status frl_adaptation_rule_applies(bool *applies, const frl_adaptation_rule *rule,
                                       const frl_knowledge *knowledge, frl_policy_outcome outcome,
                                       size_t applications) {
    *applies = applications < rule->max_applications && selects(&rule->selector, outcome);
    if (!*applies || rule->condition_is_null) return FRL_OK;
    return frl_expression_holds(applies, &rule->condition, knowledge);
}
