/* The files of the project that the command was built from. */
#ifndef CLI_PROJECT_H
#define CLI_PROJECT_H

#include "command.h"

/* From --root. */
const char *cli_root(const cli_call *call);

/* Joins the root and `path`. The caller frees it. */
char *cli_project_path(const cli_call *call, const char *path);

typedef struct cli_checked {
    size_t entries, goldens;
} cli_checked;

/* Checks the compiled table against the registry at `path`, its schemas and its goldens. Returns the exit
 * status. */
int cli_check_project(const cli_call *call, cli_checked *out, const char *path);

#endif
