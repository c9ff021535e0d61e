#include "progress.h"
#include "storing.h"

#include <stdio.h>

static frl_surface_policy policy; /* Lives in the job. */

static int read_policy(const cli_call *call, frl_job *job, cli_document document) {
    frl_status status = frl_surface_policy_read(job, &policy, call->records.ports, document.json);
    return status == FRL_OK ? CLI_DONE : cli_refuse_job(job, status, document);
}

static int freeze(const cli_call *call, frl_job *job, cli_document candidate) {
    frl_posix_path root = {&frl_posix_system, call->operands[1]};
    frl_freezing freezing = {candidate.json, frl_posix_tree(&root), &policy, cli_value(call, "expect"),
                             cli_value(call, "frozen-at")};
    frl_frozen frozen;
    frl_status status = frl_freeze(job, &frozen, &freezing);
    return status == FRL_OK ? cli_print_line(frozen.json) : cli_refuse_job(job, status, candidate);
}

static int materialize(const cli_call *call, frl_job *job, cli_document receipt) {
    frl_authority authority;
    if (!cli_authority(call, &authority)) return CLI_REFUSED;
    frl_frozen frozen;
    frl_posix_path destination = {&frl_posix_system, call->operands[2]};
    frl_status status =
        frl_posix_materialize_frozen(job, &frozen, receipt.json, &policy, &authority, destination);
    if (status != FRL_OK) return cli_refuse_job(job, status, receipt);
    cli_progress_clear();
    printf("{\"candidate_id\":\"%s\",\"result\":\"materialized\",\"tree_digest\":\"%s\"}\n",
           frozen.receipt.candidate_id.text, frozen.receipt.tree_digest.text);
    return CLI_DONE;
}

static bool is_materialize(const cli_call *call) {
    return cli_is_action(call, "materialize", 2, 2);
}

static int act(const cli_call *call, frl_job *job) {
    if (cli_with_file(call, job, cli_value(call, "policy"), read_policy) != CLI_DONE) return CLI_REFUSED;
    return is_materialize(call) ? cli_with_file(call, job, call->operands[1], materialize)
                                : cli_with_file(call, job, call->operands[0], freeze);
}

static int run(const cli_call *call) {
    if (is_materialize(call)) {
        cli_allow_only(call, "store policy max-size ceiling");
        cli_required(call, "ceiling");
    } else if (call->operand_count == 2 && strcmp(call->operands[0], "materialize") != 0) {
        cli_allow_only(call, "store policy max-size expect frozen-at");
    } else {
        cli_wrong_usage(call, "expected CANDIDATE ROOT, or materialize RECEIPT DEST");
    }
    cli_required(call, "policy");
    return cli_with_store(call, "store", FRL_STORE_OPEN, act);
}

const cli_command cli_freeze = {
    .name = "freeze",
    .operands = "--store DIR --policy FILE CANDIDATE ROOT\n--store DIR --policy FILE materialize RECEIPT "
                "DEST --ceiling CLASS",
    .summary = "Copy a candidate's files into a store, or back out",
    .details = "ROOT holds just the files that the CandidateArtifact declares. The FreezeReceipt is printed, "
               "and a repeat "
               "prints the same one. materialize makes the folder DEST, whole or not at all.",
    .options =
        {
            {"store", "DIR", "the store's folder, or s3://BUCKET/PREFIX"},
            {"policy", "FILE", "says which paths a candidate may change"},
            {"expect", "DIGEST", "the tree digest (default: the candidate's draft_tree_digest)"},
            {"frozen-at", "TIME", "in UTC (default: now)"},
            CLI_CEILING_OPTION,
            CLI_MAX_SIZE_OPTION,
        },
    .run = run,
};
