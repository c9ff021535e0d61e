#include "document.h"
#include "large_record.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct counts {
    size_t valid, invalid, quarantined;
} counts;

static counts totals;

static void count(frl_status status) {
    if (status == FRL_OK)
        totals.valid++;
    else
        ++*(frl_is_quarantined(status) ? &totals.quarantined : &totals.invalid);
}

/* Returns NULL once it has reported a failure. */
static const frl_kind *validate(const cli_call *call, cli_document document) {
    frl_verdict verdict;
    const frl_context *cx = cli_validate_record(&verdict, call, NULL, document.json);
    count(cx->error.status);
    if (cx->error.status == FRL_OK) return verdict.kind;
    cli_refuse_document(document, &cx->error, &verdict, call->json);
    return NULL;
}

/* The same for a file of one record. */
static const frl_kind *validate_input(const cli_call *call, cli_input *input) {
    frl_status status;
    frl_verdict verdict;
    if (cli_is_large(call, input) && cli_validate_large(&status, &verdict, call, input)) {
        count(status);
        return cli_input_close(input, FRL_IO_ERROR) && status == FRL_OK ? verdict.kind : NULL;
    }
    cli_document document;
    const frl_kind *kind =
        cli_take_document(&document, call, input) == CLI_DONE ? validate(call, document) : NULL;
    free((void *)document.json.text);
    return kind;
}

static int validate_file(const cli_call *call, const char *path) {
    cli_input input = cli_input_open(path);
    const frl_kind *kind = validate_input(call, &input);
    if (!kind) return CLI_REFUSED;
    if (call->json) {
        cli_print_json("{\"file\":", path);
        printf(",\"valid\":true,\"kind\":\"%s\",\"version\":\"%s\"}\n", kind->name, kind->version);
    } else {
        printf("%s: valid %s %s\n", path, kind->name, kind->version);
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
        status |= by_line ? validate_lines(call, path) : validate_file(call, path);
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
        "only bad lines are reported, and counts come last. A file over 16 MiB needs --max-size. It is then "
        "read as a stream, in little memory, unless its kind has a rule beyond its schema.",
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
