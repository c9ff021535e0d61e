/* The two profiles that admit only integers. */
#include "internal/frl_number.h"

static bool is_plain_within(const frl_number *n, uint64_t limit) {
    return n->plain && n->exponent == 0 && n->digits <= limit && !(n->negative && n->digits == 0);
}

bool frl_number_is_safe_integer(const frl_number *n) {
    return is_plain_within(n, (UINT64_C(1) << 53) - 1);
}

bool frl_number_is_integer64(const frl_number *n) {
    return is_plain_within(n, n->negative ? UINT64_C(1) << 63 : UINT64_MAX);
}
