/* Binary floating point to the shortest decimal, by Giulietti's Schubfach method: scale the interval that
 * reads back as the value until it is 1 to 10 wide. It then holds an integer, and at most one multiple of
 * ten. */
#include "frl_binary.h"
#include "frl_layout.h"
#include "frl_powers.h"
#include "internal/frl_double.h"

#include <string.h>

typedef struct decimal {
    uint64_t digits;
    int power;
} decimal;

/* floor(log10(2^exponent)), or of three quarters of it. The bias keeps the shifted value positive. */
FRL_INLINE int log10_of_width(int exponent, bool three_quarters) {
    return (int)(((int32_t)exponent * 315653 - (three_quarters ? 131008 : 0) + (INT32_C(400) << 20)) >> 20) -
           400;
}

/* value * 2^shift * factor / 2^128, rounded to odd so that it compares with even integers as the exact
 * product does. The factor is too large, which adds less than 2^-67, so a fraction below that counts as none.
 * No true fraction is that close to an integer: tests/gen/test_numbers.py checks every exponent. */
FRL_INLINE uint64_t scale_to_odd(uint64_t value, int shift, const frl_uint128 *factor) {
    value <<= shift;
    frl_uint128 lower = frl_multiply_wide(value, factor->low);
    frl_uint128 product = frl_add_wide(frl_multiply_wide(value, factor->high), lower.high);
    return product.high | ((product.low | lower.low >> (128 - 67)) != 0);
}

/* `lopsided` says that the next value below is half as far away as the next above. */
FRL_INLINE decimal shortest(uint64_t mantissa, int exponent, bool lopsided) {
    int power = log10_of_width(exponent, lopsided);
    int shift = exponent + frl_log2_of_power(-power) + 1;
    frl_uint128 factor = frl_add_wide(frl_power_bits(-power), FRL_POWER_ERROR);

    /* In quarters. The ends of the interval read back only as an even mantissa. */
    uint64_t odd = mantissa & 1;
    uint64_t lower = scale_to_odd(4 * mantissa - 2 + lopsided, shift, &factor) + odd;
    uint64_t upper = scale_to_odd(4 * mantissa + 2, shift, &factor) - odd;
    uint64_t tens = 10 * frl_divide_by_ten(upper / 4);
    uint64_t value = scale_to_odd(4 * mantissa, shift, &factor);
    uint64_t nearest = (value + 1 + (value >> 2 & 1)) / 4;
    /* Only the short side of a lopsided interval can miss the nearest integer. */
    nearest += 4 * nearest < lower;
    return (decimal){frl_choose(4 * tens >= lower, tens, nearest), power};
}

/* Writes mantissa * 2^exponent, and returns the length. */
static FRL_NOINLINE size_t write_finite(char *out, uint64_t mantissa, int exponent, bool negative,
                                        bool lopsided) {
    if (mantissa == 0) {
        *out = '0';
        return 1;
    }
    *out = '-';
    decimal number = shortest(mantissa, exponent, lopsided);
    return (size_t)(frl_lay_out(out + negative, number.digits, number.power) - out);
}

#if FRL_FOR_SPEED
/* Whether two fractions of 2^64 are too close for the estimates below to tell which is the greater. */
FRL_INLINE bool is_near(uint64_t a, uint64_t b) {
    enum { MOST_ERROR = 32 };
    return a - b + MOST_ERROR <= 2 * MOST_ERROR;
}

/* What `shortest` finds, from one product in place of three: that of the value, in tens and a fraction of
 * ten. Returns the end of the text, or NULL if that product cannot decide. The interval must not be lopsided.
 */
FRL_INLINE char *write_by_estimate(char *out, uint64_t mantissa, int exponent) {
    enum { SPARE_BITS = 4 };
    int power = log10_of_width(exponent, false);
    int shift = exponent + frl_log2_of_power(-power - 1) + 1; /* From -3 to 0. */
    frl_uint128 factor = frl_power_bits(-power - 1);
    mantissa <<= shift + SPARE_BITS;
    frl_uint128 product =
        frl_add_wide(frl_multiply_wide(mantissa, factor.high), frl_multiply_wide(mantissa, factor.low).high);
    uint64_t fraction = product.high << (64 - SPARE_BITS) | product.low >> SPARE_BITS;
    uint64_t half_width = factor.high >> (1 - shift);
    frl_uint128 units = frl_multiply_wide(fraction, 10);
    if (FRL_UNLIKELY(is_near(fraction, half_width) || is_near(fraction, 0 - half_width) ||
                     is_near(units.low, UINT64_C(1) << 63)))
        return NULL;

    bool reaches_next_ten = fraction + half_width < fraction;
    bool holds_a_ten = fraction + half_width < 2 * half_width;
    uint64_t last = frl_choose(holds_a_ten, 0, units.high + (units.low >> 63));
    return frl_lay_out_row(out, frl_split_row((product.high >> SPARE_BITS) + reaches_next_ten, last, power));
}
#endif

/* `bits` are those of a format of `width` bits. */
FRL_TINY size_t write_bits(char *out, uint64_t bits, int width, int fraction_bits, int min_exponent) {
    const uint64_t leading_bit = UINT64_C(1) << fraction_bits;
    const int infinite = (1 << (width - 1 - fraction_bits)) - 1;
    int field = (int)(bits >> fraction_bits) & infinite;
    if (FRL_UNLIKELY(field == infinite)) return 0;
    uint64_t mantissa = bits % leading_bit;
    bool negative = bits >> (width - 1);
    bool lopsided = mantissa == 0 && field > 1;
    if (FRL_LIKELY(field > 0)) {
        mantissa |= leading_bit;
        field--;
    }
    int exponent = min_exponent + field;
#if FRL_FOR_SPEED
    *out = '-';
    if (exponent <= 0 && exponent > -64 && -exponent <= frl_trailing_zero_bits(mantissa))
        return negative + frl_uint64_write(out + negative, mantissa >> -exponent);
    const char *end =
        FRL_LIKELY(bits % leading_bit) ? write_by_estimate(out + negative, mantissa, exponent) : NULL;
    if (FRL_LIKELY(end)) return (size_t)(end - out);
#endif
    return write_finite(out, mantissa, exponent, negative, lopsided);
}

size_t frl_double_write(char *out, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return write_bits(out, bits, 64, FRL_DOUBLE_FRACTION_BITS, FRL_DOUBLE_MIN_EXPONENT);
}

size_t frl_float_write(char *out, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return write_bits(out, bits, 32, FRL_FLOAT_FRACTION_BITS, FRL_FLOAT_MIN_EXPONENT);
}
