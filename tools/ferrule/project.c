#include "project.h"

#include "document.h"
#include "frl_registry.h"
#include "frl_rule.h"
#include "input.h"
#include "report.h"
#include "workspace.h"

#include <stdio.h>
#include <stdlib.h>

const char *cli_root(const cli_call *call) {
    const char *root = cli_value(call, "root");
    return root ? root : ".";
}

char *cli_project_path(const cli_call *call, const char *path) {
    const char *root = *path == '/' ? "" : cli_root(call);
    size_t size = strlen(root) + strlen(path) + sizeof "/";
    char *joined = cli_or_exit(malloc(size));
    snprintf(joined, size, "%s/%s", root, path + (*path == '/'));
    return joined;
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
    frl_verdict verdict;
    const frl_context *cx = cli_validate_record(&verdict, call, expected.kind, document.json);
    if (cx->error.status == FRL_OK) return CLI_DONE;
    cli_refuse_document(document, &cx->error, &verdict, false);
    return cli_refuse(expected.if_wrong, "%s: no valid %s %s", document.path, expected.kind->name,
                      expected.kind->version);
}

static int check_file(const cli_call *call, expectation expected) {
    char *path = cli_project_path(call, expected.path);
    cli_input input = cli_input_open(path);
    frl_json text = cli_input_whole(&input, FRL_MAX_SIZE);
    int status = input.error ? CLI_REFUSED : check_text(call, (cli_document){path, 0, text}, expected);
    cli_input_close(&input, expected.if_missing);
    free(path);
    return status;
}

/* A rule whose kind is misspelt would never run. */
static int check_rules(const frl_registry *registry) {
    int status = CLI_DONE;
    for (const frl_rule *rule = registry->kinds->rules; rule && rule->kind; rule++)
        if (!frl_registry_find(registry, frl_str_of(rule->kind)))
            status = cli_refuse(FRL_UNKNOWN_KIND, "a rule is for the kind %s, which the registry lacks",
                                rule->kind);
    return status;
}

int cli_check_project(const cli_call *call, cli_checked *out, const char *path) {
    const frl_registry *registry = call->records.registry;
    const char *digest = registry->digests[FRL_BLAKE2B_256];
    const frl_kind *own_kind = frl_registry_find(registry, frl_str_of("SchemaRegistry"));
    if (check_file(call, (expectation){path, digest, own_kind, FRL_REGISTRY_MISSING, FRL_GENERATED_DRIFT}) !=
        CLI_DONE)
        return CLI_REFUSED;

    int status = check_rules(registry);
    *out = (cli_checked){0};
    for (const frl_kind *kind = registry->kinds; kind < registry->kinds + registry->count; kind++) {
        if (kind->is_inherited) continue;
        out->entries++;
        status |= check_file(call, (expectation){kind->schema_path, kind->schema_digest, NULL,
                                                 FRL_SCHEMA_MISSING, FRL_SCHEMA_DIGEST_MISMATCH});
        for (const char *const *golden = kind->golden_paths; *golden; golden++, out->goldens++)
            status |= check_file(
                call, (expectation){*golden, NULL, kind, FRL_FIXTURE_INVALID, FRL_FIXTURE_INVALID});
    }
    return status;
}
