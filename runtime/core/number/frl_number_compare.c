/* Comparison with a constant whose digits fit an int64_t. */
#include "frl_arithmetic.h"
#include "frl_decimal.h"

int frl_compare_scaled(uint64_t a, uint64_t b, int64_t gap) {
    int sign = gap < 0 ? -1 : 1;
    uint64_t scaled = gap < 0 ? b : a;
    uint64_t other = gap < 0 ? a : b;
    if (gap < -19 || gap > 19) return sign;
    unsigned power = (unsigned)((int)gap * sign);
#if FRL_FOR_SPEED
    frl_uint128 product = frl_multiply_wide(scaled, frl_power_of_ten(power));
    if (product.high) return sign;
    scaled = product.low;
#else
    for (; power; power--) {
        if (scaled > UINT64_MAX / 10) return sign;
        scaled *= 10;
    }
#endif
    return scaled > other ? sign : scaled < other ? -sign : 0;
}

int frl_number_compare_general(const frl_number *n, int64_t digits, int32_t exponent) {
    int sign = frl_number_sign(n);
    if (sign == 0) return digits < 0 ? 1 : -(digits > 0);
    if (digits == 0 || (digits < 0) != n->negative) return sign;
    uint64_t magnitude = digits < 0 ? 0 - (uint64_t)digits : (uint64_t)digits;
    int order = frl_compare_scaled(n->digits, magnitude, n->exponent - exponent);
    return sign * (order ? order : n->tail_count != 0);
}
