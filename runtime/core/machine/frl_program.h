#ifndef FRL_PROGRAM_H
#define FRL_PROGRAM_H

#include "frl_frames.h"

/* Runs the innermost frame's steps from `start`, and gives `then` if they pass. While `then` is FRL_DO_LEAVE
 * a failed check blames the frame's value, and otherwise the token. See note [programs]. */
frl_action frl_run_program(frl_machine *m, uint32_t start, frl_action then);

#endif
