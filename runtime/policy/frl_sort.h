/* Sorts in place, since qsort may use the heap. */
#ifndef FRL_SORT_H
#define FRL_SORT_H

#include "frl_core.h"

typedef int frl_order(const void *a, const void *b);

/* Takes n log n steps at worst, and is not stable. */
void frl_sort(void *items, size_t count, size_t size, frl_order *order);

/* Orders two frl_str by their bytes. */
frl_order frl_order_texts;

#endif
