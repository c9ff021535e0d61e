#include "document.h"
#include "input.h"
#include "workspace.h"

#include <stdio.h>

static int print_digest(const cli_call *call, const frl_digest *digest) {
    frl_digest_text spelt = frl_digest_format(digest);
    printf(call->json ? "{\"digest\":\"%s\"}\n" : "%s\n", spelt.text);
    return CLI_DONE;
}

static int digest_record(const cli_call *call, cli_document document) {
    frl_context *cx = cli_context(FRL_CANON_MEMORY(document.json.len));
    frl_digest digest;
    if (frl_digest_record(cx, &digest, call->records.ports, call->records.algorithm, cli_profile(call),
                          document.json) != FRL_OK)
        return cli_refuse_document(document, &cx->error, NULL, call->json);
    return print_digest(call, &digest);
}

static int digest_blob(const cli_call *call, const char *path) {
    frl_hasher hasher;
    frl_hasher_begin(&hasher, call->records.ports, call->records.algorithm);
    cli_input input = cli_input_open(path);
    for (frl_str block; cli_input_block(&input, &block);) frl_hasher_update(&hasher, block.text, block.len);
    frl_digest digest;
    frl_status status = frl_hasher_finish(&hasher, &digest);
    if (!cli_input_close(&input, FRL_IO_ERROR)) return CLI_REFUSED;
    return status == FRL_OK ? print_digest(call, &digest) : cli_refuse(status, "%s: hashing failed", path);
}

static int run(const cli_call *call) {
    const char *path = cli_only_file(call);
    if (cli_value(call, "record")) return cli_with_document(call, path, digest_record);
    if (cli_value(call, "profile") || cli_value(call, "max-size"))
        cli_wrong_usage(call, "--profile and --max-size go with --record");
    return digest_blob(call, path);
}

const cli_command cli_digest = {
    .name = "digest",
    .operands = "FILE",
    .summary = "Print the digest of a file, or of the JSON value in it",
    .details =
        "A blob digest covers the exact bytes, of any number. A record digest covers the canonical form, so "
        "layout and member order do not change it.",
    .options =
        {
            {"record", NULL, "print the record digest, not the blob digest"},
            CLI_PROFILE_OPTION,
            CLI_ALGORITHM_OPTION,
            CLI_JSON_OPTION,
            CLI_MAX_SIZE_OPTION,
        },
    .run = run,
};
