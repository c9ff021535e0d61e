/* The list of subcommands, and of the rules that they apply. */
#include "command.h"

#include "frl_policy_rules.h"

extern const cli_command cli_validate;
extern const cli_command cli_canon;
extern const cli_command cli_digest;
extern const cli_command cli_normalize;
extern const cli_command cli_id;
extern const cli_command cli_registry;
extern const cli_command cli_policy;
extern const cli_command cli_migrate;
extern const cli_command cli_evidence;
extern const cli_command cli_seal;
extern const cli_command cli_unseal;
extern const cli_command cli_store;
extern const cli_command cli_snapshot;
extern const cli_command cli_freeze;

/* --help lists them by name. */
const cli_command *const cli_commands[] = {
    &cli_validate, &cli_canon,  &cli_digest,   &cli_normalize, &cli_id,
    &cli_registry, &cli_policy, &cli_migrate,  &cli_evidence,  &cli_seal,
    &cli_unseal,   &cli_store,  &cli_snapshot, &cli_freeze,    NULL,
};

/* The rules of each family beyond the bootstrap kinds. */
const struct frl_rule *const cli_rules[] = {frl_policy_rules, NULL};
