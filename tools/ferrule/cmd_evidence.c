#include "evidence.h"
#include "input.h"
#include "internal/layers/frl_report.h"
#include "report.h"
#include "sources.h"
#include "workspace.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define VECTORS "goldens/vectors/canonical.json"
#define MANIFEST "goldens/sources/manifest.json"
#define FOLDER "goldens/evidence"

enum { CONFORMANCE, INVENTORY, DRY_RUN, MATRIX, OUTPUTS };

static const char *const output_paths[OUTPUTS] = {
    FOLDER "/conformance-report.json",
    FOLDER "/current-artifacts-report.json",
    FOLDER "/migration-dry-run.json",
    FOLDER "/compatibility-matrix.md",
};

typedef struct output {
    FILE *stream;
    char *text;
    size_t len;
} output;

static void begin(output *out) {
    out->stream = cli_or_exit(open_memstream(&out->text, &out->len));
}

static void finish(output *out) {
    bool has_failed = ferror(out->stream);
    if (fclose(out->stream) != 0 || has_failed) cli_or_exit(NULL);
}

static void make_pretty(output *out) {
    frl_json compact = {out->text, out->len};
    begin(out);
    frl_report_pretty(out->stream, compact);
    finish(out);
    free((void *)compact.text);
}

static int build(const cli_call *call, output outputs[OUTPUTS]) {
    frl_records records = call->records;
    records.algorithm = FRL_SHA256; /* The standard library of every language has SHA-256. */
    const char *registry_path = cli_value(call, "registry");
    char *vectors = cli_project_path(call, VECTORS);
    char *manifest = cli_project_path(call, MANIFEST);
    cli_checked checked;
    cli_sources sources = {0};
    for (size_t i = 0; i < OUTPUTS; i++) begin(&outputs[i]);
    int status = cli_check_project(call, &checked, registry_path ? registry_path : records.registry->path);
    if (status == CLI_DONE)
        status = cli_write_conformance(outputs[CONFORMANCE].stream, &records, vectors, checked);
    if (status == CLI_DONE)
        status =
            cli_sources_run(&sources, &records, (cli_manifest){manifest, cli_root(call), MANIFEST}, false);
    if (status == CLI_DONE) status = cli_write_inventory(outputs[INVENTORY].stream, &records, &sources.run);
    if (status == CLI_DONE)
        fwrite(sources.run.report.text, 1, sources.run.report.len, outputs[DRY_RUN].stream);
    cli_write_matrix(outputs[MATRIX].stream, records.registry);
    for (size_t i = 0; i < OUTPUTS; i++) {
        finish(&outputs[i]);
        if (status == CLI_DONE && i != MATRIX) make_pretty(&outputs[i]);
    }
    cli_sources_free(&sources);
    free(vectors);
    free(manifest);
    return status;
}

static bool is_current(const char *path, const output *wanted) {
    cli_input input = cli_input_open(path);
    frl_json text = cli_input_whole(&input, wanted->len);
    bool is_same = !input.error && frl_same_text(text.text, text.len, wanted->text, wanted->len);
    input.error = 0; /* A file that cannot be read is merely stale. */
    cli_input_close(&input, FRL_IO_ERROR);
    return is_same;
}

static int replace(const char *path, const output *wanted) {
    char staged[PATH_MAX];
    snprintf(staged, sizeof staged, "%s.%ld.tmp", path, (long)getpid());
    FILE *file = fopen(staged, "wbx");
    if (!file) return cli_refuse(FRL_IO_ERROR, "%s: %s", path, strerror(errno));
    bool is_written =
        fwrite(wanted->text, wanted->len, 1, file) == 1 && fflush(file) == 0 && fsync(fileno(file)) == 0;
    if (fclose(file) == 0 && is_written && rename(staged, path) == 0) return CLI_DONE;
    int status = cli_refuse(FRL_IO_ERROR, "%s: %s", path, strerror(errno));
    remove(staged);
    return status;
}

static int settle(const cli_call *call, const output outputs[OUTPUTS], bool may_write) {
    if (may_write) {
        char *folder = cli_project_path(call, FOLDER);
        mkdir(folder, 0777); /* The folder usually exists. If it cannot be made, writing fails. */
        free(folder);
    }
    int status = CLI_DONE;
    for (size_t i = 0; i < OUTPUTS; i++) {
        char *path = cli_project_path(call, output_paths[i]);
        if (!is_current(path, &outputs[i]))
            status |= may_write ? replace(path, &outputs[i])
                                : cli_refuse(FRL_GENERATED_DRIFT,
                                             "%s: stale or missing; run `ferrule evidence --write`", path);
        free(path);
    }
    if (status == CLI_DONE) puts("the evidence in " FOLDER " is current");
    return status;
}

static int run(const cli_call *call) {
    bool may_write = cli_value(call, "write");
    if (call->operand_count > 0 || (cli_value(call, "check") != NULL) + may_write + call->json > 1)
        cli_wrong_usage(call, "expected at most one of --check, --write and --json");
    output outputs[OUTPUTS] = {{0}};
    int status = build(call, outputs);
    if (status == CLI_DONE && call->json) fputs(outputs[CONFORMANCE].text, stdout);
    if (status == CLI_DONE && !call->json) status = settle(call, outputs, may_write);
    for (size_t i = 0; i < OUTPUTS; i++) free(outputs[i].text);
    return status;
}

const cli_command cli_evidence = {
    .name = "evidence",
    .operands = "[--check | --write | --json]",
    .summary = "Check or rewrite the conformance reports",
    .details =
        "It checks the registry and its goldens, runs " VECTORS ", and migrates the sources in " MANIFEST
        ", which Git must track. The four reports are in " FOLDER ".",
    .options =
        {
            {"check", NULL, "fail if a report is stale (the default)"},
            {"write", NULL, "replace the stale reports"},
            {"json", NULL, "print the conformance report"},
            {"root", "DIR", "the project's root (default: the current folder)"},
            {"registry", "FILE", "the registry's path from the root, if it has moved"},
        },
    .run = run,
};
