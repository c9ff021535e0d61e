/* multipleOf, by long division.
 *
 * Note [zeros to append]. With its trailing zeros moved into the exponent, the number is N * 10^x, and 10
 * does not divide N. It is a multiple of D * 10^e just if x >= e and D divides N * 10^(x-e). Appended zeros
 * only add the factors 2 and 5, and D has fewer of each than it has bits, so further zeros change nothing. */
#include "frl_decimal.h"
#include "frl_digits.h"

/* x - e of note [zeros to append], from `gap`, the exponent of `n` less e. N is *leading followed by the
 * tail. `n` must not be zero. */
FRL_INLINE int64_t zeros_to_append(const frl_number *n, int64_t gap, uint64_t *leading) {
    *leading = n->digits;
    if (n->tail_count) return gap - (int64_t)n->tail_count;
    for (; gap < 0; gap++) {
        uint64_t tenth = frl_divide_by_ten(*leading);
        if (10 * tenth != *leading) break;
        *leading = tenth;
    }
    return gap;
}

/* On a 32-bit target, `%` would link a helper of 700 bytes. */
FRL_INLINE uint64_t remainder_of(uint64_t value, uint64_t divisor) {
    if (FRL_FOR_SPEED) return value % divisor;
    while (value >= divisor) {
        uint64_t multiple = divisor;
        while (multiple <= value / 2) multiple *= 2;
        value -= multiple;
    }
    return value;
}

bool frl_number_is_multiple(const frl_number *n, uint64_t digits, int32_t exponent) {
    if (n->digits == 0) return true;
    uint64_t leading;
    /* If the exponent of `n` was clamped, the gap is still too wide for its size to matter. */
    int64_t zeros = zeros_to_append(n, n->exponent - exponent, &leading);
    if (zeros < 0) return false;
    if (digits == 1) return true;
    uint64_t remainder = remainder_of(leading, digits);
    if (n->tail_count) {
        const char *tail = n->tail;
        for (size_t i = 0; i < n->tail_count; i++)
            remainder = remainder_of(remainder * 10 + frl_tail_next(&tail), digits);
    }
    int bits = 64 - frl_leading_zero_bits(digits);
    for (int i = 0; remainder && i < zeros && i < bits; i++) remainder = remainder_of(remainder * 10, digits);
    return remainder == 0;
}

/* A limb holds eight digits, so ten times a limb fits 32 bits. The last limb has room for a carry. */
enum { LIMB_DIGITS = 8, LIMB_BASE = 100000000, MAX_DIVISOR_LIMBS = FRL_MAX_DIVISOR_DIGITS / LIMB_DIGITS + 1 };

typedef struct long_division {
    size_t limbs;
    uint32_t divisor[MAX_DIVISOR_LIMBS]; /* The least significant limb comes first. */
    uint32_t remainder[MAX_DIVISOR_LIMBS];
} long_division;

static void append_digit(uint32_t *limbs, size_t count, uint32_t carry) {
    for (size_t i = 0; i < count; i++) {
        uint32_t sum = limbs[i] * 10 + carry;
        limbs[i] = sum % LIMB_BASE;
        carry = sum / LIMB_BASE;
    }
}

static bool divisor_fits(const long_division *division) {
    size_t i = division->limbs - 1;
    while (i > 0 && division->remainder[i] == division->divisor[i]) i--;
    return division->remainder[i] >= division->divisor[i];
}

static void bring_down(long_division *division, unsigned digit) {
    append_digit(division->remainder, division->limbs, digit);
    while (divisor_fits(division)) {
        bool borrow = false;
        for (size_t i = 0; i < division->limbs; i++) {
            uint32_t taken = division->divisor[i] + borrow;
            borrow = division->remainder[i] < taken;
            division->remainder[i] += (borrow ? LIMB_BASE : 0U) - taken;
        }
    }
}

/* The exponent of `n` less `exponent`, either of which may be huge. */
static int64_t gap_to(const frl_number *n, int64_t exponent) {
    if (frl_exponent_is_exact(n->exponent) && frl_exponent_is_exact(exponent)) return n->exponent - exponent;
    char text[FRL_NUMBER_TEXT_MAX];
    size_t count = frl_uint64_write(text, exponent < 0 ? 0 - (uint64_t)exponent : (uint64_t)exponent);
    frl_long_exponent divisor = {text, count, exponent < 0 ? -1 : 1, 0};
    frl_long_exponent dividend = frl_long_exponent_of(n);
    return frl_long_exponent_gap(&dividend, &divisor);
}

bool frl_number_is_multiple_big(const frl_number *n, const char *digits, size_t count, int64_t exponent) {
    if (n->digits == 0) return true;
    uint64_t leading;
    int64_t zeros = zeros_to_append(n, gap_to(n, exponent), &leading);
    if (zeros < 0) return false;

    long_division division = {.limbs = count / LIMB_DIGITS + 1};
    for (size_t i = 0; i < count; i++)
        append_digit(division.divisor, division.limbs, (uint32_t)(digits[i] - '0'));

    char text[FRL_NUMBER_TEXT_MAX];
    size_t len = frl_uint64_write(text, leading);
    for (size_t i = 0; i < len; i++) bring_down(&division, (unsigned)(text[i] - '0'));
    if (n->tail_count) {
        const char *tail = n->tail;
        for (size_t i = 0; i < n->tail_count; i++) bring_down(&division, frl_tail_next(&tail));
    }
    int most_bits = 4 * (int)count;
    for (int i = 0; i < zeros && i < most_bits; i++) bring_down(&division, 0);

    for (size_t i = 0; i < division.limbs; i++)
        if (division.remainder[i]) return false;
    return true;
}
