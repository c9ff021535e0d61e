/* Finds where a value ends by its brackets and quotes alone, in text that may arrive in pieces. It checks
 * nothing, and needs no memory. */
#ifndef FRL_SKIM_H
#define FRL_SKIM_H

#include "../frl_stream.h"

/* Whether it is in no string and in no container, as a zeroed one is. */
FRL_TINY bool frl_is_outside(const frl_skimmer *k) {
    return (k->depth | k->quoting) == 0;
}

/* Passes at least one byte, and then all that it takes to be outside. Returns the next byte, or NULL if `end`
 * comes first. So from an opening bracket or quote, it returns the byte after the closing one. */
const char *frl_skim(frl_skimmer *k, const char *p, const char *end);

#endif
