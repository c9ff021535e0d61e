/* JSON numbers as exact decimals. Every function is exact for any count of digits and any exponent, takes
 * time linear in the text, and uses no floating point. */
#ifndef FRL_NUMBER_H
#define FRL_NUMBER_H

#include "../frl_config.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Room for any number that the core writes. The longest is like -0.0000012345678901234567. */
#define FRL_NUMBER_TEXT_MAX 25

/* The longest divisor of frl_number_is_multiple_big. Each digit costs it one byte of stack. */
#define FRL_MAX_DIVISOR_DIGITS 400

/* A number that has been read. It points into its text, which must outlive it.
 *
 * Its magnitude is digits.tail * 10^exponent. Zero has exponent 0. Trailing zeros after the point are
 * dropped, so a negative exponent always means a fraction. A written exponent of 2^57 or more is clamped;
 * the functions that could tell go back to the text. */
typedef struct frl_number {
    const char *text;
    size_t len;
    uint64_t digits; /* As many leading digits as fit. */
    int64_t exponent;
    const char *tail;  /* The digits that did not fit, perhaps with the point among them. */
    size_t tail_count; /* How many, up to the last that is not 0. If none, `tail` is not set. */
    bool negative;     /* Written with a minus sign, as -0 is. */
    bool plain;        /* Written with neither fraction nor exponent. */
} frl_number;

/* The out-of-line forms of the inline functions below. Each handles every case. */
const char *frl_number_read_general(frl_number *n, const char *p, const char *end);
int frl_number_compare_general(const frl_number *n, int64_t digits, int32_t exponent);
bool frl_number_to_int64_general(const frl_number *n, int64_t *out);
bool frl_number_to_uint64_general(const frl_number *n, uint64_t *out);

/* `value` must not be 0. */
FRL_INLINE int frl_trailing_zero_bits(uint64_t value) {
#ifdef __GNUC__
    return __builtin_ctzll(value);
#else
    int count = 0;
    for (; value % 2 == 0; value /= 2) count++;
    return count;
#endif
}

#define FRL_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Eight bytes of text, the first in the lowest place, with each digit turned into its value. */
FRL_INLINE uint64_t frl_load_digits(const char *text) {
    const unsigned char *p = (const unsigned char *)text; /* Compilers make one load of this. */
    return ((uint64_t)p[0] | (uint64_t)p[1] << 8 | (uint64_t)p[2] << 16 | (uint64_t)p[3] << 24 |
            (uint64_t)p[4] << 32 | (uint64_t)p[5] << 40 | (uint64_t)p[6] << 48 | (uint64_t)p[7] << 56) ^
           FRL_EACH_BYTE('0');
}

/* Joins eight digits into pairs, then fours, then the whole. */
FRL_INLINE uint64_t frl_join_digits(uint64_t bytes) {
    uint64_t pairs = (bytes * (10 << 8 | 1)) >> 8 & 0x00ff00ff00ff00ffU;
    uint64_t fours = (pairs * (100 << 16 | 1)) >> 16 & 0x0000ffff0000ffffU;
    return (fours * (UINT64_C(10000) << 32 | 1)) >> 32;
}

/* The digits of a plain integer, and the byte after them; NULL if the text is anything else. */
typedef struct frl_digit_run {
    uint64_t value;
    const char *after;
} frl_digit_run;

/* How many bits the digits at the start of frl_load_digits take; 64 if all are digits. */
FRL_INLINE unsigned frl_bits_of_digits(uint64_t bytes) {
    /* A carry can only spoil the bytes after the first that is no digit. */
    const uint64_t others = (bytes | (bytes + FRL_EACH_BYTE(0x80 - 10))) & FRL_EACH_BYTE(0x80);
    return FRL_LIKELY(others) ? (unsigned)frl_trailing_zero_bits(others) - 7 : 64;
}

FRL_INLINE bool frl_ends_integer(char next) {
    return next != '.' && (next | 0x20) != 'e';
}

/* A digit that a comma or a closing bracket follows. Flags and small counts are so common that a branch pays.
 */
FRL_INLINE bool frl_is_lone_digit(const char *p) {
    return (p[1] == ',' || (p[1] | 0x20) == '}') && (unsigned)(*p - '0') <= 9;
}

/* Takes 8 to 15 digits, as of a time, unless the core was built for size. `p` starts with eight. */
frl_digit_run frl_read_long_run(const char *p, const char *end);

/* Reads the commonest number, which every profile admits: a plain integer of up to 15 digits, but not -0.
 * Returns the byte after it, or NULL for all else. No other branch depends on a sign or an exact length,
 * which are hard to predict. */
