#include "internal/frl_sort.h"

typedef struct sorted_items {
    char *first;
    size_t size;
    frl_item_order *order;
} sorted_items;

static bool item_precedes(const void *list, size_t a, size_t b) {
    const sorted_items *items = list;
    return items->order(items->first + a * items->size, items->first + b * items->size) < 0;
}

static void swap_items(const void *list, size_t a, size_t b) {
    const sorted_items *items = list;
    char *left = items->first + a * items->size;
    char *right = items->first + b * items->size;
    for (const char *end = left + items->size; left < end; left++, right++) {
        char kept = *left;
        *left = *right;
        *right = kept;
    }
}

void frl_sort_items(void *items, size_t count, size_t size, frl_item_order *order) {
    sorted_items list = {items, size, order};
    frl_heapsort(&list, count, item_precedes, swap_items);
}
