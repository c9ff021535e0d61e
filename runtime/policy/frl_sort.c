#include "frl_sort.h"

#include "frl_value.h"

static void swap(char *a, char *b, size_t size) {
    for (size_t i = 0; i < size; i++) {
        char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

static void sift_down(char *heap, size_t parent, size_t count, size_t size, frl_order *order) {
    for (size_t child = 2 * parent + 1; child < count; parent = child, child = 2 * parent + 1) {
        if (child + 1 < count && order(heap + child * size, heap + (child + 1) * size) < 0) child++;
        if (order(heap + parent * size, heap + child * size) >= 0) return;
        swap(heap + parent * size, heap + child * size, size);
    }
}

void frl_sort(void *items, size_t count, size_t size, frl_order *order) {
    char *heap = items;
    for (size_t i = count / 2; i-- > 0;) sift_down(heap, i, count, size, order);
    while (count-- > 1) {
        swap(heap, heap + count * size, size);
        sift_down(heap, 0, count, size, order);
    }
}

int frl_order_texts(const void *a, const void *b) {
    const frl_str *left = a;
    const frl_str *right = b;
    size_t shared = FRL_LESSER(left->len, right->len);
    int order = shared > 0 ? memcmp(left->text, right->text, shared) : 0;
    return order ? order : (left->len > right->len) - (left->len < right->len);
}
