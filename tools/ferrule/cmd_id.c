#include "command.h"
#include "internal/layers/frl_adapter.h"
#include "progress.h"
#include "report.h"
#include "workspace.h"

#include <stdio.h>
#include <stdlib.h>

enum { IDS_PER_BLOCK = 1 << 16 };

static int refuse(frl_status status) {
    const char *remedy =
        status == FRL_INVALID_PREFIX ? "; use a lowercase letter, then lowercase letters or digits" : "";
    return cli_refuse(status, "%s%s", frl_status_meaning(status), remedy);
}

static void print_id(const cli_call *call, const char *id) {
    printf(call->json ? "{\"id\":\"%s\"}\n" : "%s\n", id);
}

static int mint(const cli_call *call) {
    const char *prefix = call->operands[1];
    uint64_t count = cli_number(call, "count", 1, UINT64_MAX);
    size_t size = FRL_ID_SIZE(strlen(prefix));
    char *id = cli_or_exit(malloc(size));
    frl_id_generator generator = {.ports = call->records.ports};
    frl_status status = FRL_OK;
    for (uint64_t done = 0; done < count && status == FRL_OK && !ferror(stdout); done++) {
        status = frl_id_new(&generator, id, size, prefix);
        if (status == FRL_OK) print_id(call, id);
        if (done % IDS_PER_BLOCK == 0) cli_progress(prefix, done, count, "IDs");
    }
    cli_progress_clear();
    free(id);
    return status == FRL_OK ? CLI_DONE : refuse(status);
}

static int import(const cli_call *call) {
    const char *prefix = call->operands[1];
    frl_str name = frl_str_of(call->operands[call->operand_count - 1]);
    frl_uuid name_space = frl_import_namespace;
    if (call->operand_count == 4 && !frl_uuid_parse(&name_space, frl_str_of(call->operands[2])))
        cli_wrong_usage(call, "NAMESPACE must be a UUID in lowercase");
    size_t size = FRL_ID_SIZE(strlen(prefix));
    char *id = cli_or_exit(malloc(size));
    frl_status status = frl_id_import(id, size, call->records.ports, prefix, &name_space, &name, 1);
    if (status == FRL_OK) print_id(call, id);
    free(id);
    if (status == FRL_INVALID_ID) return cli_refuse(status, "NAME is empty");
    return status == FRL_OK ? CLI_DONE : refuse(status);
}

static int check(const cli_call *call) {
    const char *origin = cli_value(call, "origin");
    bool is_import = origin && strcmp(origin, "legacy_import") == 0;
    if (origin && !is_import && strcmp(origin, "native") != 0)
        cli_wrong_usage(call, "--origin takes native or legacy_import");
    const char *id = call->operands[call->operand_count - 1];
    char *own_prefix = cli_or_exit(strndup(id, strcspn(id, "_")));
    frl_status status =
        frl_id_check(frl_str_of(id), call->operand_count == 3 ? call->operands[1] : own_prefix,
                     is_import ? FRL_LEGACY_IMPORT : FRL_NATIVE);
    free(own_prefix);
    if (status == FRL_INVALID_ID)
        return cli_refuse(status, "the ID holds no UUIDv%d; see --origin", is_import ? 5 : 7);
    if (status != FRL_OK) return refuse(status);
    printf(call->json ? "{\"id\":\"%s\",\"valid\":true}\n" : "%s: valid\n", id);
    return CLI_DONE;
}

static int run(const cli_call *call) {
    bool has_count = cli_value(call, "count");
    bool has_origin = cli_value(call, "origin");
    if (cli_is_action(call, "new", 1, 1) && !has_origin) return mint(call);
    if (cli_is_action(call, "import", 2, 3) && !has_count && !has_origin) return import(call);
    if (cli_is_action(call, "check", 1, 2) && !has_count) return check(call);
    cli_wrong_usage(
        call,
        "expected new PREFIX [--count N], import PREFIX [NAMESPACE] NAME, or check [PREFIX] ID [--origin O]");
}

const cli_command cli_id = {
    .name = "id",
    .operands = "new PREFIX\nimport PREFIX [NAMESPACE] NAME\ncheck [PREFIX] ID",
    .summary = "Mint, derive or check typed IDs",
    .details =
        "new mints rising UUIDv7s. import derives the UUIDv5 of a name, by default in the namespace of "
        "migrated records, where a name looks like LegacyClaim:KEY.",
    .options =
        {
            {"count", "N", "for new: how many (default: 1)"},
            {"origin", "O", "for check: native (the default) or legacy_import"},
            CLI_JSON_OPTION,
        },
    .run = run,
};
