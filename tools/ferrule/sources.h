/* A dry run over a manifest's sources, as `migrate` and `evidence` both make it. */
#ifndef CLI_SOURCES_H
#define CLI_SOURCES_H

#include "frl_dry_run.h"

typedef struct cli_sources {
    frl_manifest manifest;
    frl_dry_run run;
} cli_sources;

/* Reports each quarantined input, and whatever stops the run. `public_path` is that of frl_manifest_open.
 * Returns the exit status, which quarantine does not change. Free `out` either way. */
int cli_sources_run(cli_sources *out, const frl_records *records, const char *root, const char *manifest_path,
                    const char *public_path);

void cli_sources_free(cli_sources *sources);

#endif
