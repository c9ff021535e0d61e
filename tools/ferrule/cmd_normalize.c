#include "document.h"
#include "workspace.h"

#include <stdio.h>
#include <stdlib.h>

/* The written form may be the longer one. Returns the size that it needs if `cap` is too small, and else 0.
 */
static size_t try_writing(const cli_call *call, cli_document document, const frl_kind *kind, size_t cap,
                          int *exit_status) {
    frl_context *cx = cli_context(2 * frl_record_memory(call->records.registry, cap));
    void *value = cli_or_exit(malloc(kind->size));
    char *text = cli_or_exit(malloc(cap));
    frl_verdict verdict = {.schema = kind->schema};
    size_t len = 0;
    frl_status status = kind->parse(cx, value, document.json.text, document.json.len);
    if (status == FRL_OK) {
        status = frl_record_write(cx, &verdict, &call->records, kind, value, text, cap, &len);
        document.json = (frl_json){text, len};
    }
    if (status == FRL_OK)
        fwrite(text, 1, len, stdout);
    else if (len <= cap)
        *exit_status = cli_refuse_document(document, &cx->error, &verdict, false);
    free(text);
    free(value);
    return len > cap ? len : 0;
}

static int normalize(const cli_call *call, cli_document document) {
    cli_kind kind = cli_named_kind(call);
    frl_context *cx = cli_context(frl_record_memory(call->records.registry, document.json.len));
    frl_verdict verdict;
    if (frl_record_validate(cx, &verdict, &call->records, kind.name, kind.version, document.json) != FRL_OK)
        return cli_refuse_document(document, &cx->error, &verdict, false);
    int status = CLI_DONE;
    for (size_t cap = document.json.len; cap > 0;)
        cap = try_writing(call, document, verdict.kind, cap, &status);
    return status;
}

static int run(const cli_call *call) {
    return cli_with_document(call, cli_only_file(call), normalize);
}

const cli_command cli_normalize = {
    .name = "normalize",
    .operands = "FILE",
    .summary = "Read a record, and print it as its kind is written",
    .details = "The output is canonical, with no final newline. Only an active version is written.",
    .options = {{"kind", "K[@VERSION]", "the record's kind, which it may also name itself"},
                CLI_MAX_SIZE_OPTION},
    .run = run,
};
