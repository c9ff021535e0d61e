/* What the files of this layer share. */
#ifndef FRL_POLICY_INTERNAL_H
#define FRL_POLICY_INTERNAL_H

#include "frl_policy.h"
#include "internal/frl_pick.h"
#include "internal/frl_scratch.h"
#include "internal/frl_sort.h"
#include "internal/layers/frl_result.h"

/* Whether a list that was built in C may be walked. The encoder refuses one that may not. */
#define FRL_IS_SOUND(list)                                                                                   \
    ((list).count == 0 || ((list).items && ((list).capacity == 0 || (list).count <= (list).capacity)))

/* Whether an optional, nullable member is present and not null. */
#define FRL_IS_SET(value, member) ((value)->has_##member && !(value)->member##_is_null)

/* The children of an `all`, `any` or `not`. The list is empty for a leaf, and for a malformed node. */
FRL_INLINE frl_policy_defs_expressions frli_operands_of(const frl_expression *node) {
    frl_policy_defs_expressions none = {NULL, 0, 0};
    frl_policy_defs_expressions found = none;
    if (node->variant == FRL_EXPRESSION_IS_ALL) found = node->as.all.expressions;
    if (node->variant == FRL_EXPRESSION_IS_ANY) found = node->as.any.expressions;
    if (node->variant == FRL_EXPRESSION_IS_NOT)
        found = (frl_policy_defs_expressions){node->as.not_.expression, 1, 0};
    return FRL_IS_SOUND(found) ? found : none;
}

/* `operand` is one of `parent`'s. */
FRL_INLINE bool frli_is_last_operand(const frl_expression *parent, const frl_expression *operand) {
    if (parent->variant == FRL_EXPRESSION_IS_NOT) return true;
    const frl_policy_defs_expressions *operands =
        parent->variant == FRL_EXPRESSION_IS_ALL ? &parent->as.all.expressions : &parent->as.any.expressions;
    return operand + 1 == operands->items + operands->count;
}

/* Orders two frl_str by their bytes. */
frl_item_order frli_order_texts;

/* Brings `value`, a struct of that kind, into its written form. It need not be valid, and stays invalid if it
 * says something wrong. What it points to is left alone: lists that change move to the arena. */
FRL_NODISCARD frl_status frli_policy_prepare(frl_context *cx, frl_policy_kind kind, void *value);

/* Refuses an action that is its own prerequisite, which no schema can state. `text` is the action's. */
FRL_NODISCARD frl_status frli_check_prerequisites(frl_context *cx, const frl_attack_action *action,
                                                  frl_json text);

/* Passes the context's error on to `why`, and returns its status. */
frl_status frli_policy_refuse(const frl_context *cx, frl_policy_refusal *why, frl_json text,
                              const char *cause);

/* Encodes `in` as it is into scratch, and checks the text. If that takes more than `most` bytes, it fails
 * with FRL_LIMIT_EXCEEDED, and `text` has only a length. */
FRL_NODISCARD frl_status frli_policy_encode_to_scratch(frl_context *cx, frl_json *text, const frl_policy *in,
                                                       size_t most);

#endif
