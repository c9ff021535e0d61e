/* Arithmetic on memory sizes. It stops at SIZE_MAX, which no allocation can give, and never wraps. */
#ifndef FRL_SIZE_H
#define FRL_SIZE_H

#include "frl_core.h"

FRL_INLINE size_t frl_size_sum(size_t a, size_t b) {
    return a > SIZE_MAX - b ? SIZE_MAX : a + b;
}

/* `factor` is not 0. */
FRL_INLINE size_t frl_size_product(size_t factor, size_t size) {
    return size > SIZE_MAX / factor ? SIZE_MAX : factor * size;
}

#endif
