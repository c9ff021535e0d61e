/* Exact comparison of a decimal with a binary fraction. A halfway point between doubles can have 768 digits.
 * They are never stored: the integer parts are compared in binary, then the fractions a digit at a time. */
#include "frl_binary.h"
#include "frl_decimal.h"

/* For 1075 bits of fraction, or an integer part below 2^1035. The least significant limb comes first. */
enum { MAX_LIMBS = 34 };

/* Multiplies by ten, adds `carry`, and returns the digit that overflows. */
static uint32_t times_ten(uint32_t *limb, const uint32_t *end, uint32_t carry) {
    for (; limb < end; limb++) {
        uint64_t sum = (uint64_t)*limb * 10 + carry;
        *limb = (uint32_t)sum;
        carry = (uint32_t)(sum >> 32);
    }
    return carry;
}

/* Limb `index` of the binary side, where limb 0 is the lowest of the integer part. */
static uint32_t binary_limb(const frl_comparison *sides, int index) {
    int shift = 32 * index - sides->exponent;
    if (shift <= -32 || shift >= 64) return 0;
    return shift < 0 ? (uint32_t)sides->mantissa << -shift : (uint32_t)(sides->mantissa >> shift);
}

int frl_compare_binary(const frl_comparison *sides, const frl_number *n) {
    uint32_t limbs[MAX_LIMBS] = {0};
    size_t tail_left = n->tail_count;
    const char *tail = tail_left ? n->tail : NULL;

    /* The decimal's integer part. With a negative power, the digits fit 64 bits as they are. */
    int index = (sides->exponent > 0 ? sides->exponent / 32 : 0) + 3;
    int power = sides->power;
    if (power >= 0) {
        limbs[0] = (uint32_t)sides->digits;
        limbs[1] = (uint32_t)(sides->digits >> 32);
    }
    for (; power > 0; power--) {
        unsigned digit = 0;
        if (tail_left) {
            digit = frl_tail_next(&tail);
            tail_left--;
        }
        times_ten(limbs, limbs + index, digit);
    }

    /* The binary side, from the top. Its fraction takes over the limbs. */
    uint32_t *end = limbs + MAX_LIMBS;
    uint32_t *fraction = end;
    uint64_t produced = 0;
    while (index > 0 || 32 * index > sides->exponent) {
        uint32_t limb = binary_limb(sides, --index);
        if (index < 0)
            *--fraction = limb;
        else if (power < 0)
            produced = produced << 32 | limb;
        else if (limbs[index] != limb)
            return limbs[index] > limb ? 1 : -1;
    }

    /* Digits that the fraction produces must match the leading digits as a whole, then each of the tail. */
    while (power < 0 || tail_left) {
        produced = produced * 10 + times_ten(fraction, end, 0);
        if (power == 0) {
            produced -= frl_tail_next(&tail);
            tail_left--;
        } else if (++power == 0) {
            produced -= sides->digits;
        } else {
            continue;
        }
        if (produced) return produced >> 63 ? 1 : -1;
    }
    for (; fraction < end; fraction++)
        if (*fraction) return -1;
    return 0;
}
