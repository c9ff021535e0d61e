#include "frl_policy_rules.h"

#include "frl_policy_internal.h"

#define DEFINE_PREPARE(Name, NAME, name)                                                                     \
    static frl_status prepare_##name(frl_context *cx, void *value) {                                         \
        return frli_policy_prepare(cx, FRL_POLICY_##NAME, value);                                            \
    }
FRL_POLICY_KINDS(DEFINE_PREPARE)

static frl_status check_action(const frl_subject *subject) {
    return frli_check_prerequisites(subject->cx, subject->value, subject->json);
}

#define RULE(Name, NAME, name)                                                                               \
    {#Name, "1.0.0", FRL_POLICY_##NAME == FRL_POLICY_ATTACK_ACTION ? check_action : NULL, prepare_##name},

const frl_rule frl_policy_rules[] = {FRL_POLICY_KINDS(RULE){NULL, NULL, NULL, NULL}};
