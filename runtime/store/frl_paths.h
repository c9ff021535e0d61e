/* Sets of tree paths. */
#ifndef FRL_PATHS_H
#define FRL_PATHS_H

#include "frl_freeze.h"

/* For qsort: UTF-16 order of things that start with an frl_str. */
int frl_by_leading_text(const void *a, const void *b);

/* Sorts them, and drops repeats. */
void frl_paths_normalise(frl_paths *paths);

/* Whether the path is one of the roots, or lies under one. Folding ignores ASCII case. */
bool frl_paths_hold(frl_paths roots, frl_str path, bool folds);

#endif
