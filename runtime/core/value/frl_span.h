/* Steps through JSON text without checking it, and with no memory. Whatever the text, nothing is read outside
 * it, and each step moves on unless the text has ended. */
#ifndef FRL_SPAN_H
#define FRL_SPAN_H

#include "frl_value.h"

const char *frl_pass_space(const char *p, const char *end);

/* From an opening quote to the byte after the closing one; NULL if there is none. */
const char *frl_pass_string(const char *p, const char *end);

/* From a value's first byte to the byte after its last. */
const char *frl_pass_value(const char *p, const char *end);

/* One member of an object. */
typedef struct frl_span_member {
    const char *name; /* Its opening quote. */
    const char *name_end, *value;
} frl_span_member;

/* Reads the member that follows `p`, which is at the opening brace or the end of a member. False if the
 * object ends there. */
bool frl_next_member(frl_span_member *member, const char *p, const char *end);

#endif
