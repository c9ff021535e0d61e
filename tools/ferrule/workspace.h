/* The command's memory. */
#ifndef CLI_WORKSPACE_H
#define CLI_WORKSPACE_H

#include "frl_core.h"

/* Passes on what an allocator returned. If that is NULL, the process ends with INTERNAL_ERROR. */
void *cli_or_exit(void *allocated) __attribute__((returns_nonnull));

/* The command's one context, emptied. It has at least `size` bytes, unless the process may not have as many.
 */
frl_context *cli_context(size_t size);

/* The same with what most documents of `len` bytes need. The size that always suffices is many times that. */
frl_context *cli_usual_context(size_t len);

/* After FRL_NO_SPACE: empties the context and gives it more memory, up to `most` bytes. If there is no more,
 * this is false, and the context keeps its error. */
bool cli_context_grow(size_t most);

#endif
