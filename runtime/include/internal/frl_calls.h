/* Out-of-line twins of the inline readers. Generated code that is cold, or lies deep in a very large schema,
 * calls these, which keeps it small and quick to compile. */
#ifndef FRL_CALLS_H
#define FRL_CALLS_H

#include "frl_bounded.h"
#include "frl_names.h"

const char *frl_call_first(frl_scan *s, const char *p, char closer, bool *more);
const char *frl_call_next(frl_scan *s, const char *p, char closer, bool *more);
const char *frl_call_colon(frl_scan *s, const char *p);
const char *frl_call_name(frl_scan *s, const char *p, frl_text *name);
const char *frl_call_string(frl_scan *s, const char *p, frl_text *text);
const char *frl_call_read_number(frl_scan *s, const char *p, frl_number *number);
frl_key *frl_call_names_add(frl_scan *s, frl_names *names, frl_text name, uint32_t stride);

#endif
