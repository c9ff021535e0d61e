/* The set of rules and actions that `ferrule policy` works on. */
#ifndef CLI_POLICY_SET_H
#define CLI_POLICY_SET_H

#include "command.h"
#include "frl_policy_load.h"
#include "report.h"

typedef struct cli_policy_set {
    frl_policy_set set; /* In the command's context. */
    cli_document *files;
    size_t file_count;
    frl_policy_source *sources; /* Each points into the text of a file. */
    size_t *file_of_source;
    size_t source_count;
} cli_policy_set;

/* Loads the files that follow the action among the operands, within the limits that the options give, and
 * warns of each action_id that names no action. Returns the exit status. Free `out` either way. */
int cli_policy_load(cli_policy_set *out, size_t *warning_count, const cli_call *call);
void cli_policy_free(cli_policy_set *policy);

/* Evaluates each rule and action against the evidence file, and prints its trace. Returns the exit status. */
int cli_policy_explain(const cli_call *call, const frl_policy_set *set, const char *evidence_path);

#endif
