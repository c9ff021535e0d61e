#include "command.h"
#include "frl_classification.h"
#include "frl_registry.h"
#include "input.h"
#include "report.h"
#include "workspace.h"

#include <stdio.h>
#include <stdlib.h>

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

/* A file that the table names. It has the digest `pin`, and is a record of `kind`; either may be NULL. */
typedef struct expectation {
    const char *path, *pin;
    const frl_kind *kind;
    frl_status if_missing, if_wrong;
} expectation;

static bool has_digest(const cli_call *call, frl_json text, const char *pin) {
    frl_digest pinned;
    frl_digest actual;
    return frl_digest_parse(&pinned, frl_str_of(pin)) == FRL_OK &&
           frl_digest_blob(&actual, call->records.ports, pinned.algorithm, text.text, text.len) == FRL_OK &&
           frl_digest_equal(&pinned, &actual);
}

static int check_text(const cli_call *call, cli_document document, expectation expected) {
    if (expected.pin && !has_digest(call, document.json, expected.pin))
        return cli_refuse(expected.if_wrong, "%s: not the file that was compiled; run `make regen`",
                          document.path);
    if (!expected.kind) return CLI_DONE;
    frl_context *cx = cli_context(frl_record_memory(call->records.registry, document.json.len));
    frl_verdict verdict;
    if (frl_record_validate_as(cx, &verdict, &call->records, expected.kind, document.json) == FRL_OK)
        return CLI_DONE;
    cli_refuse_document(document, &cx->error, &verdict, false);
    return cli_refuse(expected.if_wrong, "%s: no valid %s %s", document.path, expected.kind->name,
                      expected.kind->version);
}

static int check_file(const cli_call *call, expectation expected) {
    const char *root = cli_value(call, "root");
    if (!root) root = ".";
    size_t size = strlen(root) + strlen(expected.path) + sizeof "/";
    char *path = cli_or_exit(malloc(size));
    snprintf(path, size, "%s/%s", root, expected.path);
    cli_input input = cli_input_open(path);
    frl_json text = cli_input_whole(&input, FRL_MAX_SIZE);
    int status = input.error ? CLI_REFUSED : check_text(call, (cli_document){path, 0, text}, expected);
    cli_input_close(&input, expected.if_missing);
    free(path);
    return status;
}

static int check(const cli_call *call) {
    const frl_registry *registry = call->records.registry;
    const char *digest = registry->digests[FRL_BLAKE2B_256];
    const frl_kind *own_kind = frl_registry_find(registry, frl_str_of("SchemaRegistry"));
    if (check_file(call, (expectation){registry->path, digest, own_kind, FRL_REGISTRY_MISSING,
                                       FRL_GENERATED_DRIFT}) != CLI_DONE)
        return CLI_REFUSED;

    int status = CLI_DONE;
    size_t entries = 0;
    size_t goldens = 0;
    for (const frl_kind *kind = registry->kinds; kind < registry->kinds + registry->count; kind++) {
        if (kind->is_inherited) continue;
        entries++;
        status |= check_file(call, (expectation){kind->schema_path, kind->schema_digest, NULL,
                                                 FRL_SCHEMA_MISSING, FRL_SCHEMA_DIGEST_MISMATCH});
        for (const char *const *path = kind->golden_paths; *path; path++, goldens++)
            status |=
                check_file(call, (expectation){*path, NULL, kind, FRL_FIXTURE_INVALID, FRL_FIXTURE_INVALID});
    }
    if (status == CLI_DONE)
        printf(call->json ? "{\"entry_count\":%zu,\"golden_count\":%zu,\"digest\":\"%s\"}\n"
                          : "%zu entries and %zu goldens agree with the registry %s\n",
               entries, goldens, digest);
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
