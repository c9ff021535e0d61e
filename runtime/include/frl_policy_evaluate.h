/* Answers "does this rule apply?" from the host's records. It changes nothing, and takes no memory but a
 * fixed amount of stack. */
#ifndef FRL_POLICY_EVALUATE_H
#define FRL_POLICY_EVALUATE_H

#include "frl_policy_trace.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct frl_knowledge_record {
    const frl_evidence_value *value;
    frl_str correlation_id; /* `text` is NULL if it has none. */
} frl_knowledge_record;

/* What the host knows. Any status but FRL_OK from a callback ends the evaluation, and is its result. */
typedef struct frl_knowledge {
    void *user;
    /* Gives the next record of this layer and predicate, which need only last until the next call. After the
     * last it leaves `out` as it is, zeroed. `*cursor` is the host's to keep its place in, and starts at 0.
     */
    frl_status (*next_record)(void *user, frl_knowledge_record *out, size_t *cursor,
                              frl_policy_defs_layer layer, const frl_knowledge_predicate *predicate);
    /* An unknown concept or relation is FRL_ONTOLOGY_UNKNOWN, never false. If this is NULL, all are unknown.
     */
    frl_status (*relates)(void *user, bool *holds, const frl_expression_ontology_relation *question);
    uint32_t max_depth; /* Of an expression. At most FRL_POLICY_MAX_DEPTH, which 0 stands for. */
    /* Optional. Is told each step's result and reason. */
    void (*trace)(void *user, const frl_trace_step *step);
} frl_knowledge;

bool frl_predicate_equal(const frl_knowledge_predicate *a, const frl_knowledge_predicate *b);

/* Whether the selector picks a record with this predicate and value. */
bool frl_evidence_selector_applies(const frl_evidence_selector *selector,
                                   const frl_knowledge_predicate *predicate, const frl_evidence_value *value);

/* These take values that were read, checked or loaded. The answer is false after any failure. Every node is
 * visited, since an error anywhere outranks what the others say. */
FRL_NODISCARD frl_status frl_expression_holds(bool *holds, const frl_expression *expression,
                                              const frl_knowledge *knowledge);

FRL_NODISCARD frl_status frl_reasoning_rule_applies(bool *applies, const frl_reasoning_rule *rule,
                                                    const frl_knowledge *knowledge);

/* Whether its requirements hold. Its prerequisites are the host's to keep track of. */
FRL_NODISCARD frl_status frl_attack_action_applies(bool *applies, const frl_attack_action *action,
                                                   const frl_knowledge *knowledge);

FRL_NODISCARD frl_status frl_verification_rule_applies(bool *applies, const frl_verification_rule *rule,
                                                       const frl_knowledge *knowledge,
                                                       frl_policy_defs_stage stage,
                                                       const frl_verification_case *subject);

typedef struct frl_policy_outcome {
    frl_policy_defs_outcome_status status;
    frl_policy_defs_stage stage;
} frl_policy_outcome;

/* `applications` is how often the host has applied this rule so far. */
FRL_NODISCARD frl_status frl_adaptation_rule_applies(bool *applies, const frl_adaptation_rule *rule,
                                                     const frl_knowledge *knowledge,
                                                     frl_policy_outcome outcome, size_t applications);

#ifdef __cplusplus
}
#endif

#endif
