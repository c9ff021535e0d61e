/* check, gc and sync. Each prints its findings as they come, and then one line of totals. */
#include "store_actions.h"

#include "progress.h"

#include <inttypes.h>
#include <stdio.h>

static const char *finding_name(const cli_call *call, frl_finding_kind kind) {
    switch (kind) {
    case FRL_FOUND_ORPHAN: return "orphaned";
    case FRL_FOUND_DAMAGE: return "damaged";
    case FRL_FOUND_UNREADABLE: return "unreadable";
    case FRL_FOUND_CONFLICT: return "conflicting";
    default: return cli_value(call, "dry-run") ? "freeable" : "freed";
    }
}

static void print_finding(void *user, const frl_finding *finding) {
    const cli_call *call = user;
    const char *label = finding_name(call, finding->kind);
    const char *part = frl_store_part_name(finding->part);
    const char *code = finding->damage == FRL_OK ? NULL : frl_status_name(finding->damage);
    bool is_refusal = finding->kind == FRL_FOUND_DAMAGE || finding->kind == FRL_FOUND_CONFLICT;
    cli_progress_clear();
    if (call->json) {
        printf("{\"finding\":\"%s\",\"part\":\"%s\"", label, part);
        cli_print_json(",\"name\":", finding->name);
        if (finding->id) cli_print_json(",\"id\":", finding->id);
        if (code) cli_print_json(",\"code\":", code);
        cli_print_json(",\"message\":", finding->detail);
        puts("}");
    } else if (!is_refusal) {
        printf("%s %s", label, part);
        if (finding->id)
            printf(" %s", finding->id);
        else
            cli_print_json(" ", finding->name); /* Anyone may have chosen the name. */
        printf(code ? ": %s (%s)\n" : ": %s\n", finding->detail, code);
    }
    if (is_refusal)
        cli_refuse(finding->damage, "%s %s: %s", part, finding->id ? finding->id : finding->name,
                   finding->detail);
}

typedef struct total {
    const char *name;
    uint64_t count;
    bool is_rare; /* Left out when it is 0. */
} total;

/* `totals` ends in an entry without a name. */
static void print_totals(const cli_call *call, const total *totals) {
    cli_progress_clear();
    for (const total *each = totals; each->name; each++) {
        if (each->is_rare && each->count == 0) continue;
        if (call->json)
            printf("%s\"%s\":%" PRIu64, each > totals ? "," : "{", each->name, each->count);
        else
            printf("%s%s: %" PRIu64, each > totals ? ", " : "", each->name, each->count);
    }
    puts(call->json ? "}" : "");
}

static int refuse_root(const cli_call *call, const frl_job *job, frl_status status) {
    return cli_refuse_job(job, status, (cli_document){.path = cli_value(call, "root")});
}

int cli_check_store(const cli_call *call, frl_job *job) {
    frl_census census;
    frl_status status = frl_store_check(job, &census, print_finding);
    if (status != FRL_OK && status != FRL_STORE_CORRUPT) return refuse_root(call, job, status);
    print_totals(call, (const total[]){{"bodies", census.parts[FRL_PART_BODY], false},
                                       {"labels", census.parts[FRL_PART_LABEL], false},
                                       {"bindings", census.parts[FRL_PART_BINDING], false},
                                       {"references", census.parts[FRL_PART_REFERENCE], false},
                                       {"receipts", census.parts[FRL_PART_RECEIPT], false},
                                       {"damaged", census.damaged, false},
                                       {"orphaned", census.orphaned, false},
                                       {"unreadable", census.unreadable, true},
                                       {0}});
    return status == FRL_OK ? CLI_DONE : CLI_REFUSED;
}

int cli_gc_store(const cli_call *call, frl_job *job) {
    frl_gc_totals freed;
    frl_status status = frl_store_gc(job, &freed, print_finding, cli_value(call, "dry-run"));
    if (status != FRL_OK) return refuse_root(call, job, status);
    print_totals(call, (const total[]){{"bodies", freed.bodies, false},
                                       {"leftovers", freed.leftovers, false},
                                       {"bytes", freed.bytes, false},
                                       {"spared", freed.spared, true},
                                       {0}});
    return CLI_DONE;
}

static int copy_to(const cli_call *call, frl_job *job, frl_store *destination) {
    frl_sync_totals copied;
    frl_status status = frl_store_sync(job, &copied, print_finding, destination);
    if (status != FRL_OK && status != FRL_STORE_CORRUPT && status != FRL_IMMUTABLE_ID_CONFLICT)
        return refuse_root(call, job, status);
    print_totals(call, (const total[]){{"references", copied.references, false},
                                       {"receipts", copied.receipts, false},
                                       {"bodies", copied.bodies, false},
                                       {"bytes", copied.bytes, false},
                                       {"tombstones", copied.tombstones, false},
                                       {"raised_labels", copied.raised_labels, false},
                                       {"conflicts", copied.conflicts, true},
                                       {"damaged", copied.damaged, true},
                                       {0}});
    return status == FRL_OK ? CLI_DONE : CLI_REFUSED;
}

int cli_sync_store(const cli_call *call, frl_job *job) {
    frl_algorithm algorithm = frl_store_algorithm(job->store);
    frl_job opening = cli_job(call);
    cli_open destination;
    bool is_open =
        cli_open_store(&destination, &opening, call, call->operands[1], FRL_STORE_CREATE, &algorithm);
    frl_job_clear(&opening);
    int outcome = is_open ? copy_to(call, job, destination.store) : CLI_REFUSED;
    cli_close_store(&destination);
    return outcome;
}
