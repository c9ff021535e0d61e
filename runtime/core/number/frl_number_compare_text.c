/* Comparison of two numbers of any length. */
#include "frl_decimal.h"

static int64_t exponent_gap(const frl_number *a, const frl_number *b) {
    if (frl_exponent_is_exact(a->exponent) && frl_exponent_is_exact(b->exponent))
        return a->exponent - b->exponent;
    frl_long_exponent first = frl_long_exponent_of(a);
    frl_long_exponent second = frl_long_exponent_of(b);
    return frl_long_exponent_gap(&first, &second);
}

static int compare_tails(const frl_number *a, const frl_number *b) {
    if (a->tail_count && b->tail_count) {
        const char *first = a->tail;
        const char *second = b->tail;
        for (size_t i = 0; i < a->tail_count && i < b->tail_count; i++) {
            unsigned first_digit = frl_tail_next(&first);
            unsigned second_digit = frl_tail_next(&second);
            if (first_digit != second_digit) return first_digit > second_digit ? 1 : -1;
        }
    }
    return (a->tail_count > b->tail_count) - (a->tail_count < b->tail_count);
}

static int compare_magnitudes(const frl_number *a, const frl_number *b) {
    int64_t gap = exponent_gap(a, b);
    /* A number with a tail passes 2^64 when scaled up by one digit, so it passes the other's digits. */
    if (gap > 0 && a->tail_count) return 1;
    if (gap < 0 && b->tail_count) return -1;
    int order = frl_compare_scaled(a->digits, b->digits, gap);
    return order ? order : compare_tails(a, b);
}

int frl_number_compare_text(const frl_number *n, const char *text, size_t len) {
    frl_number other;
    frl_number_read_general(&other, text, text + len);
    int sign = frl_number_sign(n);
    int other_sign = frl_number_sign(&other);
    if (sign != other_sign) return sign > other_sign ? 1 : -1;
    return sign ? sign * compare_magnitudes(n, &other) : 0;
}
