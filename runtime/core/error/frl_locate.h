/* Finds out where a byte offset is, by reading the accepted text before it again. */
#ifndef FRL_LOCATE_H
#define FRL_LOCATE_H

#include "internal/frl_line.h"

/* The opening quote of the string that `at` lies inside, or NULL. */
const char *frl_enclosing_string(const char *json, const char *at);

/* The innermost bracket that is open at `at`, which lies outside any string, or NUL. */
char frl_enclosing_bracket(const char *json, const char *at);

/* The last byte before `at` that is neither whitespace nor the byte-order mark, or NUL. */
char frl_mark_before(const char *json, const char *at);

/* Adds the JSON Pointer of the error's value. */
void frl_line_pointer(frl_line *line, const frl_error *error, const char *json, size_t len);

#endif
