/* Lets the records layer validate and write the policy kinds. */
#ifndef FRL_POLICY_RULES_H
#define FRL_POLICY_RULES_H

#include "frl_rule.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A list for frl_records.rules. */
extern const frl_rule frl_policy_rules[];

#ifdef __cplusplus
}
#endif

#endif
