#include "document.h"
#include "input.h"

#include <stdio.h>

typedef struct counts {
    size_t valid, invalid, quarantined;
} counts;

static counts totals;

/* Returns NULL once it has reported a failure. */
static const frl_kind *validate(const cli_call *call, cli_document document) {
    frl_verdict verdict;
    const frl_context *cx = cli_validate_record(&verdict, call, NULL, document.json);
    frl_status status = cx->error.status;
    if (status == FRL_OK) {
        totals.valid++;
        return verdict.kind;
    }
    ++*(frl_is_quarantined(status) ? &totals.quarantined : &totals.invalid);
    cli_refuse_document(document, &cx->error, &verdict, call->json);
    return NULL;
}

static int validate_whole(const cli_call *call, cli_document document) {
    const frl_kind *kind = validate(call, document);
    if (!kind) return CLI_REFUSED;
    if (call->json) {
        cli_print_json("{\"file\":", document.path);
        printf(",\"valid\":true,\"kind\":\"%s\",\"version\":\"%s\"}\n", kind->name, kind->version);
    } else {
        printf("%s: valid %s %s\n", document.path, kind->name, kind->version);
    }
    return CLI_DONE;
}

static bool is_blank(frl_json line) {
    size_t i = line.len >= 3 && memcmp(line.text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    while (i < line.len && (line.text[i] == ' ' || (line.text[i] >= '\t' && line.text[i] <= '\r'))) i++;
    return i == line.len;
}

static int validate_lines(const cli_call *call, const char *path) {
    size_t limit = call->records.max_size;
    cli_input input = cli_input_open(path);
    int status = CLI_DONE;
    for (cli_document document = {.path = path, .line = 1}; cli_input_line(&input, &document.json, limit);
         document.line++)
        if ((document.json.len > limit || !is_blank(document.json)) && !validate(call, document))
            status = CLI_REFUSED;
    return cli_input_close(&input, FRL_IO_ERROR) ? status : CLI_REFUSED;
}

static int run(const cli_call *call) {
    if (call->operand_count == 0) cli_wrong_usage(call, "name a FILE, or - for standard input");
    bool by_line = cli_value(call, "jsonl");
    int status = CLI_DONE;
    for (size_t i = 0; i < call->operand_count; i++) {
        const char *path = call->operands[i];
        status |= by_line ? validate_lines(call, path) : cli_with_document(call, path, validate_whole);
    }
    if (by_line)
        printf(call->json ? "{\"valid_count\":%zu,\"invalid_count\":%zu,\"quarantined_count\":%zu}\n"
                          : "%zu valid, %zu invalid, %zu quarantined\n",
               totals.valid, totals.invalid, totals.quarantined);
    if (totals.quarantined > 0 && (by_line || call->operand_count > 1))
        cli_refuse(FRL_QUARANTINED, "%zu of the records must be set aside", totals.quarantined);
    return status;
}

const cli_command cli_validate = {
    .name = "validate",
    .operands = "FILE...",
    .summary = "Check records against their registered kinds",
    .details =
        "A record names its own kind and version, unless its kind has no header. One of an unknown kind or "
        "version is quarantined: it is reported with its blob digest. With --jsonl, blank lines are skipped, "
        "only bad lines are reported, and counts come last.",
    .options =
        {
            {"kind", "K[@VERSION]", "the kind that every record must be"},
            {"jsonl", NULL, "take each line as a record"},
            CLI_JSON_OPTION,
            CLI_ALGORITHM_OPTION,
            CLI_MAX_SIZE_OPTION,
        },
    .run = run,
};