FRL_INLINE const char *frl_number_read_short(frl_number *n, const char *p, const char *end) {
    if (FRL_UNLIKELY(end - p <= 8)) return NULL;
    if (frl_is_lone_digit(p)) {
        *n = (frl_number){.text = p, .len = 1, .digits = (unsigned)(*p - '0'), .plain = true};
        return p + 1;
    }
    const bool negative = *p == '-';
    const uint64_t bytes = frl_load_digits(p + negative);
    const unsigned bits = frl_bits_of_digits(bytes);
    frl_digit_run run = {0, p + negative + bits / 8};
    if (FRL_UNLIKELY(bits == 64)) {
        run = frl_read_long_run(p + negative, end);
        if (!run.after) return NULL;
    } else {
        if (!frl_ends_integer(*run.after) || bits == 0 || ((bytes & 0xff) | (run.after == p + 1)) == 0)
            return NULL;
        run.value = frl_join_digits(bytes << (64 - bits));
    }
    n->text = p;
    n->len = (size_t)(run.after - p);
    n->digits = run.value;
    n->exponent = 0;
    n->tail = NULL;
    n->tail_count = 0;
    n->negative = negative;
    n->plain = true;
    return run.after;
}

/* Reads one RFC 8259 number at p < end and returns the byte after it: "01" reads as "0". On a syntax fault,
 * sets n->len to 0 and returns the faulty byte, or `end`. */
FRL_INLINE const char *frl_number_read(frl_number *n, const char *p, const char *end) {
    const char *after = FRL_FOR_SPEED ? frl_number_read_short(n, p, end) : NULL;
    return FRL_LIKELY(after) ? after : frl_number_read_general(n, p, end);
}

/* Checks the syntax alone of the number at p < end. Returns the byte after it, or NULL on a fault. */
const char *frl_number_skip(const char *p, const char *end);

/* By value, not by spelling: 1.0 and 1e400 are integers. */
FRL_INLINE bool frl_number_is_integer(const frl_number *n) {
    return n->exponent >= (int64_t)n->tail_count;
}

/* Whether the value is plus or minus n->digits, and fits an int64_t either way. */
FRL_INLINE bool frl_number_is_small(const frl_number *n) {
    return ((uint64_t)n->exponent | n->tail_count | n->digits >> 63) == 0;
}

/* `n` must be small. */
FRL_INLINE int64_t frl_number_small_value(const frl_number *n) {
    const int64_t sign = -(int64_t)n->negative;
    return ((int64_t)n->digits ^ sign) - sign;
}

/* Returns -1, 0 or 1: the sign of n - digits * 10^exponent. */
FRL_INLINE int frl_number_compare(const frl_number *n, int64_t digits, int32_t exponent) {
    if (FRL_FOR_SPEED && exponent == 0 && FRL_LIKELY(frl_number_is_small(n))) {
        int64_t value = frl_number_small_value(n);
        return value < digits ? -1 : value > digits;
    }
    return frl_number_compare_general(n, digits, exponent);
}

/* Returns -1, 0 or 1: the sign of n minus the number in `text`, which must be valid JSON. */
int frl_number_compare_text(const frl_number *n, const char *text, size_t len);

/* Whether n is a whole multiple of digits * 10^exponent, where 0 < digits < 10^18. */
bool frl_number_is_multiple(const frl_number *n, uint64_t digits, int32_t exponent);

/* The same for any exponent, and a divisor of `count` ASCII digits, not all 0, where count <=
 * FRL_MAX_DIVISOR_DIGITS. */
bool frl_number_is_multiple_big(const frl_number *n, const char *digits, size_t count, int64_t exponent);

/* Writes a spelling that equal numbers share, and returns its length. `out` needs n->len + 48 bytes. */
size_t frl_number_write_normal(char *out, const frl_number *n);

/* Exact conversions, of 1.0 and 1e2 too. False, with *out unchanged, for a fraction or a value out of range.
 */
FRL_INLINE bool frl_number_to_int64(const frl_number *n, int64_t *out) {
    if (FRL_FOR_SPEED && FRL_LIKELY(frl_number_is_small(n))) {
        *out = frl_number_small_value(n);
        return true;
    }
    return frl_number_to_int64_general(n, out);
}

FRL_INLINE bool frl_number_to_uint64(const frl_number *n, uint64_t *out) {
    if (FRL_FOR_SPEED && FRL_LIKELY(frl_number_is_small(n) && !n->negative)) {
        *out = n->digits;
        return true;
    }
    return frl_number_to_uint64_general(n, out);
}

/* jcs-rfc8785-integer-v1: a plain integer up to 2^53-1 in size, other than -0. */
bool frl_number_is_safe_integer(const frl_number *n);

/* jcs-integer64-v1: a plain integer from -2^63 to 2^64-1, other than -0. */
bool frl_number_is_integer64(const frl_number *n);

/* jcs-rfc8785-v1: whatever frl_number_to_double accepts. */
bool frl_number_is_rfc8785(const frl_number *n);

/* Write plain decimal, with no NUL, and return its length. `out` needs FRL_NUMBER_TEXT_MAX bytes, any of
 * which may be overwritten. */
size_t frl_int64_write(char *out, int64_t value);
size_t frl_uint64_write(char *out, uint64_t value);

#ifdef __cplusplus
}
#endif

#endif
