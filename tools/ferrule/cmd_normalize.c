#include "document.h"
#include "internal/layers/frl_result.h"
#include "internal/layers/frl_size.h"
#include "workspace.h"

#include <stdio.h>

/* Parses and writes in one context. `document` becomes the text that the result or the error refers to. */
static frl_status rewrite(frl_context *cx, frl_verdict *verdict, cli_document *document,
                          const cli_call *call) {
    const frl_kind *kind = verdict->kind;
    void *value = frl_allocate(cx, kind->size);
    if (!value) return frl_set_status(cx, FRL_NO_SPACE);
    FRL_REQUIRE(kind->parse(cx, value, document->json.text, document->json.len));
    /* The written form may be the longer one, and then the first try gives its size. */
    for (size_t cap = document->json.len, len;; cap = len) {
        char *text = frl_allocate(cx, cap);
        if (!text) return frl_set_status(cx, FRL_NO_SPACE);
        frl_status status = frl_record_write(cx, verdict, &call->records, kind, value, text, cap, &len);
        if (status != FRL_NO_SPACE) document->json = (frl_json){text, len};
        if (len <= cap) return status;
    }
}

static int normalize(const cli_call *call, cli_document document) {
    frl_verdict read;
    frl_context *cx = cli_validate_record(&read, call, NULL, document.json);
    if (cx->error.status != FRL_OK) return cli_refuse_document(document, &cx->error, &read, false);

    size_t most = frl_size_product(4, frl_record_memory(call->records.registry, document.json.len));
    frl_verdict written;
    frl_status status;
    do {
        written = read;
        status = rewrite(cx, &written, &document, call);
    } while (status == FRL_NO_SPACE && cli_context_grow(most));
    if (status != FRL_OK) return cli_refuse_document(document, &cx->error, &written, false);
    fwrite(document.json.text, 1, document.json.len, stdout);
    return CLI_DONE;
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
