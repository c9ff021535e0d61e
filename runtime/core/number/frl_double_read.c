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
#else
#define COMMON_STEP static FRL_NOINLINE
#define RARE_STEP FRL_INLINE
#endif

enum {
    /* An estimate has up to 63 bits: a mantissa, and these. */
    GUARD_BITS = 10,
    HALF = 1 << (GUARD_BITS - 1),
    /* How far it can fall short: from the power and from rounding down, and further from a tail. */
    ESTIMATE_ERROR = FRL_POWER_ERROR + 1,
    TAIL_ERROR = 6,
    /* No shortest text has more digits. */
    MAX_SHORTEST_DIGITS = 17
};

typedef enum rounding { ROUND_DOWN, ROUND_UP, TOO_CLOSE, OUT_OF_RANGE } rounding;

/* Sets `halfway` to compare `n`, which is not zero, with the halfway point nearest to it. */
COMMON_STEP rounding estimate(frl_comparison *halfway, const frl_number *n, const frl_binary_format *format) {
    if (n->exponent < FRL_MIN_POWER || n->exponent > FRL_MAX_POWER) return OUT_OF_RANGE;
    int power = (int)n->exponent;
    int zeros = frl_leading_zero_bits(n->digits);
    uint64_t bits = frl_multiply_wide(n->digits << zeros, frl_power_bits_64(power)).high;

    int shift = (int)(bits >> 63) + 62 - GUARD_BITS - format->fraction_bits;
    int exponent = frl_log2_of_power(power) + 1 - zeros + shift + GUARD_BITS;
    if (FRL_UNLIKELY(exponent < format->min_exponent)) {
        shift += format->min_exponent - exponent;
        exponent = format->min_exponent;
    }
    if (shift > 63 || exponent > format->max_exponent) return OUT_OF_RANGE;
    bits >>= shift;

    *halfway = (frl_comparison){n->digits, bits >> (GUARD_BITS - 1) | 1, power, exponent - 1};
    unsigned guard = (unsigned)(bits % (1U << GUARD_BITS));
    if (FRL_UNLIKELY(HALF - guard < ESTIMATE_ERROR + (n->tail_count ? TAIL_ERROR : 0U))) return TOO_CLOSE;
    return guard > HALF ? ROUND_UP : ROUND_DOWN;
}

/* Whether the plain integer `n` is what the writer would choose for the value that it rounds to: no decimal
 * with fewer digits rounds to the same, and none with as many lies closer. `sides` brings that value, in
 * halves of its last place, and is used up. */
RARE_STEP bool is_written_back(frl_comparison *sides, const frl_number *n) {
    const char *p = n->text + n->negative;
    const char *last = n->text + n->len - 1;
    for (sides->power = 0; *last == '0'; last--) sides->power++;
    if (last - p >= MAX_SHORTEST_DIGITS) return false;

    /* Both sides are doubled, so that they can step by half a digit and by a quarter of the last place. */
    for (sides->digits = 0; p < last; p++) sides->digits = (sides->digits + 2 * (unsigned)(*p - '0')) * 10;
    unsigned last_digit = 2 * (unsigned)(*last - '0');
    /* The bounds of what rounds to the value belong to it if it is even. Below a power of two, less does. */
    int odd = (int)(sides->mantissa >> 1 & 1);
    unsigned below = sides->mantissa & (sides->mantissa - 1) ? 2 : 1;

    /* The shorter decimals on either side must be out of bounds. */
    sides->digits += 20;
    sides->mantissa = 2 * sides->mantissa + 2;
    if (frl_compare_binary(sides, n) <= -odd) return false;
    sides->digits -= 20;
    sides->mantissa -= 2 + below;
    if (frl_compare_binary(sides, n) >= odd) return false;

    /* The value must be within half a digit, unless the neighbour that is closer is out of bounds. */
    sides->digits += last_digit - 2;
    bool lower_reads_back = frl_compare_binary(sides, n) >= odd;
    sides->digits += 1;
    sides->mantissa += below;
    if (lower_reads_back && frl_compare_binary(sides, n) > 0) return false;
    sides->digits += 2;
    return frl_compare_binary(sides, n) > 0;
}

/* Stores a value of `format` at `out`. */
FRL_INLINE void store(void *out, uint64_t bits, const frl_binary_format *format) {
    uint32_t narrow = (uint32_t)bits;
    if (format->sign_bit > UINT32_MAX)
        memcpy(out, &bits, sizeof bits);
    else
        memcpy(out, &narrow, sizeof narrow);
}

FRL_INLINE bool convert(const frl_number *n, void *out, const frl_binary_format *format) {
    uint64_t bits = 0;
    if (n->digits) {
        frl_comparison sides;
        rounding way = estimate(&sides, n, format);
        if (way == OUT_OF_RANGE) return false;
        bool up = way == ROUND_UP;
        if (way == TOO_CLOSE) up = frl_compare_binary(&sides, n) > -(int)(sides.mantissa >> 1 & 1);
        uint64_t mantissa = sides.mantissa / 2 + up;
        if (mantissa == 0) return false;
        if (FRL_UNLIKELY(mantissa == 2 * format->leading_bit)) {
            mantissa = format->leading_bit;
            sides.exponent++;
        }
        int exponent = sides.exponent + 1;
        if (exponent > format->max_exponent) return false;
        /* The leading bit adds one to the exponent field, unless the value is subnormal. */
        bits = (unsigned)(exponent - format->min_exponent) * format->leading_bit + mantissa;
        sides.mantissa = 2 * mantissa;
        if (FRL_UNLIKELY(exponent > 0 && n->plain) && !is_written_back(&sides, n)) return false;
    }
    store(out, n->negative ? bits | format->sign_bit : bits, format);
    return true;
}

bool frl_number_to_double(const frl_number *n, double *out) {
    return convert(n, out, &frl_binary64);
}

bool frl_number_to_float(const frl_number *n, float *out) {
    return convert(n, out, &frl_binary32);
}
