/* Checks the limits that apply to a single object. */
#include "frl_policy_internal.h"

#include "frl_policy_load.h"
#include "internal/frl_skim.h"
#include "internal/frl_string.h"
#include "internal/frl_token.h"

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

/* Returns why the expression is refused, or NULL. The limits end the walk even if the tree has a cycle. */
static const char *measure_tree(const frl_context *cx, const frl_policy *policy,
                                const frl_policy_limits *limits) {
    const frl_expression *node = tree_of(policy).root;
    size_t most_depth = FRL_LESSER(FRL_LESSER(limits->tree_depth, cx->max_depth), FRL_POLICY_MAX_DEPTH);
    const frl_expression *ancestors[FRL_POLICY_MAX_DEPTH];
    for (size_t depth = 0, count = 0; node; count++) {
        if (depth == most_depth) return "the expression is deeper than the limit";
        if (count == limits->tree_nodes) return "the expression has more nodes than the limit";
        frl_policy_defs_expressions operands = frli_operands_of(node);
        if (operands.count > 0) {
            ancestors[depth++] = node;
            node = operands.items;
            continue;
        }
        while (depth > 0 && frli_is_last_operand(ancestors[depth - 1], node)) node = ancestors[--depth];
        node = depth > 0 ? node + 1 : NULL;
    }
    return NULL;
}

static bool is_long_string(const char *quote, const char *end, size_t most) {
    size_t len = (size_t)(end - quote) - 1;
    char none;
    return len > most && frl_unescape(&none, 0, quote + 1, len) > most;
}

static bool is_followed_by(const char *p, const char *end, char mark) {
    while (++p < end && frl_is_space(*p)) continue;
    return p < end && *p == mark;
}

/* An array or object whose closing bracket has not been reached. */
typedef struct container {
    uint32_t offset, items;
} container;

static frl_status exceed(frl_context *cx, const char **cause, size_t offset, const char *message) {
    *cause = message;
    cx->error = (frl_error){.status = FRL_LIMIT_EXCEEDED, .offset = offset};
    return FRL_LIMIT_EXCEEDED;
}

/* Measures the strings and lists of accepted text, in extensions too. */
static frl_status measure_contents(frl_context *cx, const char **cause, const frl_policy_limits *limits,
                                   frl_json text) {
    container *open = frl_scratch_take(cx, FRL_LESSER(cx->max_depth, text.len / 2), sizeof *open);
    if (!open) return frl_set_status(cx, FRL_NO_SPACE);
    const char *end = text.text + text.len;
    size_t depth = 0;
    for (const char *p = text.text; p < end; p++) {
        uint32_t offset = (uint32_t)(p - text.text);
        if (*p == '"') {
            p = frl_skim(&(frl_skimmer){0}, p, end) - 1;
            if (is_long_string(text.text + offset, p, limits->string_bytes))
                return exceed(cx, cause, offset,
                              is_followed_by(p, end, ':') ? "the member's name has more bytes than the limit"
                                                          : "the string has more bytes than the limit");
        } else if (*p == '[' || *p == '{') {
            open[depth++] = (container){offset, !is_followed_by(p, end, ']')};
        } else if (*p == ',') {
            open[depth - 1].items++;
        } else if (*p == '}') {
            depth--;
        } else if (*p == ']' && open[--depth].items > limits->list_items) {
            return exceed(cx, cause, open[depth].offset, "the list has more items than the limit");
        }
    }
    return FRL_OK;
}

static frl_status admit_text(frl_context *cx, frl_policy *out, const char **cause,
                             const frl_policy_limits *limits, frl_policy_kind kind, frl_json text) {
    *cause = text.len > limits->bytes ? TOO_LONG : NULL;
    if (*cause) return frl_set_status(cx, FRL_LIMIT_EXCEEDED);
    FRL_REQUIRE(frl_policy_read(cx, out, NULL, kind, text));
    *cause = measure_tree(cx, out, limits);
    if (*cause) return frl_fail_at_member(cx, FRL_LIMIT_EXCEEDED, text, tree_of(out).member, FRL_NO_INDEX);
    return measure_contents(cx, cause, limits, text);
}

/* The tree is measured first, since encoding one whose nodes are shared could take very long. */
static frl_status encode_value(frl_context *cx, frl_json *text, const char **cause,
                               const frl_policy_limits *limits, const frl_policy *value) {
    *text = (frl_json){NULL, 0};
    *cause = measure_tree(cx, value, limits);
    if (*cause) return frl_set_status(cx, FRL_LIMIT_EXCEEDED);
    frl_status status = frli_policy_encode_to_scratch(cx, text, value, limits->bytes);
    if (text->len > limits->bytes) *cause = TOO_LONG;
    return status;
}

frl_status frl_policy_admit(frl_context *cx, frl_policy *out, frl_policy_refusal *why,
                            const frl_policy_limits *limits, const frl_policy_source *source) {
    frl_mark mark = frl_context_mark(cx);
    const frl_policy *value = source->value;
    const char *cause = NULL;
    frl_json text = source->json;
    frl_status status = value ? encode_value(cx, &text, &cause, limits, value) : FRL_OK;
    if (status == FRL_OK)
        status = admit_text(cx, out, &cause, limits, value ? value->kind : source->kind, text);
    frl_scratch_release(cx, mark);
    if (status == FRL_OK) return FRL_OK;
    frl_context_release(cx, mark);
    memset(out, 0, sizeof *out);
    return frli_policy_refuse(cx, why, text, cause);
}
