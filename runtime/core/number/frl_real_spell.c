/* Finds the decimal that a program meant by a binary number: 0.3 for 3 * 0.1, and 8.1 for 8.1f. */
#include "internal/frl_real.h"

#include "internal/frl_double.h"

/* How far from a multiple a value may be, as one part in this many: about 100 units in the last place of a
 * double, which a few hundred additions lose, and 2 of a float. */
#define DOUBLE_TOLERANCE UINT64_C(50000000000000)
#define FLOAT_TOLERANCE UINT64_C(5000000)

/* By way of a double, a decimal gets the same spelling as any other number. 0 if no double holds it. */
static size_t spell_decimal(char *out, bool is_negative, uint64_t digits, int64_t exponent) {
    char spelt[2 * FRL_NUMBER_TEXT_MAX + 2];
    char *end = spelt;
    if (is_negative) *end++ = '-';
    end += frl_uint64_write(end, digits);
    *end++ = 'e';
    end += frl_int64_write(end, exponent);
    frl_number number;
    frl_number_read(&number, spelt, end);
    double nearest;
    return frl_number_to_double(&number, &nearest) ? frl_double_write(out, nearest) : 0;
}

/* Replaces the number in `text` by the multiple of the step that is within the tolerance, if there is one. */
static size_t snap(char *text, size_t len, const frl_real_constraints *constraints, uint64_t tolerance) {
    frl_number number;
    if (len == 0 || !constraints || constraints->step_digits == 0) return len;
    frl_number_read(&number, text, text + len);
    if (frl_number_is_multiple(&number, constraints->step_digits, constraints->step_exponent)) return len;

    /* Both become integers in one unit. A value far below the step loses its last digits on the way. */
    uint64_t value = number.digits;
    uint64_t step = constraints->step_digits;
    int64_t exponent = constraints->step_exponent;
    for (; exponent > number.exponent && step < UINT64_MAX / 20; exponent--) step *= 10;
    for (; number.exponent < exponent; number.exponent++) value /= 10;
    for (; number.exponent > exponent && value < UINT64_MAX / 20; number.exponent--) value *= 10;
    if (number.exponent != exponent || value > UINT64_MAX / 2) return len;

    uint64_t multiple = (value + step / 2) / step * step;
    uint64_t distance = multiple > value ? multiple - value : value - multiple;
    if (distance > (value > step ? value : step) / tolerance) return len;
    const size_t snapped_len = spell_decimal(text, number.negative, multiple, exponent);
    return snapped_len > 0 ? snapped_len : len;
}

/* Whether the double has the bits of a float, and more of them than a short binary fraction such as 0.25,
 * which is exact and so means itself. */
static bool is_widened_float(double value) {
    enum { ADDED_BITS = 29, LAST_BITS_OF_A_FLOAT = 10 };
    uint64_t bits = frl_load64(&value);
    return bits << (64 - ADDED_BITS) == 0 && bits << (64 - ADDED_BITS - LAST_BITS_OF_A_FLOAT) != 0;
}

static bool keeps_constraints(const char *text, size_t len, const frl_real_constraints *constraints,
                              bool is_single) {
    frl_number number;
    union {
        double as_double;
        float as_float;
    } value = {0};
    frl_number_read(&number, text, text + len);
    number.plain = false;
    if (constraints->step_digits > 0 &&
        !frl_number_is_multiple(&number, constraints->step_digits, constraints->step_exponent))
        return false;
    if (is_single)
        return frl_number_to_float(&number, &value.as_float) && frl_float_is_within(&value, constraints);
    return frl_number_to_double(&number, &value.as_double) && frl_double_is_within(&value, constraints);
}

/* Rounds the number in `text` to its count of decimals, half away from zero, unless that breaks a constraint.
 */
static size_t shorten(char *text, size_t len, const frl_real_constraints *constraints, bool is_single) {
    frl_number number;
    if (len == 0 || !constraints || !constraints->has_decimals) return len;
    frl_number_read(&number, text, text + len);
    if (number.exponent >= -(int)constraints->decimals) return len;
    for (; number.exponent < -(int)constraints->decimals - 1; number.exponent++) number.digits /= 10;

    char rounded[FRL_NUMBER_TEXT_MAX];
    const size_t rounded_len =
        spell_decimal(rounded, number.negative, (number.digits + 5) / 10, -(int)constraints->decimals);
    if (rounded_len == 0 || !keeps_constraints(rounded, rounded_len, constraints, is_single)) return len;
    memcpy(text, rounded, rounded_len);
    return rounded_len;
}

size_t frl_spell_double(char *out, double value, const frl_real_constraints *constraints) {
    uint64_t tolerance = is_widened_float(value) ? FLOAT_TOLERANCE : DOUBLE_TOLERANCE;
    return shorten(out, snap(out, frl_double_write(out, value), constraints, tolerance), constraints, false);
}

size_t frl_spell_float(char *out, float value, const frl_real_constraints *constraints) {
    for (uint32_t i = 0; constraints && i < constraints->listed_count; i++) {
        const frl_listed_real *listed = (const frl_listed_real *)(const void *)(constraints + 1) + i;
        if (frl_load32(&value) == frl_load32(&listed->stored)) return frl_double_write(out, listed->written);
    }
    return shorten(out, snap(out, frl_float_write(out, value), constraints, FLOAT_TOLERANCE), constraints,
                   true);
}
