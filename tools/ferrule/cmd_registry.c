#include "command.h"
#include "frl_classification.h"
#include "frl_registry.h"
#include "project.h"
#include "report.h"

#include <stdio.h>

static void print_entry(const frl_kind *kind) {
    cli_print_json("{\"kind\":", kind->name);
    cli_print_json(",\"version\":", kind->version);
    cli_print_json(",\"status\":", frl_lifecycle_name(kind->lifecycle));
    cli_print_json(",\"compatibility\":", frl_compatibility_name(kind->compatibility));
    cli_print_json(",\"id_prefix\":", kind->id_prefix);
    cli_print_json(",\"owner_spec\":", kind->owner_spec);
    cli_print_json(",\"canonicalization_profile\":", kind->profile->name);
    cli_print_json(",\"schema_path\":", kind->schema_path);
    cli_print_json(",\"schema_id\":", kind->schema_id);
    cli_print_json(",\"schema_digest\":", kind->schema_digest);
    fputs(",\"classifications\":[", stdout);
    for (unsigned each = 0, printed = 0; each < FRL_CLASSIFICATION_COUNT; each++)
        if (kind->classifications >> each & 1)
            cli_print_json(printed++ ? "," : "", frl_classification_name((frl_classification)each));
    puts("]}");
}

static int list(const cli_call *call) {
    const frl_registry *registry = call->records.registry;
    const char *const row = "%-24s %-8s %-11s %-8s %s\n";
    if (!call->json) printf(row, "KIND", "VERSION", "STATUS", "PREFIX", "PROFILE");
    for (const frl_kind *kind = registry->kinds; kind < registry->kinds + registry->count; kind++) {
        if (call->json)
            print_entry(kind);
        else
            printf(row, kind->name, kind->version, frl_lifecycle_name(kind->lifecycle),
                   kind->id_prefix ? kind->id_prefix : "-", kind->profile->name);
    }
    return CLI_DONE;
}

static int check(const cli_call *call) {
    const frl_registry *registry = call->records.registry;
    cli_checked checked;
    int status = cli_check_project(call, &checked, registry->path);
    if (status == CLI_DONE)
        printf(call->json ? "{\"entry_count\":%zu,\"golden_count\":%zu,\"digest\":\"%s\"}\n"
                          : "%zu entries and %zu goldens agree with the registry %s\n",
               checked.entries, checked.goldens, registry->digests[FRL_BLAKE2B_256]);
    return status;
}

static int run(const cli_call *call) {
    if (cli_is_action(call, "list", 0, 0)) return list(call);
    if (cli_is_action(call, "check", 0, 0)) return check(call);
    cli_wrong_usage(call, "expected list or check");
}

const cli_command cli_registry = {
    .name = "registry",
    .operands = "list\ncheck",
    .summary = "List the compiled kinds, or hold them against their files",
    .details =
        "check fails if the registry or a schema has changed since this command was built, or if a golden "
        "is not valid.",
    .options = {{"root", "DIR", "for check: the project's root (default: the current folder)"},
                CLI_JSON_OPTION},
    .run = run,
};
