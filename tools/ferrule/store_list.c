#include "store_actions.h"

#include "frl_classification.h"
#include "progress.h"

#include <inttypes.h>
#include <stdio.h>

static frl_status print_object(void *user, const frl_listed *listed) {
    (void)user;
    cli_progress_clear();
    printf("{\"id\":\"%s\"", listed->id);
    cli_print_json(",\"kind\":", listed->kind);
    if (listed->candidate_id) printf(",\"candidate_id\":\"%s\"", listed->candidate_id);
    printf(",\"version\":\"%s\",\"classification\":\"%s\",\"availability\":\"%s\",\"created_at\":\"%s\","
           "\"digest\":\"%s\",\"size_bytes\":%" PRIu64 "}\n",
           listed->version, frl_classification_name(listed->classification), listed->availability,
           listed->created_at, listed->digest, listed->size);
    return ferror(stdout) ? FRL_IO_ERROR : FRL_OK;
}

static frl_status print_columns(void *user, const frl_listed *listed) {
    (void)user;
    /* The schema of a reference pins down every column but the kind. */
    int kind_len =
        (int)strspn(listed->kind, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789");
    cli_progress_clear();
    printf("%s %.*s@%s %s %s %" PRIu64 " %s\n", listed->id, kind_len, listed->kind, listed->version,
           frl_classification_name(listed->classification), listed->created_at, listed->size,
           listed->candidate_id ? listed->candidate_id : listed->availability);
    return ferror(stdout) ? FRL_IO_ERROR : FRL_OK;
}

int cli_list_store(const cli_call *call, frl_job *job) {
    frl_authority authority;
    if (!cli_authority(call, &authority)) return CLI_REFUSED;
    cli_kind kind = cli_named_kind(call);
    frl_list_query query = {&authority, kind.name, kind.version, cli_value(call, "all")};
    frl_status status = frl_store_list(job, call->json ? print_object : print_columns, NULL, query);
    cli_progress_clear();
    if (ferror(stdout)) return CLI_REFUSED; /* The dispatcher tells why. */
    return status == FRL_OK ? CLI_DONE
                            : cli_refuse_job(job, status, (cli_document){.path = cli_value(call, "root")});
}
