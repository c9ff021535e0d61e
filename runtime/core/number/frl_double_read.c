/* Decimal to binary floating point. One multiplication by a power of ten gives the leading bits to within a
 * known error. Only if a halfway point lies within that error is the decimal compared with it exactly. */
#include "frl_binary.h"
#include "frl_powers.h"
#include "internal/frl_double.h"

#include <string.h>

/* A fast build inlines the common step and calls the rare one. A small build does the opposite, which leaves
 * the fewest frames on the stack under frl_compare_binary. */
#if FRL_FOR_SPEED
#define COMMON_STEP FRL_INLINE
#define RARE_STEP static FRL_COLD
#define RARE_PATH static FRL_NOINLINE
#else
#define COMMON_STEP static FRL_NOINLINE
#define RARE_STEP FRL_INLINE
#define RARE_PATH FRL_TINY
#endif

#define LEADING_BIT (UINT64_C(1) << FRL_DOUBLE_FRACTION_BITS)
#define FLOAT_INFINITY UINT32_C(0x7f800000)

enum {
    /* An estimate has up to 63 bits: a mantissa, and these. */
    GUARD_BITS = 10,
    HALF = 1 << (GUARD_BITS - 1),
    /* How far it can fall short: from the power and from rounding down, and further from a tail. */
    ESTIMATE_ERROR = FRL_FOR_SPEED ? 2 : 5,
    TAIL_ERROR = 6,
    /* No shortest text has more digits. */
    MAX_SHORTEST_DIGITS = 17
};

typedef enum rounding { ROUND_DOWN, ROUND_UP, TOO_CLOSE, OUT_OF_RANGE } rounding;

/* The first 63 bits of a * b, where the top bit of b is set. Adds the place of the last to `*exponent`. */
COMMON_STEP uint64_t leading_product(uint64_t a, uint64_t b, int *exponent) {
    int zeros = frl_leading_zero_bits(a);
    uint64_t bits = frl_multiply_wide(a << zeros, b).high;
    unsigned excess = (unsigned)(bits >> 63);
    *exponent += 64 - zeros + (int)excess;
    return FRL_FOR_SPEED || excess ? bits >> excess : bits;
}

/* The first 64 bits of 10^power, or a little less. */
FRL_INLINE uint64_t leading_bits_of_power(int power) {
    unsigned index = (unsigned)(power - FRL_MIN_POWER);
#if FRL_FOR_SPEED
    return frl_powers[index].high;
#else
    uint64_t factor = frl_power_of_five(index % FRL_POWER_STRIDE);
    return leading_product(factor, frl_strided_powers_high[index / FRL_POWER_STRIDE], &power) << 1;
#endif
}

/* Sets `halfway` to compare `n`, which is not zero, with the point halfway between the two doubles around it.
 */
COMMON_STEP rounding estimate(frl_comparison *halfway, const frl_number *n) {
    if (n->exponent < FRL_MIN_POWER || n->exponent > FRL_MAX_POWER) return OUT_OF_RANGE;
    int power = (int)n->exponent;
    int exponent = frl_log2_of_power(power) - 63 + GUARD_BITS;
    uint64_t bits = leading_product(n->digits, leading_bits_of_power(power), &exponent);
    for (; FRL_UNLIKELY(exponent < FRL_DOUBLE_MIN_EXPONENT); exponent++) bits >>= 1;
    if (exponent > FRL_DOUBLE_MAX_EXPONENT) return OUT_OF_RANGE;

    *halfway = (frl_comparison){n->digits, bits >> (GUARD_BITS - 1) | 1, power, exponent - 1};
    unsigned guard = (unsigned)(bits % (1U << GUARD_BITS));
    if (FRL_UNLIKELY(HALF - guard < ESTIMATE_ERROR + (n->tail_count ? TAIL_ERROR : 0U))) return TOO_CLOSE;
    return guard > HALF ? ROUND_UP : ROUND_DOWN;
}

/* Adds to both sides, and compares them. */
static FRL_NOINLINE int compare_moved(frl_comparison *sides, const frl_number *n, int digits, int mantissa) {
    sides->digits += (uint64_t)digits;
    sides->mantissa += (uint64_t)mantissa;
    return frl_compare_binary(sides, n);
}

/* Whether the plain integer `n` is what the writer would choose for the double that it rounds to: no decimal
 * with fewer digits rounds to the same, and none with as many lies closer. `sides` is only room to work in.
 */
