/* The command's memory. When there is none left, the process ends with INTERNAL_ERROR. */
#ifndef CLI_WORKSPACE_H
#define CLI_WORKSPACE_H

#include "frl_core.h"

/* Passes on what an allocator returned, unless that is NULL. */
void *cli_or_exit(void *allocated) __attribute__((returns_nonnull));

/* The command's one context, emptied, with at least `size` bytes. Pages that stay untouched cost nothing, so
 * ask for the size that always suffices. */
frl_context *cli_context(size_t size);

#endif
