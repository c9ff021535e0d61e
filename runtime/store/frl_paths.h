/* Sets of tree paths and other texts. */
#ifndef FRL_PATHS_H
#define FRL_PATHS_H

#include "frl_value.h"

/* UTF-16 order of things that start with an frl_str. */
int frli_by_leading_text(const void *a, const void *b);

/* Sorts in that order and drops repeats. Returns how many are left. */
size_t frli_sort_distinct(frl_str *texts, size_t count);

/* Whether the path is one of the roots, or lies under one. */
bool frli_is_within(frl_str path, const frl_str *roots, size_t count, bool ignores_ascii_case);

#endif
