/* Describes a step of an evaluation. */
#include "frl_policy_trace.h"

#include "frl_policy_leaf.h"
#include "internal/frl_line.h"

#define MESSAGE(NAME, message) message,
#define NAME_OF(names, value) ((size_t)(value) < sizeof(names) / sizeof *(names) ? (names)[value] : "?")

static const char *const reasons[] = {FRL_TRACE_REASONS(MESSAGE)};

static const char *const operators[] = {
    [FRL_EXPRESSION_IS_ALL] = "all",
    [FRL_EXPRESSION_IS_ANY] = "any",
    [FRL_EXPRESSION_IS_NOT] = "not",
    [FRL_EXPRESSION_IS_CLAIM] = "claim",
    [FRL_EXPRESSION_IS_TEXT_CONTAINS] = "text_contains",
    [FRL_EXPRESSION_IS_TEXT_LIST_CONTAINS_EXACT] = "text_list_contains_exact",
    [FRL_EXPRESSION_IS_ONTOLOGY_RELATION] = "ontology_relation",
};

static const char *const types[] = {
    [FRL_EVIDENCE_VALUE_IS_BOOLEAN] = "boolean",     [FRL_EVIDENCE_VALUE_IS_SIGNED] = "signed",
    [FRL_EVIDENCE_VALUE_IS_UNSIGNED] = "unsigned",   [FRL_EVIDENCE_VALUE_IS_TEXT] = "text",
    [FRL_EVIDENCE_VALUE_IS_TEXT_LIST] = "text_list",
};

static void add_pointer(frl_line *line, const frl_trace_step *step) {
    frl_line_text(line, step->member);
    for (size_t i = 0; i < step->depth; i++) {
        const frl_expression *parent = step->ancestors[i];
        const frl_expression *child = i + 1 < step->depth ? step->ancestors[i + 1] : step->node;
        if (parent->variant == FRL_EXPRESSION_IS_NOT) {
            frl_line_text(line, "/expression");
        } else {
            frl_line_text(line, "/expressions/");
            frl_line_number(line, (size_t)(child - frli_operands_of(parent).items));
        }
    }
    if (line->len > 0) frl_line_text(line, ": ");
}

/* `name` is UTF-8, since the object was checked. */
static void add_name(frl_line *line, const char *before, frl_str name) {
    frl_line_text(line, before);
    const unsigned char *end = (const unsigned char *)name.text + name.len;
    for (const unsigned char *p = (const unsigned char *)name.text; p < end;) {
        unsigned following = (unsigned)(*p >= 0xc0) + (*p >= 0xe0) + (*p >= 0xf0);
        uint32_t code_point = *p++ & (following ? 0x3fU >> following : 0x7fU);
        for (; following > 0 && p < end; following--) code_point = code_point << 6 | (*p++ & 0x3fU);
        frl_line_character(line, code_point);
    }
}

static void add_node(frl_line *line, const frl_expression *node) {
    frl_line_text(line, NAME_OF(operators, node->variant));
    frli_leaf leaf = frli_leaf_of(node);
    if (leaf.predicate) {
        const char *layer = frl_policy_defs_layer_name(leaf.layer);
        add_name(line, " on ", frl_str_of(layer ? layer : "?"));
        add_name(line, " ", leaf.predicate->namespace_);
        add_name(line, "/", leaf.predicate->name);
    }
    if (node->variant == FRL_EXPRESSION_IS_ONTOLOGY_RELATION)
        add_name(line, " ", node->as.ontology_relation.relation);
}

static const char *wanted_type(const frl_expression *leaf) {
    if (leaf->variant == FRL_EXPRESSION_IS_CLAIM) return NAME_OF(types, leaf->as.claim.value.variant);
    return leaf->variant == FRL_EXPRESSION_IS_TEXT_CONTAINS ? "text or text_list" : "text_list";
}

static void add_result(frl_line *line, const frl_trace_step *step) {
    add_node(line, step->node);
    if (step->reason == FRL_TRACE_FAILURE) {
        frl_line_text(line, " failed: ");
        frl_line_text(line, frl_status_meaning(step->status));
        return;
    }
    frl_line_text(line, step->holds ? " is true" : " is false");
    if (step->reason == FRL_TRACE_OPERANDS) return;
    frl_line_text(line, ": ");
    frl_line_text(line, NAME_OF(reasons, step->reason));
    if (step->reason != FRL_TRACE_WRONG_TYPE) return;
    frl_line_text(line, " (wanted ");
    frl_line_text(line, wanted_type(step->node));
    frl_line_text(line, ", found ");
    frl_line_text(line, NAME_OF(types, step->found_type));
    frl_line_text(line, ")");
}

size_t frl_trace_describe(char *out, size_t cap, const frl_trace_step *step) {
    frl_line line = {out, cap, 0};
    add_pointer(&line, step);
    if (step->node)
        add_result(&line, step);
    else
        frl_line_text(&line, NAME_OF(reasons, step->reason));
    return frl_line_end(&line);
}
