/* seal and unseal: a record of a kind without IDs goes into a store inside an envelope. */
#include "document.h"
#include "frl_classification.h"
#include "frl_seal.h"
#include "frl_time.h"
#include "storing.h"
#include "workspace.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct sealing {
    frl_artifact_envelope envelope;
    char id[FRL_ID_SIZE(sizeof "rec" - 1)], now[FRL_TIME_SIZE];
    char *text;
    size_t cap, len;
} sealing;

static frl_status fill_header(sealing *out, const cli_call *call, frl_classification classification) {
    const frl_ports *ports = call->records.ports;
    const char *id = cli_value(call, "id");
    const char *created_at = cli_value(call, "created-at");
    const char *retention = cli_value(call, "retention");
    frl_time now;
    frl_status status = frl_id_new(&(frl_id_generator){.ports = ports}, out->id, sizeof out->id, "rec");
    if (status == FRL_OK) status = frl_time_now(&now, ports);
    if (status == FRL_OK) status = frl_time_format(out->now, now);
    out->envelope = (frl_artifact_envelope){
        .id = frl_str_of(id ? id : out->id),
        .id_origin = FRL_ARTIFACT_ENVELOPE_ID_ORIGIN_NATIVE,
        .producer_actor_id = frl_str_of(cli_required(call, "created-by")),
        .created_at = frl_str_of(created_at ? created_at : out->now),
        .retention = frl_str_of(retention ? retention : "durable"),
    };
    frl_str name = frl_str_of(frl_classification_name(classification));
    return frl_artifact_envelope_classification_from_name(&out->envelope.classification, name.text, name.len)
               ? status
               : FRL_UNKNOWN_CLASSIFICATION;
}

/* Grows the context and the buffer until both suffice. Gives the context, whose error is the result. */
static frl_context *write_envelope(sealing *s, frl_verdict *verdict, const cli_call *call, frl_json record) {
    const frl_kind *kind = verdict->kind;
    frl_context *cx = cli_usual_context(record.len);
    for (;;) {
        frl_context_reset(cx);
        frl_status status = frl_envelope_set_payload(cx, &s->envelope, kind, record);
        if (status == FRL_OK)
            status = frl_seal_envelope(cx, verdict, &call->records, &s->envelope, s->text, s->cap, &s->len);
        if (status != FRL_NO_SPACE) return cx;
        if (s->len > s->cap) {
            s->cap = s->len;
            s->text = cli_or_exit(realloc(s->text, s->cap));
        } else if (!cli_context_grow(2 * frl_record_memory(call->records.registry, record.len + s->cap))) {
            return cx;
        }
    }
}

static int seal(const cli_call *call, cli_document document) {
    frl_verdict verdict;
    const frl_context *cx = cli_validate_record(&verdict, call, NULL, document.json);
    if (cx->error.status != FRL_OK) return cli_refuse_document(document, &cx->error, &verdict, false);
    frl_classification classification = verdict.classification;
    if (!verdict.has_classification && !cli_value(call, "classification"))
        cli_wrong_usage(call, "the record states no classification, so --classification is required");
    if (cli_value(call, "classification") && !cli_classification(call, &classification, "classification"))
        return CLI_REFUSED;

    sealing s = {0};
    frl_status status = fill_header(&s, call, classification);
    if (status != FRL_OK) return cli_refuse(status, "%s", frl_status_meaning(status));
    cx = write_envelope(&s, &verdict, call, document.json);
    frl_json envelope = {s.text, FRL_LESSER(s.len, s.cap)};
    frl_refusal why = {.error = cx->error, .text = envelope, .schema = verdict.schema};
    int outcome = cx->error.status == FRL_OK ? cli_print_line(envelope)
                                             : cli_refuse_for(cx->error.status, "the envelope", &why);
    free(s.text);
    return outcome;
}

static int run_seal(const cli_call *call) {
    cli_required(call, "created-by");
    return cli_with_document(call, cli_only_file(call), seal);
}

const cli_command cli_seal = {
    .name = "seal",
    .operands = "FILE --created-by ACTOR",
    .summary = "Put a record into an envelope, which has an ID",
    .details = "A store takes only records with a typed ID and a classification. Seal any other, and put the "
               "envelope that is printed.",
    .options =
        {
            {"created-by", "ACTOR", "who makes the envelope"},
            {"kind", "K[@VERSION]", "the record's kind, which it may also name itself"},
            {"classification", "CLASS",
             "of the envelope, and not below the record's (default: the record's)"},
            {"retention", "TEXT", "how long it is to be kept (default: durable)"},
            {"id", "ID", "the envelope's (default: a new one)"},
            {"created-at", "TIME", "in UTC (default: now)"},
            CLI_ALGORITHM_OPTION,
            CLI_MAX_SIZE_OPTION,
        },
    .run = run_seal,
};

static int unseal(const cli_call *call, cli_document document) {
    frl_context *cx = cli_usual_context(document.json.len);
    frl_json record;
    frl_status status;
    do status = frl_envelope_payload(cx, &record, &call->records, document.json);
    while (status == FRL_NO_SPACE &&
           cli_context_grow(frl_record_memory(call->records.registry, document.json.len)));
    if (status == FRL_OK) return cli_print_line(record);
    return cli_refuse_for(status, document.path, &(frl_refusal){.error = cx->error, .text = document.json});
}

static int run_unseal(const cli_call *call) {
    return cli_with_document(call, cli_only_file(call), unseal);
}

const cli_command cli_unseal = {
    .name = "unseal",
    .operands = "FILE",
    .summary = "Check an envelope, and print the record in it",
    .details = "For a legacy import, that is the source record.",
    .options = {CLI_MAX_SIZE_OPTION},
    .run = run_unseal,
};
