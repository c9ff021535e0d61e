#include "store_actions.h"

#include "progress.h"

#include <inttypes.h>
#include <stdio.h>

static void print_finding(void *user, const frl_finding *finding) {
    const cli_call *call = user;
    const char *part = frl_store_part_name(finding->part);
    bool is_orphan = finding->damage == FRL_OK;
    cli_progress_clear();
    if (call->json) {
        printf("{\"finding\":\"%s\",\"part\":\"%s\"", is_orphan ? "orphaned" : "damaged", part);
        cli_print_json(",\"name\":", finding->name);
        if (!is_orphan) cli_print_json(",\"code\":", frl_status_name(finding->damage));
        cli_print_json(",\"message\":", finding->detail);
        puts("}");
    } else if (is_orphan) {
        printf("orphaned %s", part);
        cli_print_json(" ", finding->name); /* Anyone may have chosen the name. */
        printf(": %s\n", finding->detail);
    }
    if (!is_orphan) cli_refuse(finding->damage, "%s %s: %s", part, finding->name, finding->detail);
}

int cli_check_store(const cli_call *call, frl_job *job) {
    frl_census census;
    frl_status status = frl_store_check(job, &census, print_finding);
    if (status != FRL_OK && status != FRL_STORE_CORRUPT)
        return cli_refuse_job(job, status, (cli_document){.path = cli_value(call, "root")});
    const struct {
        const char *name;
        uint64_t count;
    } totals[] = {
        {"bodies", census.parts[FRL_PART_BODY]},
        {"labels", census.parts[FRL_PART_LABEL]},
        {"bindings", census.parts[FRL_PART_BINDING]},
        {"references", census.parts[FRL_PART_REFERENCE]},
        {"receipts", census.parts[FRL_PART_RECEIPT]},
        {"damaged", census.damaged},
        {"orphaned", census.orphaned},
    };
    cli_progress_clear();
    for (size_t i = 0; i < sizeof totals / sizeof *totals; i++) {
        if (call->json)
            printf("%s\"%s\":%" PRIu64, i > 0 ? "," : "{", totals[i].name, totals[i].count);
        else
            printf("%s%s: %" PRIu64, i > 0 ? ", " : "", totals[i].name, totals[i].count);
    }
    puts(call->json ? "}" : "");
    return status == FRL_OK ? CLI_DONE : CLI_REFUSED;
}
