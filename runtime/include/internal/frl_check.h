/* All that generated validators call. */
#ifndef FRL_CHECK_H
#define FRL_CHECK_H

#include "frl_string_list.h"

/* A schema may hold a branch that contradicts itself, and its condition is then constant. Compilers would
 * warn of that if they saw the masks side by side. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wtautological-overlap-compare"
#endif

FRL_TINY bool frl_any(uint32_t bits, uint32_t mask) {
    return (bits & mask) != 0;
}

FRL_TINY bool frl_all(uint32_t bits, uint32_t mask) {
    return (bits & mask) == mask;
}

/* Sets `*unique` for the accepted array from `p` to `end`, which has `count` items. */
const char *frl_unique(frl_scan *s, const char *p, const char *end, size_t count, bool *unique);

#endif
