#include "document.h"

#include "workspace.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void cli_refuse_unread(const cli_call *call, const cli_input *input) {
    frl_status status = input->error ? FRL_IO_ERROR : FRL_LIMIT_EXCEEDED;
    if (call->json) {
        cli_print_json("{\"file\":", input->path);
        printf(",\"valid\":false,\"code\":\"%s\"}\n", frl_status_name(status));
    }
    if (!input->error)
        cli_refuse(status, "%s: larger than %" PRIu32 " bytes; see --max-size", input->path,
                   call->records.max_size);
}

int cli_take_document(cli_document *out, const cli_call *call, cli_input *input) {
    uint32_t limit = call->records.max_size;
    bool is_read = input->total <= limit && cli_input_whole(input, limit).len <= limit && !input->error;
    *out = (cli_document){.path = input->path};
    if (is_read)
        out->json = cli_input_keep(input);
    else
        cli_refuse_unread(call, input);
    return cli_input_close(input, FRL_IO_ERROR) && is_read ? CLI_DONE : CLI_REFUSED;
}

int cli_read_document(cli_document *out, const cli_call *call, const char *path) {
    cli_input input = cli_input_open(path);
    return cli_take_document(out, call, &input);
}

int cli_with_document(const cli_call *call, const char *path, cli_document_action *action) {
    cli_document document;
    int status = cli_read_document(&document, call, path);
    if (status == CLI_DONE) status = action(call, document);
    free((void *)document.json.text);
    return status;
}

frl_context *cli_validate_record(frl_verdict *out, const cli_call *call, const frl_kind *entry,
                                 frl_json json) {
    const frl_records *records = &call->records;
    cli_kind kind = cli_named_kind(call);
    frl_context *cx = cli_usual_context(json.len);
    frl_status status;
    do {
        status = entry ? frl_record_validate_as(cx, out, records, entry, json)
                       : frl_record_validate(cx, out, records, kind.name, kind.version, json);
    } while (status == FRL_NO_SPACE && cli_context_grow(frl_record_memory(records->registry, json.len)));
    return cx;
}
