/* All that generated validators call. */
#ifndef FRL_CHECK_H
#define FRL_CHECK_H

#include "frl_words.h"

/* Sets `*unique` for the accepted array at `p`, which has `count` items. */
const char *frl_unique(frl_scan *s, const char *p, size_t count, bool *unique);

#endif
