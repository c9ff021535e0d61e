#include "progress.h"
#include "store_actions.h"
#include "workspace.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static int describe(const cli_call *call, frl_job *job) {
    (void)call;
    printf("{\"algorithm\":\"%s\",\"format_version\":%d}\n",
           frl_algorithm_name(frl_store_algorithm(job->store)), FRL_STORE_FORMAT);
    return CLI_DONE;
}

static int put_document(const cli_call *call, frl_job *job, cli_document document) {
    const char *listed = cli_value(call, "parents");
    char *ids = cli_or_exit(strdup(listed ? listed : ""));
    const char **parents = cli_or_exit(calloc(strlen(ids) + 1, sizeof *parents));
    cli_kind kind = cli_named_kind(call);
    frl_submission submission = {
        .body = document.json,
        .created_by = cli_required(call, "created-by"),
        .identity = {.kind = kind.name,
                     .version = kind.version,
                     .classification = cli_value(call, "classification")},
        .parents = parents,
        .expected_digest = cli_value(call, "expect"),
        .created_at = cli_value(call, "created-at"),
    };
    for (char *rest = *ids ? ids : NULL; rest;) parents[submission.parent_count++] = strsep(&rest, ",");
    frl_artifact artifact;
    frl_status status = frl_store_put(job, &artifact, &submission);
    free(parents);
    free(ids);
    return status == FRL_OK ? cli_print_line(artifact.ref_json) : cli_refuse_job(job, status, document);
}

static int put(const cli_call *call, frl_job *job) {
    return cli_with_file(call, job, call->operands[1], put_document);
}

static int print_artifact(const char *action, const frl_artifact *artifact) {
    const frl_artifact_ref *ref = &artifact->ref;
    if (strcmp(action, "head") == 0) return cli_print_line(artifact->ref_json);
    if (strcmp(action, "get") == 0) {
        fwrite(artifact->body.text, 1, artifact->body.len, stdout);
        return CLI_DONE;
    }
    printf("{\"artifact_id\":\"%s\",", ref->artifact_id.text);
    if (strcmp(action, "verify") == 0) {
        fputs("\"result\":\"verified\",", stdout);
        return cli_print_blob(&artifact->blob);
    }
    printf("\"destination_digest\":\"%s\",\"result\":\"materialized\",\"size_bytes\":%" PRIu64 "}\n",
           ref->digest.text, ref->size_bytes);
    return CLI_DONE;
}

static int read_artifact(const cli_call *call, frl_job *job) {
    frl_authority authority;
    if (!cli_authority(call, &authority)) return CLI_REFUSED;
    const char *action = call->operands[0];
    const char *id = call->operands[1];
    frl_artifact artifact;
    frl_status status;
    if (strcmp(action, "materialize") == 0)
        status = frl_posix_materialize(job, &artifact, id, &authority,
                                       (frl_posix_path){&frl_posix_system, call->operands[2]});
    else
        status =
            (strcmp(action, "head") == 0 ? frl_store_head : frl_store_get)(job, &artifact, id, &authority);
    cli_progress_clear();
    return status == FRL_OK ? print_artifact(action, &artifact)
                            : cli_refuse_job(job, status, (cli_document){.path = id});
}

#define ALWAYS "root algorithm json max-size "

static const struct {
    const char *name;
    size_t operands;
    const char *required, *options;
    frl_store_mode mode;
    cli_store_action *run;
} actions[] = {
    {"init", 0, "root", ALWAYS, FRL_STORE_CREATE, describe},
    {"put", 1, "created-by", ALWAYS "created-by created-at parents kind classification expect",
     FRL_STORE_OPEN, put},
    {"head", 1, "ceiling", ALWAYS "ceiling", FRL_STORE_OPEN, read_artifact},
    {"get", 1, "ceiling", ALWAYS "ceiling", FRL_STORE_OPEN, read_artifact},
    {"verify", 1, "ceiling", ALWAYS "ceiling", FRL_STORE_OPEN, read_artifact},
    {"materialize", 2, "ceiling", ALWAYS "ceiling", FRL_STORE_OPEN, read_artifact},
    {"put-blob", 1, "classification", ALWAYS "classification expect", FRL_STORE_OPEN, cli_put_blob},
    {"get-blob", 1, "ceiling", ALWAYS "ceiling", FRL_STORE_OPEN, cli_get_blob},
    {"verify-blob", 1, "ceiling", ALWAYS "ceiling", FRL_STORE_OPEN, cli_verify_blob},
    {"check", 0, "root", ALWAYS, FRL_STORE_INSPECT, cli_check_store},
};

static int run(const cli_call *call) {
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        if (!cli_is_action(call, actions[i].name, actions[i].operands, actions[i].operands)) continue;
        cli_allow_only(call, actions[i].options);
        cli_required(call, actions[i].required);
        return cli_with_store(call, "root", actions[i].mode, actions[i].run);
    }
    cli_wrong_usage(call, "expected init, put FILE, head|get|verify ID, materialize ID DEST, put-blob FILE, "
                          "get-blob|verify-blob DIGEST, or check");
}

const cli_command cli_store = {
    .name = "store",
    .operands =
        "--root DIR init\n--root DIR put FILE --created-by ACTOR\n--root DIR head|get|verify ID --ceiling "
        "CLASS\n"
        "--root DIR materialize ID DEST --ceiling CLASS\n--root DIR put-blob FILE --classification CLASS\n"
        "--root DIR get-blob|verify-blob DIGEST --ceiling CLASS\n--root DIR check",
    .summary = "Keep records and blobs in a content-addressed store",
    .details =
        "put and head print the ArtifactRef, and get the exact bytes, once they are verified. A write that "
        "has "
        "succeeded survives power loss, and one that has not may be repeated. check verifies everything and "
        "changes nothing; it fails on damage, but not on the orphans that a crash leaves.",
    .options =
        {
            {"root", "DIR", "the store's folder"},
            {"algorithm", "A", "blake2b-256 (the default for init) or sha256; a store keeps it for life"},
            {"created-by", "ACTOR", "for put: who stores the record"},
            {"created-at", "TIME", "for put: in UTC (default: now)"},
            {"parents", "ID,...", "for put: the ArtifactRefs that the record was made from"},
            {"kind", "K[@VERSION]", "for put: the kind that the record must be"},
            {"classification", "CLASS", "for put-blob; for put, what the record must state"},
            {"expect", "DIGEST", "for put and put-blob: refuse other bytes"},
            CLI_CEILING_OPTION,
            {"json", NULL, "for check: print an object for each finding, and one of totals"},
            CLI_MAX_SIZE_OPTION,
        },
    .run = run,
};
