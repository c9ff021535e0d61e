/* Tells why a rule did or did not apply. Set `trace` in frl_knowledge, and evaluation reports each step. */
#ifndef FRL_POLICY_TRACE_H
#define FRL_POLICY_TRACE_H

#include "frl_policy.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each reason's constant, and its message. */
#define FRL_TRACE_REASONS(X)                                                                                 \
    /* A rule's other members decide before its condition is evaluated. */                                   \
    X(OTHER_STAGE, "the rule is for another stage")                                                          \
    X(OTHER_ACTION, "the rule is for another action")                                                        \
    X(OTHER_OUTCOME, "the rule is for another outcome status")                                               \
    X(USED_UP, "the rule has no applications left")                                                          \
    X(NO_CONDITION, "the rule has no condition")                                                             \
    /* A leaf that looks at records. If none passes, the reason is that of the one that came closest. */     \
    X(NO_RECORD, "there is no such record")                                                                  \
    X(OTHER_CASE, "no record belongs to this case")                                                          \
    X(WRONG_TYPE, "no record has the right type")                                                            \
    X(WRONG_VALUE, "no record has the right value")                                                          \
    X(RECORD_PASSES, "a record passes")                                                                      \
    /* Other nodes. */                                                                                       \
    X(RELATION, "the host's ontology says so")                                                               \
    X(OPERANDS, "it follows from its operands")                                                              \
    X(FAILURE, "the evaluation failed")

/* FRL_TRACE_OTHER_STAGE and so on. */
typedef enum frl_trace_reason {
#define FRL_ENUMERATOR(NAME, message) FRL_TRACE_##NAME,
    FRL_TRACE_REASONS(FRL_ENUMERATOR)
#undef FRL_ENUMERATOR
} frl_trace_reason;

/* One result. An operator's step follows those of its operands, so the last step is that of the whole. What
 * it points to lasts until the callback returns. */
typedef struct frl_trace_step {
    frl_trace_reason reason;
    bool holds;
    frl_status status;          /* Not FRL_OK only for FRL_TRACE_FAILURE. */
    const char *member;         /* The rule's member that decided, as a JSON Pointer; "" for an expression. */
    const frl_expression *node; /* Within that member; NULL if it is no expression. */
    const frl_expression *const *ancestors; /* The `depth` operators above `node`, outermost first. */
    size_t depth;
    frl_evidence_value_variant found_type; /* For FRL_TRACE_WRONG_TYPE: that of the first record. */
} frl_trace_step;

/* Writes one line, as snprintf does: the JSON Pointer, the result and the reason. It names predicates, with
 * control characters escaped, and never prints a value. */
size_t frl_trace_describe(char *out, size_t cap, const frl_trace_step *step);

#ifdef __cplusplus
}
#endif

#endif
