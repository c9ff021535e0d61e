/* Tests one record against a leaf or a selector. */
#include "frl_policy_leaf.h"

#include "frl_policy_evaluate.h"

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

bool frli_leaf_passes(const frl_expression *leaf, const frl_evidence_value *value) {
    if (leaf->variant == FRL_EXPRESSION_IS_CLAIM)
        return leaf->as.claim.value_is_null || same_value(&leaf->as.claim.value, value);
    if (leaf->variant == FRL_EXPRESSION_IS_TEXT_CONTAINS)
        return contains_text(value, leaf->as.text_contains.needle,
                             leaf->as.text_contains.ascii_case_insensitive);
    return contains_element(value, leaf->as.text_list_contains_exact.value);
}

bool frli_leaf_takes_type(const frl_expression *leaf, frl_evidence_value_variant type) {
    if (leaf->variant == FRL_EXPRESSION_IS_CLAIM)
        return leaf->as.claim.value_is_null || leaf->as.claim.value.variant == type;
    return type == FRL_EVIDENCE_VALUE_IS_TEXT_LIST ||
           (type == FRL_EVIDENCE_VALUE_IS_TEXT && leaf->variant == FRL_EXPRESSION_IS_TEXT_CONTAINS);
}
