#include "sources.h"

#include "command.h"
#include "input.h"
#include "progress.h"
#include "report.h"

static void show_progress(void *user, const frl_legacy_file *source, size_t done, size_t total) {
    (void)user;
    cli_progress(source->path, done >> 10, total >> 10, "KiB");
}

static void show_refusal(void *user, const frl_migration_row *row, const frl_error *error,
                         const frl_schema *schema, frl_json input) {
    (void)user;
    cli_refuse_document((cli_document){row->source->path, row->line, input}, error,
                        &(frl_verdict){.schema = schema}, false);
}

static void show_collisions(const frl_dry_run *run) {
    for (size_t i = 0; i < run->count; i++) {
        const frl_migration_row *row = &run->rows[i];
        if (row->reason == FRL_MIGRATION_ID_COLLISION)
            cli_refuse(row->reason, "%s:%zu: a different record also claims %s", row->source->path,
                       row->line ? row->line : 1, row->id);
    }
}

int cli_sources_run(cli_sources *out, const frl_records *records, const char *root, const char *manifest_path,
                    const char *public_path) {
    *out = (cli_sources){0};
    frl_problem problem;
    cli_input input = cli_input_open(manifest_path);
    frl_json text = cli_input_whole(&input, FRL_MAX_SIZE);
    frl_status status =
        input.error ? FRL_OK : frl_manifest_open(&out->manifest, &problem, root, text, public_path);
    if (!cli_input_close(&input, FRL_SOURCE_MANIFEST_INVALID)) return CLI_REFUSED;
    if (status != FRL_OK) return cli_refuse(status, "%s: %s", manifest_path, problem.text);

    frl_dry_run_observer observer = {.progress = show_progress, .refusal = show_refusal};
    status = frl_dry_run_make(&out->run, &problem, records, &out->manifest, observer);
    cli_progress_clear();
    if (status != FRL_OK) return cli_refuse(status, "%s", problem.text);
    show_collisions(&out->run);
    return CLI_DONE;
}

void cli_sources_free(cli_sources *sources) {
    frl_dry_run_free(&sources->run);
    frl_manifest_free(&sources->manifest);
}
