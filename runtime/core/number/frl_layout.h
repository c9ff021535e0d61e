/* Lays a decimal out as ECMAScript's Number::toString does. */
#ifndef FRL_LAYOUT_H
#define FRL_LAYOUT_H

#include "frl_digits.h"
#include "internal/frl_number.h"

/* ECMAScript writes an exponent unless the point comes after this many digits; negative means zeros. */
enum { FRL_MIN_PLAIN_POINT = -5, FRL_MAX_PLAIN_POINT = 21, FRL_MOST_DIGITS = 17 };

FRL_INLINE char *frl_write_exponent(char *out, int exponent) {
    unsigned magnitude = (unsigned)(exponent < 0 ? -exponent : exponent);
    *out++ = 'e';
    *out++ = exponent < 0 ? '-' : '+';
    if (!FRL_FOR_SPEED) return out + frl_uint64_write(out, magnitude);
    *out = (char)('0' + magnitude / 100);
    out += magnitude >= 100;
    *out = (char)('0' + magnitude / 10 % 10);
    out += magnitude >= 10;
    *out++ = (char)('0' + magnitude % 10);
    return out;
}

#if FRL_FOR_SPEED

/* Always 17 digits, of which the first `count` are significant. The point comes after `point` of them. */
typedef struct frl_digit_row {
    uint64_t first, second; /* As frl_split_digits gives them. */
    uint64_t last;
    int count, point;
} frl_digit_row;

/* The number (10 * tens + last) * 10^power, which is not zero. No branch depends on its digits. */
FRL_INLINE frl_digit_row frl_split_row(uint64_t tens, uint64_t last, int power) {
    const uint64_t sixteen_digits = UINT64_C(1000000000000000);
    frl_digit_row row = {.point = FRL_MOST_DIGITS + power};
    if (FRL_LIKELY(tens >= sixteen_digits / 10)) { /* As for every normal double. */
        bool lacks_one = tens < sixteen_digits;
        row.point -= lacks_one;
        row.last = frl_choose(lacks_one, 0, last);
        tens = frl_choose(lacks_one, 10 * tens + last, tens);
    } else {
        unsigned missing = FRL_MOST_DIGITS - frl_digit_count(10 * tens + last);
        row.point -= (int)missing;
        tens = (10 * tens + last) * frl_power_of_ten(missing - 1);
    }
    frl_split_sixteen(tens, &row.first, &row.second);
    bool is_short = row.second == 0;
    int zeros = 8 * is_short + frl_leading_zero_bits(frl_choose(is_short, row.first, row.second)) / 8;
    row.count = FRL_MOST_DIGITS - ((zeros + 1) & -(row.last == 0));
    return row;
}

FRL_INLINE void frl_store_row(char *out, frl_digit_row row) {
    frl_store_digits(out, row.first);
    frl_store_digits(out + 8, row.second);
    out[16] = (char)('0' + row.last);
}

/* Stores the row with a point after `whole` of its digits, where 0 < whole < 17. */
FRL_INLINE void frl_store_row_with_point(char *out, frl_digit_row row, int whole) {
    /* All go where the fraction belongs. The word that holds the point is then stored again, as it should be.
     */
    frl_store_row(out + 1, row);
    uint64_t word = row.first;
    char *at = out;
    if (FRL_UNLIKELY(whole > 8)) {
        frl_store_digits(at, word);
        word = row.second;
        at += 8;
    }
    uint64_t before_point = UINT64_MAX >> (unsigned)(-8 * whole) % 64;
    frl_store_digits(at, (word & before_point) | (word << 8 & ~before_point));
    out[whole] = '.';
}

/* Returns the end. */
FRL_INLINE char *frl_lay_out_row(char *out, frl_digit_row row) {
    const int point = row.point;
    if (FRL_LIKELY(point > 0 && point < row.count)) {
        frl_store_row_with_point(out, row, point);
        return out + row.count + 1;
    }
    if (point < FRL_MIN_PLAIN_POINT || point > FRL_MAX_PLAIN_POINT) {
        frl_store_row_with_point(out, row, 1);
        return frl_write_exponent(out + row.count + (row.count > 1), point - 1);
    }
    if (point > 0) {
        frl_store_digits(out + FRL_MAX_PLAIN_POINT - 8, 0);
        frl_store_row(out, row);
        return out + point;
    }
    frl_store_digits(out, 0);
    out[1] = '.';
    frl_store_row(out + 2 - point, row);
    return out + 2 - point + row.count;
}

/* Writes digits * 10^power, where 0 < digits < 10^17, and returns the end. */
FRL_INLINE char *frl_lay_out(char *out, uint64_t digits, int power) {
    return frl_lay_out_row(out, frl_split_row(digits / 10, digits % 10, power));
}

#else

/* Writes digits * 10^power, where 0 < digits < 10^17, and returns the end. */
FRL_INLINE char *frl_lay_out(char *out, uint64_t digits, int power) {
    char text[FRL_MOST_DIGITS];
    int count = (int)frl_uint64_write(text, digits);
    int point = count + power;
    while (text[count - 1] == '0') count--;
    bool scientific = point < FRL_MIN_PLAIN_POINT || point > FRL_MAX_PLAIN_POINT;
    int whole = scientific ? 1 : point;
    for (int i = whole > 0 ? 0 : whole - 1; i < count || i < whole; i++) {
        if (i == whole) *out++ = '.';
        *out++ = (char)((unsigned)i < (unsigned)count ? text[i] : '0');
    }
    return scientific ? frl_write_exponent(out, point - 1) : out;
}

#endif

#endif
