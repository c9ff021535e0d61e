/* The parts of an error's message. */
#ifndef FRL_DESCRIBE_H
#define FRL_DESCRIBE_H

#include "internal/frl_line.h"

/* Adds the cause, the code and the schema location. `json` goes wrong at `offset`. */
void frl_line_failure(frl_line *line, const frl_error *error, const frl_schema *schema, frl_str json,
                      size_t offset);

const char *frl_syntax_cause(const char *json, size_t len, size_t offset);

/* The object's name that is nearest to the one at `quote`, unless more than about half of that would have to
 * change. */
const char *frl_nearest_name(const struct frl_table *table, const char *quote);

/* Describes the broken constraint of a plain table. */
void frl_line_constraint(frl_line *line, const frl_error *error);

void frl_line_status(frl_line *line, frl_status status);
const char *frl_core_status_meaning(frl_status status);

#endif
