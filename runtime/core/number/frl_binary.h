/* The IEEE 754 formats, and exact comparison of a decimal with a binary fraction. */
#ifndef FRL_BINARY_H
#define FRL_BINARY_H

#include "internal/frl_number.h"

#include <float.h>

_Static_assert(FLT_RADIX == 2 && DBL_MANT_DIG == 53 && FLT_MANT_DIG == 24, "IEEE 754 types are required");

/* A finite value is mantissa * 2^exponent, where the mantissa has one bit more than the fraction. */
enum {
    FRL_DOUBLE_FRACTION_BITS = 52,
    FRL_DOUBLE_MIN_EXPONENT = -1074,
    FRL_DOUBLE_MAX_EXPONENT = 971,
    FRL_FLOAT_FRACTION_BITS = 23,
    FRL_FLOAT_MIN_EXPONENT = -149,
    FRL_FLOAT_MAX_EXPONENT = 104
};

/* Far from both ends of the range, only a plain integer beyond 2^53 can be refused. */
FRL_INLINE bool frl_surely_fits_double(const frl_number *n) {
    return n->exponent > -300 && n->exponent < 280 && (!n->plain || n->digits >> 53 == 0);
}

typedef struct frl_comparison {
    uint64_t digits, mantissa;
    int power, exponent;
} frl_comparison;

/* The sign of digits.tail * 10^power - mantissa * 2^exponent, with the tail of `n`. Needs -1075 <= exponent
 * <= 971, and both sides below 2^64 * 2^exponent. If power < 0, they must be within a quarter of each other.
 */
int frl_compare_binary(const frl_comparison *sides, const frl_number *n);

#endif
