/* The parts of the evidence. The JSON ones are written with no whitespace, and members in byte order. */
#ifndef CLI_EVIDENCE_H
#define CLI_EVIDENCE_H

#include "frl_dry_run.h"
#include "project.h"

#include <stdio.h>

/* These two return the exit status. The first runs the vectors, and the second wants every input valid. */
int cli_write_conformance(FILE *out, const frl_records *records, const char *vectors_path,
                          cli_checked checked);
int cli_write_inventory(FILE *out, const frl_records *records, const frl_dry_run *run);

void cli_write_matrix(FILE *out, const frl_registry *registry);

#endif
