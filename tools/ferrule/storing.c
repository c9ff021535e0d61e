#include "storing.h"

#include "document.h"
#include "frl_classification.h"
#include "progress.h"
#include "storage_ports.h"

#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { MIB_SHIFT = 20, LONGEST_PATH = 1024 };

static void show_progress(void *user, uint64_t done, uint64_t total, const char *unit) {
    const cli_call *call = user;
    int shift = strcmp(unit, "bytes") == 0 ? MIB_SHIFT : 0;
    cli_progress(call->command->name, done >> shift, total >> shift, shift ? "MiB" : unit);
}

frl_job cli_job(const cli_call *call) {
    return (frl_job){.progress = show_progress, .user = (void *)call};
}

bool cli_open_store(cli_open *out, frl_job *job, const cli_call *call, const char *root, frl_store_mode mode,
                    const frl_algorithm *algorithm) {
    *out = (cli_open){0};
    if (!cli_open_storage(&out->storage, root, mode)) return false;
    frl_status status = frl_store_open(job, &out->storage, &call->records, mode, algorithm);
    out->store = job->store;
    if (status != FRL_OK) cli_refuse_job(job, status, (cli_document){.path = root});
    return status == FRL_OK;
}

void cli_close_store(cli_open *open) {
    frl_store_close(open->store);
    cli_close_storage(&open->storage);
}

int cli_with_store(const cli_call *call, const char *option, frl_store_mode mode, cli_store_action *action) {
    frl_job job = cli_job(call);
    cli_open open;
    const frl_algorithm *algorithm = cli_value(call, "algorithm") ? &call->records.algorithm : NULL;
    bool is_open = cli_open_store(&open, &job, call, cli_required(call, option), mode, algorithm);
    int outcome = is_open ? action(call, &job) : CLI_REFUSED;
    frl_job_clear(&job);
    cli_close_store(&open);
    return outcome;
}

const char *cli_required(const cli_call *call, const char *option) {
    const char *value = cli_value(call, option);
    if (!value) cli_wrong_usage(call, "--%s is required", option);
    return value;
}

void cli_allow_only(const cli_call *call, const char *options) {
    for (size_t i = 0; i < CLI_MOST_OPTIONS; i++) {
        if (!call->values[i]) continue;
        const char *name = call->command->options[i].name;
        bool is_allowed = false;
        for (const char *option = options; *option; option += strspn(option, " ")) {
            size_t len = strcspn(option, " ");
            is_allowed |= frl_same_text(option, len, name, strlen(name));
            option += len;
        }
        if (!is_allowed) cli_wrong_usage(call, "--%s does not go with this action", name);
    }
}

bool cli_classification(const cli_call *call, frl_classification *out, const char *option) {
    frl_status status = frl_classification_parse(out, frl_str_of(cli_required(call, option)));
#define LISTED(CONSTANT, name) " " name
    if (status != FRL_OK) cli_refuse(status, "--%s takes one of:" FRL_CLASSIFICATIONS(LISTED), option);
#undef LISTED
    return status == FRL_OK;
}

bool cli_authority(const cli_call *call, frl_authority *out) {
    static const char *const operations[] = {"artifact.read", NULL};
    static const char *const resources[] = {"*", NULL};
    *out = (frl_authority){.actor_id = "ferrule", .operations = operations, .resources = resources};
    return cli_classification(call, &out->ceiling, "ceiling");
}

int cli_with_file(const cli_call *call, frl_job *job, const char *path, cli_job_action *action) {
    cli_document document;
    int outcome = cli_read_document(&document, call, path);
    if (outcome == CLI_DONE) outcome = action(call, job, document);
    free((char *)document.json.text);
    return outcome;
}

/* A candidate chooses its own file names, so they must not reach a terminal as they are. */
static void make_printable(char *text) {
    while (*text) {
        utf8proc_int32_t code_point;
        utf8proc_ssize_t len = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code_point);
        if (len > 0 && utf8proc_category(code_point) != UTF8PROC_CATEGORY_CC)
            text += len;
        else
            *text++ = '?';
    }
}

int cli_refuse_job(const frl_job *job, frl_status status, cli_document subject) {
    const frl_refusal *why = &job->why;
    if (why->text.text && why->text.text == subject.json.text && why->error.status == status)
        return cli_refuse_document(subject, &why->error, &job->verdict, false);
    if (why->text.text) return cli_refuse_for(status, subject.path, why);
    char path[LONGEST_PATH] = "";
    if (why->path) snprintf(path, sizeof path, " %s:", why->path);
    make_printable(path);
    const char *remedy = status == FRL_ARTIFACT_ID_UNSUPPORTED ? "; `ferrule seal` makes one" : "";
    return cli_refuse(
        status, "%s:%s %s%s", job->failed_storage ? job->failed_storage->name : subject.path, path,
        why->cause && why->error.status == status ? why->cause : frl_status_meaning(status), remedy);
}

int cli_print_line(frl_json json) {
    cli_progress_clear();
    fwrite(json.text, 1, json.len, stdout);
    putchar('\n');
    return CLI_DONE;
}