RARE_STEP bool is_written_back(frl_comparison *sides, const frl_number *n, uint64_t bits) {
    const char *p = n->text + n->negative;
    const char *last = n->text + n->len - 1;
    for (sides->power = 0; *last == '0'; last--) sides->power++;
    if (last - p >= MAX_SHORTEST_DIGITS) return false;

    /* Both sides are doubled, so that they can step by half a digit and by a quarter of the last place. */
    for (sides->digits = 0; p < last; p++) sides->digits = (sides->digits + 2 * (unsigned)(*p - '0')) * 10;
    int last_digit = 2 * (*last - '0');
    sides->mantissa = 4 * (bits % LEADING_BIT + LEADING_BIT);
    sides->exponent = (int)(bits / LEADING_BIT) + FRL_DOUBLE_MIN_EXPONENT - 2;
    /* The bounds of what rounds to the value belong to it if it is even. Below a power of two, less does. */
    int odd = (int)(bits & 1);
    int below = bits % LEADING_BIT ? 2 : 1;

    /* The shorter decimals on either side must be out of bounds. */
    if (compare_moved(sides, n, 20, 2) <= -odd || compare_moved(sides, n, -20, -2 - below) >= odd)
        return false;

    /* The value must be within half a digit, unless the neighbour that is closer is out of bounds. */
    bool lower_reads_back = compare_moved(sides, n, last_digit - 2, 0) >= odd;
    if (compare_moved(sides, n, 1, below) > 0 && lower_reads_back) return false;
    return compare_moved(sides, n, 2, 0) > 0;
}

/* Whether `n` rounds up from the halfway point of `sides`. A tie goes to the even side. */
FRL_INLINE bool is_past_halfway(const frl_comparison *sides, const frl_number *n) {
    return frl_compare_binary(sides, n) > -(int)(sides->mantissa >> 1 & 1);
}

/* The double on one side of a halfway point. The mantissa's leading bit adds one to the exponent field, and
 * so does a carry out of it. */
FRL_TINY uint64_t double_bits(const frl_comparison *halfway, bool up) {
    return (unsigned)(halfway->exponent + 1 - FRL_DOUBLE_MIN_EXPONENT) * LEADING_BIT + halfway->mantissa / 2 +
           up;
}

RARE_PATH bool any_to_double(const frl_number *n, double *out) {
    uint64_t bits = 0;
    if (n->digits) {
        frl_comparison sides;
        rounding way = estimate(&sides, n);
        if (way == OUT_OF_RANGE) return false;
        bits = double_bits(&sides, way == TOO_CLOSE ? is_past_halfway(&sides, n) : way == ROUND_UP);
        int exponent = (int)(bits / LEADING_BIT) - 1 + FRL_DOUBLE_MIN_EXPONENT;
        if (bits == 0 || exponent > FRL_DOUBLE_MAX_EXPONENT) return false;
        if (FRL_UNLIKELY(exponent > 0 && n->plain) && !is_written_back(&sides, n, bits)) return false;
    }
    bits |= (uint64_t)n->negative << 63;
    memcpy(out, &bits, sizeof bits);
    return true;
}

bool frl_number_to_double(const frl_number *n, double *out) {
    /* The usual number is far from both ends of the range and from a halfway point, and needs no frame. */
    if (FRL_FOR_SPEED && FRL_LIKELY(n->digits && !n->tail_count && frl_surely_fits_double(n))) {
        frl_comparison sides;
        rounding way = estimate(&sides, n);
        if (FRL_LIKELY(way <= ROUND_UP)) {
            uint64_t bits = double_bits(&sides, way == ROUND_UP) | (uint64_t)n->negative << 63;
            memcpy(out, &bits, sizeof bits);
            return true;
        }
    }
    return any_to_double(n, out);
}

/* The bits of the float nearest to `n`, from the halfway point that `estimate` gave. */
FRL_INLINE uint32_t narrowed(frl_comparison *sides, const frl_number *n) {
    int exponent = sides->exponent + 1 + FRL_DOUBLE_FRACTION_BITS - FRL_FLOAT_FRACTION_BITS;
    if (exponent > FRL_FLOAT_MAX_EXPONENT) return FLOAT_INFINITY;
    uint64_t mantissa = sides->mantissa; /* It has 30 bits too many, and more below the normal floats. */
    for (; exponent < FRL_FLOAT_MIN_EXPONENT; exponent++) mantissa >>= 1;
    uint32_t rounded_down = (uint32_t)(mantissa >> 30);
    uint32_t past_halfway = (uint32_t)mantissa % (1U << 30) - (1U << 29);
    bool up = past_halfway >> 31 == 0;
    if (past_halfway + 2 < 4) {
        sides->mantissa = 2 * rounded_down + 1;
        sides->exponent = exponent - 1;
        up = is_past_halfway(sides, n);
    }
    return ((uint32_t)(exponent - FRL_FLOAT_MIN_EXPONENT) << FRL_FLOAT_FRACTION_BITS) + rounded_down + up;
}

bool frl_number_to_float(const frl_number *n, float *out) {
    uint32_t bits = 0;
    if (n->digits) {
        frl_comparison sides;
        bits = estimate(&sides, n) != OUT_OF_RANGE ? narrowed(&sides, n)
               : n->exponent < 0                   ? 0
                                                   : FLOAT_INFINITY;
        if (bits == FLOAT_INFINITY) return false;
    }
    bits |= (uint32_t)n->negative << 31;
    memcpy(out, &bits, sizeof bits);
    return true;
}
