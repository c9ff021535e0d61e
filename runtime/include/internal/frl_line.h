/* Builds one line of text for people, in the manner of snprintf. */
#ifndef FRL_LINE_H
#define FRL_LINE_H

#include "../frl_core.h"

typedef struct frl_line {
    char *out;
    size_t cap;
    size_t len; /* Goes on counting past `cap`. */
} frl_line;

void frl_line_bytes(frl_line *line, const char *bytes, size_t len);
void frl_line_text(frl_line *line, const char *text);
void frl_line_number(frl_line *line, size_t number);

/* One character of a name. Those that could steer a terminal are spelt as escapes. */
void frl_line_character(frl_line *line, uint32_t code_point);

/* Adds the NUL, cutting no character in half, and returns the length of the whole text. */
size_t frl_line_end(frl_line *line);

#endif
