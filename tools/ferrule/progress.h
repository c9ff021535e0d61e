/* One line on standard error that tells how far a run has come: only on a terminal, and only after a while.
 */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdint.h>

/* `total` is 0 if it is unknown. Call it for each block of work, since it reads the clock. */
void cli_progress(const char *label, uint64_t done, uint64_t total, const char *unit);

/* Erases the line, so that something else can be printed. */
void cli_progress_clear(void);

#endif
