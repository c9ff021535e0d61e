/* The steps of a dry run after each input has its row. */
#ifndef FRL_ROWS_H
#define FRL_ROWS_H

#include "frl_dry_run.h"

/* Settles the fate of the rows that share an ID, and sorts and counts them all. */
void frli_rows_settle(frl_dry_run *run);

/* Sets the report and its digest. Fails only with FRL_INTERNAL_ERROR. */
frl_status frli_rows_report(frl_dry_run *run, const frl_records *records);

#endif
