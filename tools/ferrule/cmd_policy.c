#include "policy_set.h"

#include <stdio.h>

static int print_counts(const cli_call *call, const frl_policy_set *set, size_t warning_count) {
    size_t verification = set->verifiers[FRL_POLICY_DEFS_STAGE_PASSIVE].count +
                          set->verifiers[FRL_POLICY_DEFS_STAGE_ACTIVE].count;
    printf(call->json ? "{\"reasoning_count\":%zu,\"verification_count\":%zu,\"adaptation_count\":%zu,"
                        "\"action_count\":%zu,\"warning_count\":%zu}\n"
                      : "reasoning rules: %zu, verification rules: %zu, adaptation rules: %zu, actions: %zu, "
                        "warnings: %zu\n",
           set->reasoning.count, verification, set->adaptation.count, set->actions.count, warning_count);
    return CLI_DONE;
}

static int run(const cli_call *call) {
    bool explains = cli_is_action(call, "explain", 1, SIZE_MAX);
    if (!explains && !cli_is_action(call, "check", 1, SIZE_MAX))
        cli_wrong_usage(call, "expected check or explain, and then the files of the set");
    const char *evidence = cli_value(call, "evidence");
    if (explains != (evidence != NULL))
        cli_wrong_usage(call, "explain needs --evidence FILE, and check takes none");

    cli_policy_set policy;
    size_t warning_count = 0;
    int status = cli_policy_load(&policy, &warning_count, call);
    if (status == CLI_DONE)
        status = explains ? cli_policy_explain(call, &policy.set, evidence)
                          : print_counts(call, &policy.set, warning_count);
    cli_policy_free(&policy);
    return status;
}

const cli_command cli_policy = {
    .name = "policy",
    .operands = "check FILE...\nexplain --evidence FILE FILE...",
    .summary = "Load a set of rules, or tell why each one applies",
    .details =
        "A FILE holds one rule or action, or an array of them. check loads them all as a host would, and "
        "warns "
        "of an action_id that names no action of the set. A limit that is not given does not apply. explain "
        "then evaluates each against the evidence, an object with any of records, relations, case, stage, "
        "outcome and applications.",
    .options =
        {
            {"evidence", "FILE", "for explain: what the host would know"},
            {"kind", "K", "the kind of every object (default: told by its members)"},
            {"bytes", "N", "limit: the bytes of one object"},
            {"tree-depth", "N", "limit: the nodes on an expression's longest path"},
            {"tree-nodes", "N", "limit: the nodes of one expression"},
            {"string-bytes", "N", "limit: the bytes of a string or a member's name"},
            {"list-items", "N", "limit: the items of a list"},
            {"actions", "N", "limit: the actions of the set"},
            {"dependency-depth", "N", "limit: the actions on a chain of prerequisites"},
            CLI_JSON_OPTION,
            CLI_MAX_SIZE_OPTION,
        },
    .run = run,
};
