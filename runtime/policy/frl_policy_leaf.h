/* The leaves of an expression that test records. */
#ifndef FRL_POLICY_LEAF_H
#define FRL_POLICY_LEAF_H

#include "frl_policy_internal.h"

/* Which records a leaf looks at. */
typedef struct frli_leaf {
    frl_policy_defs_layer layer;
    const frl_knowledge_predicate *predicate; /* NULL for a node that looks at none. */
} frli_leaf;

FRL_INLINE frli_leaf frli_leaf_of(const frl_expression *node) {
    switch (node->variant) {
    case FRL_EXPRESSION_IS_CLAIM: return (frli_leaf){node->as.claim.layer, &node->as.claim.predicate};
    case FRL_EXPRESSION_IS_TEXT_CONTAINS:
        return (frli_leaf){node->as.text_contains.layer, &node->as.text_contains.predicate};
    case FRL_EXPRESSION_IS_TEXT_LIST_CONTAINS_EXACT:
        return (frli_leaf){node->as.text_list_contains_exact.layer,
                           &node->as.text_list_contains_exact.predicate};
    default: return (frli_leaf){.predicate = NULL};
    }
}

bool frli_leaf_passes(const frl_expression *leaf, const frl_evidence_value *value);

/* Whether some value of this type could pass. */
bool frli_leaf_takes_type(const frl_expression *leaf, frl_evidence_value_variant type);

#endif
