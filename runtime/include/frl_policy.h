/* Reads, writes, checks, compares and copies policy objects, in the caller's memory. */
#ifndef FRL_POLICY_H
#define FRL_POLICY_H

#include "frl_adaptation_rule.h"
#include "frl_attack_action.h"
#include "frl_evidence_aggregation.h"
#include "frl_evidence_calibration.h"
#include "frl_evidence_selector.h"
#include "frl_evidence_value.h"
#include "frl_expression.h"
#include "frl_hypothesis_conclusion.h"
#include "frl_hypothesis_selector.h"
#include "frl_knowledge_predicate.h"
#include "frl_outcome_selector.h"
#include "frl_payload_strategy_ref.h"
#include "frl_pipeline_directive.h"
#include "frl_reasoning_rule.h"
#include "frl_refusal.h"
#include "frl_verification_case.h"
#include "frl_verification_rule.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The deepest expression that can be loaded or evaluated. Either keeps a pointer for each level on the C
 * stack, whatever the input. Define it when compiling ferrule to trade depth for stack. */
#ifndef FRL_POLICY_MAX_DEPTH
#define FRL_POLICY_MAX_DEPTH FRL_DEFAULT_DEPTH
#endif

/* Each kind's name in the registry, in constants, and in types and members. */
#define FRL_POLICY_KINDS(X)                                                                                  \
    X(AdaptationRule, ADAPTATION_RULE, adaptation_rule)                                                      \
    X(AttackAction, ATTACK_ACTION, attack_action)                                                            \
    X(EvidenceAggregation, EVIDENCE_AGGREGATION, evidence_aggregation)                                       \
    X(EvidenceCalibration, EVIDENCE_CALIBRATION, evidence_calibration)                                       \
    X(EvidenceSelector, EVIDENCE_SELECTOR, evidence_selector)                                                \
    X(EvidenceValue, EVIDENCE_VALUE, evidence_value)                                                         \
    X(Expression, EXPRESSION, expression)                                                                    \
    X(HypothesisConclusion, HYPOTHESIS_CONCLUSION, hypothesis_conclusion)                                    \
    X(HypothesisSelector, HYPOTHESIS_SELECTOR, hypothesis_selector)                                          \
    X(KnowledgePredicate, KNOWLEDGE_PREDICATE, knowledge_predicate)                                          \
    X(OutcomeSelector, OUTCOME_SELECTOR, outcome_selector)                                                   \
    X(PayloadStrategyRef, PAYLOAD_STRATEGY_REF, payload_strategy_ref)                                        \
    X(PipelineDirective, PIPELINE_DIRECTIVE, pipeline_directive)                                             \
    X(ReasoningRule, REASONING_RULE, reasoning_rule)                                                         \
    X(VerificationCase, VERIFICATION_CASE, verification_case)                                                \
    X(VerificationRule, VERIFICATION_RULE, verification_rule)

/* FRL_POLICY_ADAPTATION_RULE and so on. Every call refuses FRL_POLICY_NONE, with FRL_UNKNOWN_KIND. */
typedef enum frl_policy_kind {
    FRL_POLICY_NONE,
#define FRL_ENUMERATOR(Name, NAME, name) FRL_POLICY_##NAME,
    FRL_POLICY_KINDS(FRL_ENUMERATOR)
#undef FRL_ENUMERATOR
} frl_policy_kind;

/* One object of any kind: `as.adaptation_rule` is an frl_adaptation_rule, and so on. */
typedef struct frl_policy {
    frl_policy_kind kind;
    union {
#define FRL_MEMBER(Name, NAME, name) frl_##name name;
        FRL_POLICY_KINDS(FRL_MEMBER)
#undef FRL_MEMBER
    } as;
} frl_policy;

/* Why a call failed. Each `why` may be NULL, and is set only on failure. For a value built in C, `text` is
 * its encoding, which lasts until the context is next used. */
typedef frl_refusal frl_policy_refusal;

/* Writes one line, as snprintf does: the JSON Pointer, the cause and the code. It never prints a value. */
size_t frl_policy_explain(char *out, size_t cap, const frl_policy_refusal *why);

/* Memory that always suffices for one call on objects whose text takes `len` bytes in all. For a load, add
 * it up over the sources. Typical objects need a few times `len`. */
size_t frl_policy_memory(size_t len);

/* Fills `out` with what the text says and no more. It then points into the context's memory, never into the
 * text. After a failure `out` is zeroed, and so of no kind, and the memory is as it was. */
FRL_NODISCARD frl_status frl_policy_read(frl_context *cx, frl_policy *out, frl_policy_refusal *why,
                                         frl_policy_kind kind, frl_json json);

/* Holds a value built in C to all the checks of frl_policy_read. It keeps no memory. */
FRL_NODISCARD frl_status frl_policy_check(frl_context *cx, frl_policy_refusal *why, const frl_policy *in);

/* Checks `in`, and copies it as it is into the memory of `cx`. The two then share nothing. */
FRL_NODISCARD frl_status frl_policy_copy(frl_context *cx, frl_policy *out, frl_policy_refusal *why,
                                         const frl_policy *in);

/* Writes the canonical text, with no NUL, and checks it: absent guards are derived, sets sorted, defaults
 * left out and extensions kept. A guard that `in` states must agree. If `cap` is too small, `*len` is the
 * size needed. It keeps no memory. */
FRL_NODISCARD frl_status frl_policy_write(frl_context *cx, frl_policy_refusal *why, const frl_policy *in,
                                          char *buf, size_t cap, size_t *len);

/* Whether the two are of one kind and write the same bytes. It fails if either cannot be written, and keeps
 * no memory. */
FRL_NODISCARD frl_status frl_policy_equal(frl_context *cx, bool *equal, const frl_policy *a,
                                          const frl_policy *b);

#ifdef __cplusplus
}
#endif

#endif
