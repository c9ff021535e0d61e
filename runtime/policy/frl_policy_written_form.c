/* The written form: guards derived, sets sorted and defaults left out.
 *
 * Note [stated guards]. Only an absent guard is derived. One that is stated stays, so that the check of the
 * text refuses a value that has lost its constraint in memory, as it refuses one that lost it on the wire. */
#include "frl_policy_internal.h"

/* An optional member that is null is left out. */
#define DROP_NULL(value, member) ((value)->has_##member = FRL_IS_SET(value, member))

/* See note [stated guards]. */
#define DERIVE_GUARD(value, guard, is_needed, content)                                                       \
    do {                                                                                                     \
        if (!DROP_NULL(value, guard) && (is_needed)) {                                                       \
            (value)->has_##guard = true;                                                                     \
            (value)->guard##_is_null = false;                                                                \
            (value)->guard = (content);                                                                      \
        }                                                                                                    \
    } while (0)

#define SORT_SET(cx, list, order)                                                                            \
    (!FRL_IS_SOUND(list) ? FRL_OK                                                                            \
                         : sort_set(cx, (void *)&(list).items, &(list).count, &(list).capacity,              \
                                    sizeof *(list).items, order))

/* `items` is the address of a list's pointer, whatever its type. */
static char *move_items(frl_context *cx, void *items, size_t count, size_t *capacity, size_t size) {
    char *moved = count <= SIZE_MAX / size ? frl_allocate(cx, count * size) : NULL;
    if (!moved) return NULL;
    const char *lent;
    memcpy((void *)&lent, items, sizeof lent);
    memcpy(moved, lent, count * size);
    memcpy(items, (void *)&moved, sizeof moved);
    *capacity = count;
    return moved;
}

static frl_status sort_set(frl_context *cx, void *items, size_t *count, size_t *capacity, size_t size,
                           frl_item_order *order) {
    if (*count < 2) return FRL_OK;
    char *set = move_items(cx, items, *count, capacity, size);
    if (!set) return FRL_NO_SPACE;
    frl_sort_items(set, *count, size, order);
    size_t kept = 1;
    for (size_t i = 1; i < *count; i++)
        if (order(set + (kept - 1) * size, set + i * size) != 0)
            memmove(set + kept++ * size, set + i * size, size);
    *count = kept;
    return FRL_OK;
}

int frli_order_texts(const void *a, const void *b) {
    const frl_str *left = a;
    const frl_str *right = b;
    size_t shared = FRL_LESSER(left->len, right->len);
    int order = shared > 0 ? memcmp(left->text, right->text, shared) : 0;
    return order ? order : (left->len > right->len) - (left->len < right->len);
}

static int order_statuses(const void *a, const void *b) {
    const frl_policy_defs_outcome_status *left = a;
    const frl_policy_defs_outcome_status *right = b;
    return (*left > *right) - (*left < *right);
}

static int order_stages(const void *a, const void *b) {
    const frl_policy_defs_stage *left = a;
    const frl_policy_defs_stage *right = b;
    return (*left > *right) - (*left < *right);
}

static frl_status prepare_outcomes(frl_context *cx, frl_outcome_selector *selector) {
    FRL_REQUIRE(SORT_SET(cx, selector->statuses, order_statuses));
    return SORT_SET(cx, selector->stages, order_stages);
}

static frl_status prepare_selector(frl_evidence_selector *selector) {
    bool has_substring = DROP_NULL(selector, text_contains_ascii_case_insensitive);
    bool has_element = DROP_NULL(selector, text_list_contains_exact);
    DERIVE_GUARD(selector, matcher_policy_guard, !selector->value_is_null || has_substring || has_element,
                 true);
    return FRL_OK;
}

static frl_status prepare_calibration(frl_evidence_calibration *calibration) {
    if (calibration->aggregation.variant == FRL_EVIDENCE_AGGREGATION_IS_INDEPENDENT)
        calibration->has_aggregation = false;
    DERIVE_GUARD(calibration, aggregation_policy_guard, calibration->has_aggregation, true);
    return prepare_selector(&calibration->selector);
}

