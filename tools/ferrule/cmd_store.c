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

static int print_receipt(const cli_call *call, frl_job *job, const frl_authority *authority) {
    const char *id = call->operands[1];
    frl_frozen frozen;
    frl_status status = frl_store_get_receipt(job, &frozen, id, authority);
    return status == FRL_OK ? cli_print_line(frozen.json)
                            : cli_refuse_job(job, status, (cli_document){.path = id});
}

static int read_receipt(const cli_call *call, frl_job *job) {
    frl_authority authority;
    return cli_authority(call, &authority) ? print_receipt(call, job, &authority) : CLI_REFUSED;
}

static int tombstone(const cli_call *call, frl_job *job) {
    const char *id = call->operands[1];
    frl_status status = frl_store_tombstone(job, id);
    if (status != FRL_OK) return cli_refuse_job(job, status, (cli_document){.path = id});
    cli_print_json("{\"artifact_id\":", id);
    puts(",\"result\":\"tombstoned\"}");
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
    /* `get` takes every ID that `list` shows, but a receipt has a reference only if it was also put. */
    if (status == FRL_ARTIFACT_UNAVAILABLE && !job->why.cause && strcmp(action, "get") == 0 &&
        frl_id_check(frl_str_of(id), "freeze", FRL_NATIVE) == FRL_OK)
        return print_receipt(call, job, &authority);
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
    {"remove-blob", 1, "root", ALWAYS, FRL_STORE_OPEN, cli_remove_blob},
    {"receipt", 1, "ceiling", ALWAYS "ceiling", FRL_STORE_OPEN, read_receipt},
    {"list", 0, "ceiling", ALWAYS "ceiling kind all", FRL_STORE_INSPECT, cli_list_store},
    {"tombstone", 1, "root", ALWAYS, FRL_STORE_OPEN, tombstone},
    {"gc", 0, "root", ALWAYS "dry-run", FRL_STORE_OPEN, cli_gc_store},
    {"sync", 1, "root", ALWAYS, FRL_STORE_INSPECT, cli_sync_store},
    {"check", 0, "root", ALWAYS, FRL_STORE_INSPECT, cli_check_store},
};

static int run(const cli_call *call) {
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        if (!cli_is_action(call, actions[i].name, actions[i].operands, actions[i].operands)) continue;
        cli_allow_only(call, actions[i].options);
        cli_required(call, actions[i].required);
        frl_store_mode mode = cli_value(call, "dry-run") ? FRL_STORE_INSPECT : actions[i].mode;
        return cli_with_store(call, "root", mode, actions[i].run);
    }
    cli_wrong_usage(call,
                    "expected init, put FILE, head|get|verify|receipt|tombstone ID, materialize ID DEST, "
                    "put-blob FILE, get-blob|verify-blob|remove-blob DIGEST, list, check, gc, or sync DEST");
}

const cli_command cli_store = {
    .name = "store",
    .operands = "--root DIR init\n"
                "--root DIR put FILE --created-by ACTOR\n"
                "--root DIR head|get|verify|receipt ID --ceiling CLASS\n"
                "--root DIR materialize ID DEST --ceiling CLASS\n"
                "--root DIR list --ceiling CLASS\n"
                "--root DIR put-blob FILE --classification CLASS\n"
                "--root DIR get-blob|verify-blob DIGEST --ceiling CLASS\n"
                "--root DIR tombstone ID\n"
                "--root DIR remove-blob DIGEST\n"
                "--root DIR check|gc\n"
                "--root DIR sync DEST",
    .summary = "Keep records and blobs in a content-addressed store",
    .details =
        "put and head print the ArtifactRef, and get the exact bytes, once they are verified. receipt "
        "prints a FreezeReceipt, by its own ID or its candidate's. A write that has succeeded survives "
        "power loss, and one that has not may be repeated. tombstone withdraws a record for good, and "
        "remove-blob gives up a blob; gc then frees their bytes, and what crashes left. sync copies "
        "what DEST lacks, and makes DEST if it is missing. check verifies everything and changes nothing; "
        "it fails only on damage. All are safe beside writers.",
    .options =
        {
            {"root", "DIR", "the store's folder, or s3://BUCKET/PREFIX"},
            {"algorithm", "A", "blake2b-256 (the default for init) or sha256; a store keeps it for life"},
            {"created-by", "ACTOR", "for put: who stores the record"},
            {"created-at", "TIME", "for put: in UTC (default: now)"},
            {"parents", "ID,...", "for put: the ArtifactRefs that the record was made from"},
            {"kind", "K[@VERSION]", "for put: the kind that the record must be; for list: the kind to show"},
            {"classification", "CLASS", "for put-blob; for put, what the record must state"},
            {"expect", "DIGEST", "for put and put-blob: refuse other bytes"},
            CLI_CEILING_OPTION,
            {"all", NULL, "for list: show tombstoned records too"},
            {"dry-run", NULL, "for gc: tell what would be freed, and change nothing"},
            {"json", NULL, "for list, check, gc and sync: print one object to a line"},
            CLI_MAX_SIZE_OPTION,
        },
    .run = run,
};
