/* What the operations on an frl_number share. */
#ifndef FRL_DECIMAL_H
#define FRL_DECIMAL_H

#include "internal/frl_number.h"

/* Beyond the length of any text, so the place of the point cannot bring a clamped exponent back in range. */
#define FRL_EXPONENT_CLAMP (INT64_C(1) << 57)

/* Appends a digit to a written exponent, which stops growing once it has reached the clamp. */
FRL_INLINE int64_t frl_exponent_append(int64_t exponent, int digit) {
    return exponent < FRL_EXPONENT_CLAMP ? exponent * 10 + digit : exponent;
}

/* True only if `exponent` cannot have been clamped. Two such exponents subtract without overflow. */
FRL_INLINE bool frl_exponent_is_exact(int64_t exponent) {
    return exponent > -FRL_EXPONENT_CLAMP / 2 && exponent < FRL_EXPONENT_CLAMP / 2;
}

/* The true exponent of a number, as sign * digits + offset. */
typedef struct frl_long_exponent {
    const char *digits;
    size_t count;
    int sign;
    int64_t offset;
} frl_long_exponent;

/* `n` must not be zero. */
frl_long_exponent frl_long_exponent_of(const frl_number *n);

/* a - b. A difference near or past the clamp keeps only its sign, and stays beyond any count of digits. */
int64_t frl_long_exponent_gap(const frl_long_exponent *a, const frl_long_exponent *b);

/* Takes the next digit of a tail, which must have one left. */
FRL_INLINE unsigned frl_tail_next(const char **tail) {
    if (**tail == '.') ++*tail;
    return (unsigned)(*(*tail)++ - '0');
}

/* -1, 0 or 1. */
FRL_INLINE int frl_number_sign(const frl_number *n) {
    return n->digits == 0 ? 0 : n->negative ? -1 : 1;
}

/* The sign of a * 10^gap - b, where neither a nor b is 0. */
int frl_compare_scaled(uint64_t a, uint64_t b, int64_t gap);

#endif
