#include "storing.h"

#include "frl_classification.h"
#include "input.h"
#include "progress.h"

#include <stdio.h>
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

int cli_with_store(const cli_call *call, const char *option, frl_store_mode mode, cli_store_action *action) {
    const char *root = cli_required(call, option);
    frl_job job = cli_job(call);
    frl_storage_port storage;
    frl_status status = frl_posix_open(&storage, &frl_posix_system, root, mode);
    if (status == FRL_STORE_PATH_INVALID)
        job.detail = mode == FRL_STORE_CREATE
                         ? "this is a link or a file, or cannot be made"
                         : "this is no store: it is missing, unreadable, a link or a file";
    if (status == FRL_OK)
        status = frl_store_open(&job, &storage, &call->records, mode,
                                cli_value(call, "algorithm") ? &call->records.algorithm : NULL);
    int outcome =
        status == FRL_OK ? action(call, &job) : cli_refuse_job(&job, status, (cli_document){.path = root});
    frl_job_clear(&job);
    frl_store_close(job.store);
    frl_posix_close(&storage);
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
        for (const char *word = options; *word; word += strspn(word, " ")) {
            size_t len = strcspn(word, " ");
            is_allowed |= frl_same_text(word, len, name, strlen(name));
            word += len;
        }
        if (!is_allowed) cli_wrong_usage(call, "--%s does not go with this action", name);
    }
}

bool cli_classification(const cli_call *call, frl_classification *out, const char *option) {
    frl_status status = frl_classification_parse(out, frl_str_of(cli_required(call, option)));
    if (status != FRL_OK)
        cli_refuse(status,
                   "--%s takes public, public_derived, private_operational, private_human, restricted_source "
                   "or secret_reference",
                   option);
    return status == FRL_OK;
}

bool cli_authority(const cli_call *call, frl_authority *out) {
    static const char *const operations[] = {"artifact.read", NULL};
    static const char *const resources[] = {"*", NULL};
    *out = (frl_authority){.actor_id = "ferrule", .operations = operations, .resources = resources};
    return cli_classification(call, &out->ceiling, "ceiling");
}

int cli_with_file(const cli_call *call, frl_job *job, const char *path, cli_job_action *action) {
    cli_input input = cli_input_open(path);
    cli_document document = {path, 0, cli_input_whole(&input, call->records.max_size)};
    int outcome = CLI_REFUSED;
    if (!input.error)
        outcome = document.json.len <= call->records.max_size
                      ? action(call, job, document)
                      : cli_refuse(FRL_LIMIT_EXCEEDED, "%s: too large; see --max-size", path);
    return cli_input_close(&input, FRL_IO_ERROR) ? outcome : CLI_REFUSED;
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
    if (job->faulty.text) {
        if (job->faulty.text != subject.json.text)
            subject =
                (cli_document){job->verdict.kind ? job->verdict.kind->name : subject.path, 0, job->faulty};
        return cli_refuse_document(subject, &job->error, &job->verdict, false);
    }
    const char *cause = status == FRL_IO_ERROR ? strerror(frl_posix_error()) : frl_status_meaning(status);
    char path[LONGEST_PATH] = "";
    if (job->path) snprintf(path, sizeof path, " %s:", job->path);
    make_printable(path);
    return cli_refuse(status, "%s:%s %s", subject.path, path, job->detail ? job->detail : cause);
}

int cli_print_line(frl_json json) {
    cli_progress_clear();
    fwrite(json.text, 1, json.len, stdout);
    putchar('\n');
    return CLI_DONE;
}
