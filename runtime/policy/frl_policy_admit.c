/* The limits that bear on one object. */
#include "frl_policy_internal.h"

#include "frl_json.h"
#include "frl_policy_load.h"
#include "internal/frl_string.h"

#define TOO_LONG "the document has more bytes than the limit"

/* An object's expression, if it has one, and the member that holds it. */
typedef struct tree {
    const frl_expression *root;
    const char *member;
} tree;

static tree tree_of(const frl_policy *policy) {
    const frl_adaptation_rule *adaptation = &policy->as.adaptation_rule;
    switch (policy->kind) {
    case FRL_POLICY_EXPRESSION: return (tree){&policy->as.expression, NULL};
    case FRL_POLICY_ATTACK_ACTION: return (tree){&policy->as.attack_action.requirements, "requirements"};
    case FRL_POLICY_REASONING_RULE: return (tree){&policy->as.reasoning_rule.condition, "condition"};
    case FRL_POLICY_VERIFICATION_RULE: return (tree){&policy->as.verification_rule.condition, "condition"};
    case FRL_POLICY_ADAPTATION_RULE:
        return (tree){adaptation->condition_is_null ? NULL : &adaptation->condition, "condition"};
    default: return (tree){NULL, NULL};
    }
}

/* Each measure gives the cause of a refusal, or NULL. */

/* NOLINTNEXTLINE(misc-no-recursion): the limits bound it, so it also ends on a cycle. */
static const char *measure_node(const frl_expression *node, size_t depth_left, size_t *nodes_left) {
    if (depth_left == 0) return "the expression is deeper than the limit";
    if ((*nodes_left)-- == 0) return "the expression has more nodes than the limit";
    frl_policy_defs_expressions operands = frl_operands_of(node);
    const char *cause = NULL;
    for (size_t i = 0; i < operands.count && !cause; i++)
        cause = measure_node(&operands.items[i], depth_left - 1, nodes_left);
    return cause;
}

static const char *measure_tree(const frl_context *cx, const frl_policy *policy,
                                const frl_policy_limits *limits) {
    const frl_expression *root = tree_of(policy).root;
    size_t nodes_left = limits->tree_nodes;
    return root ? measure_node(root, FRL_LESSER(limits->tree_depth, cx->max_depth), &nodes_left) : NULL;
}

static bool is_long_string(const frl_node *node, size_t most) {
    if (frl_node_type(node) != FRL_JSON_STRING) return false;
    frl_json quoted = frl_node_json(node);
    char none;
    return quoted.len - 2 > most && frl_unescape(&none, 0, quoted.text + 1, quoted.len - 2) > most;
}

/* Leaves `*node` at the value that is to blame. */
/* NOLINTNEXTLINE(misc-no-recursion): the scanner has bounded the depth. */
static const char *measure_contents(const frl_node **node, const frl_policy_limits *limits) {
    if (is_long_string(frl_node_name(*node), limits->string_bytes))
        return "the member's name has more bytes than the limit";
    if (is_long_string(*node, limits->string_bytes)) return "the string has more bytes than the limit";
    if (frl_node_type(*node) == FRL_JSON_ARRAY && frl_node_count(*node) > limits->list_items)
        return "the list has more items than the limit";
    for (const frl_node *part = frl_node_first(*node); part; part = frl_node_next(part)) {
        *node = part;
        const char *cause = measure_contents(node, limits);
        if (cause) return cause;
    }
    return NULL;
}

static frl_status admit_text(frl_context *cx, frl_policy *out, const char **cause,
                             const frl_policy_limits *limits, frl_policy_kind kind, frl_json text) {
    *cause = text.len > limits->bytes ? TOO_LONG : NULL;
    if (*cause) return frl_set_status(cx, FRL_LIMIT_EXCEEDED);
    FRL_REQUIRE(frl_policy_read(cx, out, NULL, kind, text));
    *cause = measure_tree(cx, out, limits);
    if (*cause) return frl_policy_blame(cx, FRL_LIMIT_EXCEEDED, text, tree_of(out).member, FRL_NO_INDEX);

    unsigned char *mark = cx->arena;
    const frl_node *node;
    FRL_REQUIRE(frl_json_open(cx, &node, text));
    *cause = measure_contents(&node, limits);
    if (*cause)
        cx->error = (frl_error){.status = FRL_LIMIT_EXCEEDED,
                                .offset = (size_t)(frl_node_json(node).text - text.text)};
    cx->arena = mark;
    return cx->error.status;
}

/* The tree is measured first, since encoding one whose nodes are shared could take very long. */
static frl_status spell_value(frl_context *cx, frl_json *text, const char **cause,
                              const frl_policy_limits *limits, const frl_policy *value) {
    *text = (frl_json){NULL, 0};
    *cause = measure_tree(cx, value, limits);
    if (*cause) return frl_set_status(cx, FRL_LIMIT_EXCEEDED);
    frl_status status = frl_policy_spell(cx, text, value, limits->bytes);
    if (text->len > limits->bytes) *cause = TOO_LONG;
    return status;
}

frl_status frl_policy_admit(frl_context *cx, frl_policy *out, frl_policy_refusal *why,
                            const frl_policy_limits *limits, const frl_policy_source *source) {
    unsigned char *scratch_mark = cx->low;
    unsigned char *arena_mark = cx->arena;
    const frl_policy *value = source->value;
    const char *cause = NULL;
    frl_json text = source->json;
    frl_status status = value ? spell_value(cx, &text, &cause, limits, value) : FRL_OK;
    if (status == FRL_OK)
        status = admit_text(cx, out, &cause, limits, value ? value->kind : source->kind, text);
    cx->low = scratch_mark;
    if (status == FRL_OK) return FRL_OK;
    cx->arena = arena_mark;
    memset(out, 0, sizeof *out);
    return frl_policy_refuse(cx, why, text, cause);
}
