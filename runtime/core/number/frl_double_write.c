/* Binary floating point to the shortest decimal, by Giulietti's Schubfach method: scale the interval that
 * reads back as the value until it is 1 to 10 wide. It then holds an integer, and at most one multiple of
 * ten. */
#include "frl_binary.h"
#include "frl_digits.h"
#include "frl_powers.h"
#include "internal/frl_double.h"

#include <string.h>

/* ECMAScript writes an exponent unless the point comes after this many digits; negative means zeros. */
enum { MIN_PLAIN_POINT = -5, MAX_PLAIN_POINT = 21 };

typedef struct decimal {
    uint64_t digits;
    int power;
} decimal;

/* floor(log10(2^exponent)), or of three quarters of it. The bias keeps the shifted value positive. */
FRL_INLINE int log10_of_width(int exponent, bool three_quarters) {
    return (int)(((int32_t)exponent * 315653 - (three_quarters ? 131008 : 0) + (INT32_C(400) << 20)) >> 20) -
           400;
}

/* value * factor / 2^128, rounded to odd so that it compares with even integers as the exact product does.
 * The factor is too large, which adds less than 2^-67, so a fraction below that counts as none. No true
 * fraction is that close to an integer: tests/gen/test_numbers.py checks every exponent. */
FRL_INLINE uint64_t scale_to_odd(uint64_t value, const frl_uint128 *factor) {
    frl_uint128 lower = frl_multiply_wide(value, factor->low);
    frl_uint128 product = frl_add_wide(frl_multiply_wide(value, factor->high), lower.high);
    return product.high | ((product.low | lower.low >> (128 - 67)) != 0);
}

/* `lopsided` says that the next value below is half as far away as the next above. */
FRL_INLINE decimal shortest(uint64_t mantissa, int exponent, bool lopsided) {
    int power = log10_of_width(exponent, lopsided);
    int shift = exponent + frl_log2_of_power(-power) + 1;
    frl_uint128 factor = frl_add_wide(frl_power_bits_128(-power), FRL_POWER_ERROR);

    /* In quarters. The ends of the interval read back only as an even mantissa. */
    uint64_t odd = mantissa & 1;
    uint64_t lower = scale_to_odd((4 * mantissa - 2 + lopsided) << shift, &factor) + odd;
    uint64_t upper = scale_to_odd((4 * mantissa + 2) << shift, &factor) - odd;
    uint64_t tens = frl_divide_by_ten(upper / 4);
    if (40 * tens >= lower) return (decimal){tens, power + 1};

    uint64_t value = scale_to_odd(4 * mantissa << shift, &factor);
    uint64_t nearest = (value + 1 + (value >> 2 & 1)) / 4;
    /* Only the short side of a lopsided interval can miss the nearest integer. */
    return (decimal){nearest + (4 * nearest < lower), power};
}

/* Drops `count` trailing zeros if there are as many. `count` must be a constant, and 1 in a small build. */
FRL_INLINE bool drop_zeros(decimal *number, unsigned count) {
    uint64_t unit = frl_power_of_ten(count);
    uint64_t quotient = FRL_FOR_SPEED ? number->digits / unit : frl_divide_by_ten(number->digits);
    if (quotient * unit != number->digits) return false;
    *number = (decimal){quotient, number->power + (int)count};
    return true;
}

FRL_INLINE decimal without_trailing_zeros(decimal number) {
    if (!FRL_FOR_SPEED) {
        while (drop_zeros(&number, 1)) continue;
    } else if (drop_zeros(&number, 1)) {
        /* At most 15 more can follow. */
        drop_zeros(&number, 8);
        drop_zeros(&number, 4);
        drop_zeros(&number, 2);
        drop_zeros(&number, 1);
    }
    return number;
}

FRL_INLINE char *write_exponent(char *out, int exponent) {
    unsigned magnitude = (unsigned)(exponent < 0 ? -exponent : exponent);
    *out++ = 'e';
    *out++ = exponent < 0 ? '-' : '+';
    *out = (char)('0' + magnitude / 100);
    out += magnitude >= 100;
    *out = (char)('0' + magnitude / 10 % 10);
    out += magnitude >= 10;
    *out++ = (char)('0' + magnitude % 10);
    return out;
}

static char *lay_out(char *out, uint64_t digits, int power) {
    int count = (int)frl_digit_count(digits);
    int point = count + power;
    bool scientific = point < MIN_PLAIN_POINT || point > MAX_PLAIN_POINT;
    int whole = scientific ? 1 : point;

    /* The digits go where the fraction belongs. Those before the point then move left to make room for it. */
    int start = whole <= 0 ? 2 - whole : whole < count;
    if (whole <= 0) memset(out, '0', 2 - MIN_PLAIN_POINT);
    frl_write_digits(out + start, digits, (unsigned)count);
    char *end = out + start + count;
    if (whole <= 0) {
        out[1] = '.';
    } else if (whole < count) {
        char moved = '.';
        for (int i = whole; i >= 0; i--) {
            char displaced = out[i];
            out[i] = moved;
            moved = displaced;
        }
    } else {
        while (end < out + whole) *end++ = '0';
    }
    return scientific ? write_exponent(end, point - 1) : end;
}

FRL_INLINE size_t write_bits(char *out, uint64_t bits, const frl_binary_format *format) {
    uint64_t magnitude = bits & ~format->sign_bit;
    if (magnitude == 0) {
        *out = '0';
        return 1;
    }
    uint64_t fraction = bits & (format->leading_bit - 1);
    int field = (int)(magnitude >> format->fraction_bits);
    uint64_t mantissa = field ? fraction | format->leading_bit : fraction;
    int exponent = format->min_exponent + (field ? field - 1 : 0);
    if (exponent > format->max_exponent) return 0;

    *out = '-';
    char *p = out + (bits != magnitude);
    if (FRL_FOR_SPEED && exponent <= 0 && frl_trailing_zero_bits(mantissa) >= -exponent)
        return (size_t)(p - out) + frl_uint64_write(p, mantissa >> -exponent);
    decimal number = without_trailing_zeros(shortest(mantissa, exponent, fraction == 0 && field > 1));
    return (size_t)(lay_out(p, number.digits, number.power) - out);
}

size_t frl_double_write(char *out, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return write_bits(out, bits, &frl_binary64);
}

size_t frl_float_write(char *out, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return write_bits(out, bits, &frl_binary32);
}
