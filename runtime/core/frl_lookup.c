#include "frl_check.h"

uint32_t frl_lookup(const frl_str *sorted, uint32_t count, frl_str plain) {
    for (uint32_t low = 0, high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        frl_str known = sorted[middle];
        int order = plain.len == known.len  ? memcmp(plain.text, known.text, known.len)
                    : plain.len < known.len ? -1
                                            : 1;
        if (order == 0) return middle;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return count;
}
