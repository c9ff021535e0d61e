/* Heapsort: in place, where qsort may use the heap, and in n log n steps whatever the input. It is not
 * stable. */
#ifndef FRL_SORT_INTERNAL_H
#define FRL_SORT_INTERNAL_H

#include "../frl_config.h"

#include <stdbool.h>
#include <stddef.h>

/* Negative, zero or positive, as for qsort. */
typedef int frl_item_order(const void *a, const void *b);

void frl_sort_items(void *items, size_t count, size_t size, frl_item_order *order);

/* The algorithm, for a list of any form. It is inlined so that the two functions can be inlined into it. */
FRL_TINY void frl_heapsort(const void *list, size_t count,
                           bool (*precedes)(const void *list, size_t a, size_t b),
                           void (*swap)(const void *list, size_t a, size_t b)) {
    for (size_t top = count / 2; count > 1;) {
        /* The heap first grows towards the front. Then it gives up its greatest item, again and again. */
        if (top > 0)
            top--;
        else
            swap(list, 0, --count);
        for (size_t parent = top, child; (child = 2 * parent + 1) < count; parent = child) {
            child += child + 1 < count && precedes(list, child, child + 1);
            if (!precedes(list, parent, child)) break;
            swap(list, parent, child);
        }
    }
}

#endif
