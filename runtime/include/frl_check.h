/* All that generated validators call. */
#ifndef FRL_CHECK_H
#define FRL_CHECK_H

#include "frl_names.h"
#include "frl_token.h"

/* Whether `plain`, whose length has been found equal, is this literal. */
#define FRL_IS(plain, literal) (memcmp((plain).text, literal, sizeof(literal) - 1) == 0)

/* Finds `plain` among `count` strings sorted by length, then by bytes. Returns `count` if it is absent. */
uint32_t frl_lookup(const frl_str *sorted, uint32_t count, frl_str plain);

/* Sets `*unique` for the accepted array at `p`, which has `count` items. */
const char *frl_unique(frl_scan *s, const char *p, size_t count, bool *unique);

#endif
