/* Integers as text. */
#include "frl_digits.h"
#include "internal/frl_number.h"

unsigned frl_take_last_digit(uint64_t *value) {
    /* Long division, in steps that fit 32 bits. */
    uint32_t high = (uint32_t)(*value >> 32);
    uint32_t middle = high % 10 << 16 | (uint32_t)*value >> 16;
    uint32_t low = middle % 10 << 16 | (uint16_t)*value;
    *value = (uint64_t)(high / 10) << 32 | (middle / 10 << 16 | low / 10);
    return low % 10;
}

#if FRL_FOR_SPEED
size_t frl_uint64_write(char *out, uint64_t value) {
    unsigned count = frl_digit_count(value);
    if (value < 100000000) {
        frl_store_digits(out, frl_split_digits((uint32_t)value) >> 8 * (8 - count));
        return count;
    }
    uint64_t upper = value / 100000000;
    if (upper < 100000000) {
        frl_store_digits(out, frl_split_digits((uint32_t)upper) >> 8 * (16 - count));
    } else {
        frl_store_digits(out, frl_split_digits((uint32_t)(upper / 100000000)) >> 8 * (24 - count));
        frl_store_digits(out + count - 16, frl_split_digits((uint32_t)(upper % 100000000)));
    }
    frl_store_digits(out + count - 8, frl_split_digits((uint32_t)(value % 100000000)));
    return count;
}
#else
size_t frl_uint64_write(char *out, uint64_t value) {
    char *end = out;
    do *end++ = (char)('0' + frl_take_last_digit(&value));
    while (value);
    for (char *left = out, *right = end; left < --right; left++) {
        char kept = *left;
        *left = *right;
        *right = kept;
    }
    return (size_t)(end - out);
}
#endif

size_t frl_int64_write(char *out, int64_t value) {
    bool negative = value < 0;
    *out = '-';
    return negative +
           frl_uint64_write(out + negative, frl_choose(negative, 0 - (uint64_t)value, (uint64_t)value));
}
