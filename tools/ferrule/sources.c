#include "sources.h"

#include "command.h"
#include "input.h"
#include "progress.h"
#include "report.h"

static void show_progress(void *user, const frl_legacy_file *source, size_t done, size_t total) {
    (void)user;
    cli_progress(source->path, done >> 10, total >> 10, "KiB");
}

static void show_refusal(void *user, const frl_migration_row *row, const frl_refusal *why) {
    (void)user;
    cli_refuse_document((cli_document){why->path, row->line, why->text}, &why->error,
                        &(frl_verdict){.schema = why->schema}, false);
}

static void show_collisions(const frl_dry_run *run) {
    for (size_t i = 0; i < run->count; i++) {
        const frl_migration_row *row = &run->rows[i];
        if (row->reason == FRL_MIGRATION_ID_COLLISION)
            cli_refuse(row->reason, "%s:%zu: a different record also claims %s", row->source->path,
                       row->line ? row->line : 1, row->id);
    }
}

static int open_manifest(frl_manifest *out, const cli_manifest *manifest) {
    cli_input input = cli_input_open(manifest->path);
    frl_json text = cli_input_whole(&input, FRL_MAX_SIZE);
    frl_refusal why;
    frl_status status =
        input.error ? FRL_OK : frl_manifest_open(out, &why, manifest->root, text, manifest->public_path);
    if (status != FRL_OK) cli_refuse_for(status, manifest->path, &why);
    return cli_input_close(&input, FRL_SOURCE_MANIFEST_INVALID) && status == FRL_OK ? CLI_DONE : CLI_REFUSED;
}

int cli_sources_run(cli_sources *out, const frl_records *records, cli_manifest manifest,
                    bool keeps_envelopes) {
    *out = (cli_sources){0};
    if (open_manifest(&out->manifest, &manifest) != CLI_DONE) return CLI_REFUSED;

    frl_dry_run_options options = {
        .progress = show_progress, .refusal = show_refusal, .keeps_envelopes = keeps_envelopes};
    frl_refusal why;
    frl_status status = frl_dry_run_make(&out->run, &why, records, &out->manifest, options);
    cli_progress_clear();
    if (status != FRL_OK) return cli_refuse_for(status, manifest.path, &why);
    show_collisions(&out->run);
    return CLI_DONE;
}

void cli_sources_free(cli_sources *sources) {
    frl_dry_run_free(&sources->run);
    frl_manifest_free(&sources->manifest);
}
