/* frl_sort_items against the C library's qsort. */
#include "check.h"
#include "internal/frl_sort.h"

#include <string.h>

enum { MOST_ITEMS = 70, ITEM_SIZE = 3 };

static int order_items(const void *a, const void *b) {
    return memcmp(a, b, ITEM_SIZE);
}

int main(void) {
    uint64_t seed = 1;
    for (size_t count = 0; count <= MOST_ITEMS; count++) {
        for (unsigned values = 1; values <= 256; values *= 2) {
            unsigned char ours[MOST_ITEMS * ITEM_SIZE];
            unsigned char theirs[sizeof ours];
            for (size_t i = 0; i < sizeof ours; i++)
                ours[i] = theirs[i] = (unsigned char)(next_random(&seed) % values);
            frl_sort_items(ours, count, ITEM_SIZE, order_items);
            qsort(theirs, count, ITEM_SIZE, order_items);
            CHECK(memcmp(ours, theirs, sizeof ours) == 0, "%u items", (unsigned)count);
        }
    }
}
