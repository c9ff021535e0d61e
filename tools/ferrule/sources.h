/* A dry run over a manifest's sources, as `migrate` and `evidence` both make it. */
#ifndef CLI_SOURCES_H
#define CLI_SOURCES_H

#include "frl_dry_run.h"

typedef struct cli_sources {
    frl_manifest manifest;
    frl_dry_run run;
} cli_sources;

/* `root` and `public_path` are those of frl_manifest_open. */
typedef struct cli_manifest {
    const char *path, *root, *public_path;
} cli_manifest;

/* Reports each quarantined input, and whatever stops the run. Returns the exit status, which quarantine does
 * not change. Free `out` either way. */
int cli_sources_run(cli_sources *out, const frl_records *records, cli_manifest manifest,
                    bool keeps_envelopes);

void cli_sources_free(cli_sources *sources);

#endif
