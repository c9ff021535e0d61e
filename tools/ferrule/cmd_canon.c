#include "document.h"
#include "workspace.h"

#include <stdio.h>

static void print(void *stream, const char *bytes, size_t len) {
    fwrite(bytes, 1, len, stream);
}

static int canonicalize(const cli_call *call, cli_document document) {
    static char buffer[64 << 10]; /* The usual 4 KiB would take a system call for every few records. */
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    frl_json json = document.json;
    frl_context *cx = cli_context(FRL_CANON_MEMORY(json.len));
    if (frl_canon_stream(cx, cli_profile(call), print, stdout, json.text, json.len) == FRL_OK)
        return CLI_DONE;
    return cli_refuse_document(document, &cx->error, NULL, false);
}

static int run(const cli_call *call) {
    return cli_with_document(call, cli_only_file(call), canonicalize);
}

const cli_command cli_canon = {
    .name = "canon",
    .operands = "FILE",
    .summary = "Print the canonical form of a JSON document",
    .details = "The form is that of RFC 8785, with no final newline. Only jcs-rfc8785-v1 admits fractions.",
    .options = {CLI_PROFILE_OPTION, CLI_MAX_SIZE_OPTION},
    .run = run,
};
