/* Finds out where a byte offset is, by reading the accepted text before it again. */
#ifndef FRL_LOCATE_H
#define FRL_LOCATE_H

#include "internal/frl_line.h"
#include "internal/frl_string.h"

/* The opening quote of the string that `at` lies inside, or NULL. */
const char *frl_enclosing_string(const char *json, const char *at);

/* The innermost bracket that is open at `at`, which lies outside any string, or NUL. */
char frl_enclosing_bracket(const char *json, const char *at);

/* The last byte before `at` that is neither whitespace nor the byte-order mark, or NUL. */
char frl_mark_before(const char *json, const char *at);

/* One step of a JSON Pointer: a member's name, or without one an index. */
typedef struct frl_pointer_step {
    frl_text name;
    size_t index;
} frl_pointer_step;

/* Pointers are found from the inside out, and so are written backwards: this puts a step before the last
 * `written` bytes of the line. It returns the step's length, and without a line does only that. */
size_t frl_pointer_step_before(const frl_line *line, size_t written, const frl_pointer_step *step);

/* Adds the JSON Pointer of the error's value. */
void frl_line_pointer(frl_line *line, const frl_error *error, const char *json, size_t len);

#endif
