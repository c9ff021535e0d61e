/* The ferrule command as a library, so that a host can build it around a table of its own. */
#ifndef FRL_CLI_H
#define FRL_CLI_H

#include "frl_kind.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the exit status. */
int frl_cli_main(const frl_registry *registry, int argc, char **argv);

#ifdef __cplusplus
}
#endif

#endif
