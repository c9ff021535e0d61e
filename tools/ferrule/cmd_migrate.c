#include "command.h"
#include "internal/layers/frl_report.h"
#include "project.h"
#include "report.h"
#include "sources.h"

static void print_envelopes(const frl_dry_run *run) {
    for (size_t i = 0; i < run->count; i++) {
        if (run->rows[i].fate != FRL_FATE_MIGRATED) continue;
        fwrite(run->rows[i].envelope.text, 1, run->rows[i].envelope.len, stdout);
        putchar('\n');
    }
}

static int print_report(const cli_call *call, const frl_dry_run *run) {
    size_t quarantined = run->counts[FRL_FATE_QUARANTINED];
    frl_digest_text digest = frl_digest_format(&run->report_digest);
    if (cli_value(call, "envelopes"))
        print_envelopes(run);
    else if (call->json)
        frl_report_pretty(stdout, run->report);
    else
        printf("%zu migrated, %zu deduplicated, %zu quarantined; report %.12s\n",
               run->counts[FRL_FATE_MIGRATED], run->counts[FRL_FATE_DEDUPLICATED], quarantined,
               strchr(digest.text, ':') + 1);
    return quarantined ? cli_refuse(FRL_QUARANTINED, "%zu of the inputs must be set aside", quarantined)
                       : CLI_DONE;
}

static int run(const cli_call *call) {
    if (!cli_value(call, "dry-run")) {
        cli_refuse(FRL_DRY_RUN_REQUIRED, "migration only proposes envelopes; add --dry-run");
        return CLI_WRONG_USAGE;
    }
    const char *manifest = cli_value(call, "source-manifest");
    if (!manifest || call->operand_count > 0)
        cli_wrong_usage(call, "name the manifest with --source-manifest FILE");
    if (call->json && cli_value(call, "envelopes"))
        cli_wrong_usage(call, "give --json or --envelopes, not both");
    cli_sources sources;
    int status = cli_sources_run(&sources, &call->records, (cli_manifest){manifest, cli_root(call), NULL},
                                 cli_value(call, "envelopes"));
    if (status == CLI_DONE) status = print_report(call, &sources.run);
    cli_sources_free(&sources);
    return status;
}

const cli_command cli_migrate = {
    .name = "migrate",
    .operands = "--dry-run --source-manifest FILE",
    .summary = "Report how legacy records would become envelopes",
    .details =
        "Each input is migrated and rolled back, and nothing is written. A bad input is quarantined and the "
        "run goes on, but the exit status is then 1. Git must track each source of a public manifest.",
    .options =
        {
            {"dry-run", NULL, "required: there is no other mode"},
            {"source-manifest", "FILE", "lists the legacy files"},
            {"root", "DIR", "where its paths start (default: the current folder)"},
            {"json", NULL, "print the whole report"},
            {"envelopes", NULL, "print the envelope of each migrated input, one to a line"},
            CLI_ALGORITHM_OPTION,
            CLI_MAX_SIZE_OPTION,
        },
    .run = run,
};
