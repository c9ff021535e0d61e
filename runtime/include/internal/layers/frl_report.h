/* Writes the JSON of reports. In ferrule::migration. A failure shows in `ferror(out)`. */
#ifndef FRL_REPORT_H
#define FRL_REPORT_H

#include "frl_digest.h"

#include <stdio.h>

/* Each writes `before` as it is, and then a string as RFC 8785 spells it. `text` is well-formed UTF-8. */
void frl_report_string(FILE *out, const char *before, frl_str text);
void frl_report_digest(FILE *out, const char *before, const frl_digest *digest);

/* The same for a number. No byte of a report comes from printf, whose formats differ between C libraries. */
void frl_report_count(FILE *out, const char *before, size_t count);

/* Lays out JSON that has no whitespace: a member or item to a line, two spaces to a level, and a final LF. */
void frl_report_pretty(FILE *out, frl_json compact);

#endif
