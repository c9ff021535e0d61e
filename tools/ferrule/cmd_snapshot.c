#include "progress.h"
#include "storing.h"

#include <stdio.h>

static int print_tree(const frl_tree *tree) {
    frl_digest_text digest = frl_digest_format(&tree->digest);
    cli_progress_clear();
    fputs("{\"entries\":", stdout);
    fwrite(tree->entries.text, 1, tree->entries.len, stdout);
    printf(",\"tree_digest\":\"%s\"}\n", digest.text);
    return CLI_DONE;
}

static int run(const cli_call *call) {
    if (call->operand_count != 1) cli_wrong_usage(call, "name one DIR");
    const char *root = call->operands[0];
    frl_job job = cli_job(call);
    frl_tree tree;
    frl_status status = frl_posix_snapshot(&job, &tree, &call->records, &frl_posix_system, root);
    int outcome =
        status == FRL_OK ? print_tree(&tree) : cli_refuse_job(&job, status, (cli_document){.path = root});
    frl_job_clear(&job);
    return outcome;
}

const cli_command cli_snapshot = {
    .name = "snapshot",
    .operands = "DIR",
    .summary = "Print the entries and the tree digest of a folder",
    .details = "The tree digest is what a candidate states as draft_tree_digest. Use the algorithm of the "
               "store that it "
               "will be frozen into.",
    .options = {CLI_ALGORITHM_OPTION},
    .run = run,
};
