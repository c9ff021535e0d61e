/* The IEEE 754 formats, and exact comparison of a decimal with a binary fraction. */
#ifndef FRL_BINARY_H
#define FRL_BINARY_H

#include "internal/frl_number.h"

#include <float.h>

_Static_assert(FLT_RADIX == 2 && DBL_MANT_DIG == 53 && FLT_MANT_DIG == 24, "IEEE 754 types are required");

/* A finite value is mantissa * 2^exponent, where the mantissa has up to fraction_bits + 1 bits. */
typedef struct frl_binary_format {
    uint64_t leading_bit, sign_bit;
    int fraction_bits;
    int min_exponent, max_exponent;
} frl_binary_format;

static const frl_binary_format frl_binary64 = {UINT64_C(1) << 52, UINT64_C(1) << 63, 52, -1074, 971};
static const frl_binary_format frl_binary32 = {UINT64_C(1) << 23, UINT64_C(1) << 31, 23, -149, 104};

typedef struct frl_comparison {
    uint64_t digits, mantissa;
    int power, exponent;
} frl_comparison;

/* The sign of digits.tail * 10^power - mantissa * 2^exponent, with the tail of `n`. Needs -1075 <= exponent
 * <= 971, and both sides below 2^64 * 2^exponent. If power < 0, they must be within a quarter of each other.
 */
int frl_compare_binary(const frl_comparison *sides, const frl_number *n);

#endif
