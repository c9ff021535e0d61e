/* From a manifest of absolute paths to the migration report. */
#include "each_document.h"
#include "frl_dry_run.h"
#include "hosted_records.h"

static bool accepts(document input) {
    frl_manifest manifest;
    frl_refusal why;
    frl_dry_run run = {0};
    bool is_done =
        frl_manifest_open(&manifest, &why, "/", (frl_json){input.json, input.len}, NULL) == FRL_OK &&
        frl_dry_run_make(&run, &why, &hosted, &manifest, (frl_dry_run_options){0}) == FRL_OK &&
        run.counts[FRL_FATE_MIGRATED] == run.count;
    frl_dry_run_free(&run);
    frl_manifest_free(&manifest);
    return is_done;
}
