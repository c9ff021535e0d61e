/* Exact conversion to 64-bit integers. */
#include "internal/frl_number.h"

static bool integer_magnitude(const frl_number *n, uint64_t *out) {
    /* A tail is a fraction, or digits that overflow. */
    if (n->tail_count || n->exponent < 0 || n->exponent > 19) return false;
    uint64_t magnitude = n->digits;
    for (int power = (int)n->exponent; power > 0; power--) {
        if (magnitude > UINT64_MAX / 10) return false;
        magnitude *= 10;
    }
    *out = magnitude;
    return true;
}

bool frl_number_to_uint64_general(const frl_number *n, uint64_t *out) {
    return !(n->negative && n->digits) && integer_magnitude(n, out);
}

bool frl_number_to_int64_general(const frl_number *n, int64_t *out) {
    uint64_t magnitude;
    if (!integer_magnitude(n, &magnitude)) return false;
    /* -2^63 has no positive twin, so negate one less. */
    bool below_zero = n->negative && magnitude;
    magnitude -= below_zero;
    if (magnitude > INT64_MAX) return false;
    *out = below_zero ? -(int64_t)magnitude - 1 : (int64_t)magnitude;
    return true;
}
