/* One spelling for each number: its significant digits, then its exponent unless that is 0. */
#include "frl_decimal.h"
#include "frl_digits.h"

#include <string.h>

/* The written digits are so many that adding the offset leaves the sign as it is. */
static size_t write_long_exponent(char *out, frl_long_exponent exponent) {
    char *digits = out + (exponent.sign < 0);
    size_t count = exponent.count + 1;
    *out = '-';
    /* The offset is added, or taken away, a digit at a time. */
    uint64_t offset = exponent.offset < 0 ? 0 - (uint64_t)exponent.offset : (uint64_t)exponent.offset;
    int direction = exponent.offset < 0 ? -exponent.sign : exponent.sign;
    int carry = 0;
    for (size_t i = count; i-- > 0;) {
        int sum = carry + (i > 0 ? exponent.digits[i - 1] - '0' : 0) +
                  direction * (int)frl_take_last_digit(&offset);
        carry = sum < 0 ? -1 : sum / 10;
        digits[i] = (char)('0' + sum - 10 * carry);
    }
    size_t zeros = 0;
    while (digits[zeros] == '0') zeros++;
    memmove(digits, digits + zeros, count - zeros);
    return (size_t)(digits - out) + count - zeros;
}

size_t frl_number_write_normal(char *out, const frl_number *n) {
    size_t len = frl_number_sign(n) < 0;
    *out = '-';
    len += frl_uint64_write(out + len, n->digits);
    if (n->digits == 0) return len;

    int64_t shift = -(int64_t)n->tail_count;
    const char *tail = n->tail_count ? n->tail : NULL;
    for (size_t i = 0; i < n->tail_count; i++) out[len++] = (char)('0' + frl_tail_next(&tail));
    for (; out[len - 1] == '0'; len--) shift++;
    if (n->exponent + shift == 0) return len;

    out[len++] = 'e';
    if (frl_exponent_is_exact(n->exponent)) return len + frl_int64_write(out + len, n->exponent + shift);
    frl_long_exponent exponent = frl_long_exponent_of(n);
    exponent.offset += shift;
    return len + write_long_exponent(out + len, exponent);
}