static frl_status prepare_conclusion(frl_context *cx, frl_hypothesis_conclusion *conclusion) {
    frl_hypothesis_conclusion_calibrations *list = &conclusion->calibrations;
    if (list->count == 0 || !FRL_IS_SOUND(*list)) return FRL_OK;
    if (!move_items(cx, (void *)&list->items, list->count, &list->capacity, sizeof *list->items))
        return FRL_NO_SPACE;
    for (size_t i = 0; i < list->count; i++) FRL_REQUIRE(prepare_calibration(&list->items[i]));
    return FRL_OK;
}

static frl_status prepare_adaptation(frl_context *cx, frl_adaptation_rule *rule) {
    DERIVE_GUARD(rule, condition_policy_guard, !rule->condition_is_null, true);
    return prepare_outcomes(cx, &rule->selector);
}

static frl_status prepare_verification(frl_verification_rule *rule) {
    bool by_action = DROP_NULL(rule, action_id);
    bool by_case = frl_verification_rule_get_case_correlated_evidence(rule);
    rule->has_case_correlated_evidence = by_case;
    frl_verification_rule_verification_scope_guard scope =
        FRL_VERIFICATION_RULE_VERIFICATION_SCOPE_GUARD_ACTION_AND_CASE;
    if (!by_case) scope = FRL_VERIFICATION_RULE_VERIFICATION_SCOPE_GUARD_ACTION;
    if (!by_action) scope = FRL_VERIFICATION_RULE_VERIFICATION_SCOPE_GUARD_CASE;
    DERIVE_GUARD(rule, verification_scope_guard, by_action || by_case, scope);
    return FRL_OK;
}

/* Unlike the other guards, this one is false where there is no constraint. See note [stated guards]. */
static void derive_claim_guard(bool *has_guard, bool *guard, bool is_needed) {
    if (!*has_guard) *guard = is_needed;
    *has_guard = *guard || is_needed;
}

static frl_status prepare_action(frl_context *cx, frl_attack_action *action) {
    const frl_policy_defs_verification_target *target = &action->verification_target;
    if (target->variant == FRL_POLICY_DEFS_VERIFICATION_TARGET_IS_STRING &&
        target->as.string == FRL_POLICY_DEFS_VERIFICATION_TARGET_STRING_MOTIVATION)
        action->has_verification_target = false;
    DROP_NULL(action, payload_strategy);
    derive_claim_guard(&action->has_payload_claim_policy_guard, &action->payload_claim_policy_guard,
                       action->has_verification_target);

    frl_attack_action_prerequisites *ids = &action->prerequisites;
    if (!FRL_IS_SOUND(*ids)) return FRL_OK;
    for (size_t i = 0; i < ids->count; i++)
        if (!ids->items[i].text) return FRL_OK; /* It cannot be compared, and the encoder refuses it. */
    return SORT_SET(cx, *ids, frli_order_texts);
}

static frl_status prepare_case(frl_verification_case *subject) {
    bool is_inert = !frl_verification_case_get_applies_hypothesis_transition(subject);
    subject->has_applies_hypothesis_transition = is_inert;
    DROP_NULL(subject, payload_strategy);
    derive_claim_guard(&subject->has_payload_claim_policy_guard, &subject->payload_claim_policy_guard,
                       is_inert);
    return FRL_OK;
}

frl_status frli_policy_prepare(frl_context *cx, frl_policy_kind kind, void *value) {
    switch (kind) {
    case FRL_POLICY_ADAPTATION_RULE: return prepare_adaptation(cx, value);
    case FRL_POLICY_ATTACK_ACTION: return prepare_action(cx, value);
    case FRL_POLICY_EVIDENCE_CALIBRATION: return prepare_calibration(value);
    case FRL_POLICY_EVIDENCE_SELECTOR: return prepare_selector(value);
    case FRL_POLICY_HYPOTHESIS_CONCLUSION: return prepare_conclusion(cx, value);
    case FRL_POLICY_OUTCOME_SELECTOR: return prepare_outcomes(cx, value);
    case FRL_POLICY_REASONING_RULE: return prepare_conclusion(cx, &((frl_reasoning_rule *)value)->conclusion);
    case FRL_POLICY_VERIFICATION_CASE: return prepare_case(value);
    case FRL_POLICY_VERIFICATION_RULE: return prepare_verification(value);
    default: return FRL_OK; /* The other kinds are written as they are. */
    }
}
