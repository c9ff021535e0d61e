/* Loads a set of policies within the host's limits: all of them, or none. */
#ifndef FRL_POLICY_LOAD_H
#define FRL_POLICY_LOAD_H

#include "frl_policy.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Inclusive upper limits. None has a default: one that is left 0 admits nothing that it measures. */
typedef struct frl_policy_limits {
    size_t bytes;            /* Of one document; for a value, of its encoding. */
    size_t tree_depth;       /* Expression nodes on the longest path. A lone leaf is 1. */
    size_t tree_nodes;       /* Expression nodes in one tree. */
    size_t string_bytes;     /* Of any string or member name without its escapes, in extensions too. */
    size_t list_items;       /* Of any array, repeats included. */
    size_t actions;          /* With distinct ids. */
    size_t dependency_depth; /* Actions on the longest chain of prerequisites. A lone action is 1. */
} frl_policy_limits;

/* The text of a `kind`, or else a `value` built in C. */
typedef struct frl_policy_source {
    frl_policy_kind kind;
    frl_json json;
    const frl_policy *value; /* If it is not NULL, the other two are not read. */
} frl_policy_source;

#define FRL_POLICY_LIST(type)                                                                                \
    struct {                                                                                                 \
        const type *items;                                                                                   \
        size_t count;                                                                                        \
    }

/* Each list is in byte order of id. It all lies in the context's memory, and points into no source. */
typedef struct frl_policy_set {
    FRL_POLICY_LIST(frl_reasoning_rule) reasoning;
    FRL_POLICY_LIST(frl_adaptation_rule) adaptation;
    /* One for each frl_policy_defs_stage, with the rules of that stage only. */
    FRL_POLICY_LIST(frl_verification_rule) verifiers[2];
    FRL_POLICY_LIST(frl_attack_action) actions;
} frl_policy_set;

/* Loads rules and actions, in any order. A definition that repeats an equal one is dropped. After a failure
 * `out` and the memory are as they were, so a set that is in use stays good. */
FRL_NODISCARD frl_status frl_policy_load(frl_context *cx, frl_policy_set *out, frl_policy_refusal *why,
                                         const frl_policy_limits *limits, const frl_policy_source *sources,
                                         size_t count);

/* Reads or copies one object of any kind, such as a case, within the limits that bear on one object. */
FRL_NODISCARD frl_status frl_policy_admit(frl_context *cx, frl_policy *out, frl_policy_refusal *why,
                                          const frl_policy_limits *limits, const frl_policy_source *source);

/* NULL if the set has no such action. */
const frl_attack_action *frl_policy_find_action(const frl_policy_set *set, frl_str id);

#ifdef __cplusplus
}
#endif

#endif
