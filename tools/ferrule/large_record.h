/* Validates a record as a stream, in memory that does not grow with its size. */
#ifndef CLI_LARGE_RECORD_H
#define CLI_LARGE_RECORD_H

#include "command.h"
#include "input.h"

/* Whether the input is too large to be read whole without need. It may read the start of a pipe. */
bool cli_is_large(const cli_call *call, cli_input *input);

/* Sets `*status` and `out`, and reports any failure. False if a rule of the record's kind needs all of it in
 * memory: nothing is reported then, and the input is back at its start. */
bool cli_validate_large(frl_status *status, frl_verdict *out, const cli_call *call, cli_input *input);

#endif
