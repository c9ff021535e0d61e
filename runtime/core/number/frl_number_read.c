/* The syntax of a number, and its reduction to digits and an exponent. */
#include "frl_arithmetic.h"
#include "frl_decimal.h"

/* Any run of this many digits fits a uint64_t. */
enum { SAFE_DIGITS = 19 };

typedef struct number_parts {
    const char *first;      /* The first digit. */
    const char *point;      /* The end of the integer part. */
    const char *digits_end; /* The end of the fraction, or `point` without one. */
    const char *stop;       /* The end of the number, or the faulty byte. */
    uint64_t wrapped;       /* All the digits, modulo 2^64. Only if FRL_FOR_SPEED. */
    int64_t exponent;       /* As written. */
} number_parts;

FRL_INLINE bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Compilers turn this into one load. */
FRL_INLINE uint64_t load_little_endian(const char *text) {
    const unsigned char *p = (const unsigned char *)text;
    return (uint64_t)p[0] | (uint64_t)p[1] << 8 | (uint64_t)p[2] << 16 | (uint64_t)p[3] << 24 |
           (uint64_t)p[4] << 32 | (uint64_t)p[5] << 40 | (uint64_t)p[6] << 48 | (uint64_t)p[7] << 56;
}

/* Joins eight digits, one per byte and the first in the lowest, into pairs, fours and the whole. */
FRL_INLINE uint64_t join_digits(uint64_t bytes) {
    uint64_t pairs = (bytes * (10 << 8 | 1)) >> 8 & 0x00ff00ff00ff00ffU;
    uint64_t fours = (pairs * (100 << 16 | 1)) >> 16 & 0x0000ffff0000ffffU;
    return (fours * (UINT64_C(10000) << 32 | 1)) >> 32;
}

FRL_INLINE const char *scan_digits(uint64_t *wrapped, const char *p, const char *end) {
    for (; FRL_FOR_SPEED && end - p >= 8; p += 8) {
        uint64_t bytes = load_little_endian(p) ^ FRL_EACH_BYTE('0');
        /* A carry can only spoil the bytes after the first that is no digit. */
        uint64_t others = (bytes | (bytes + FRL_EACH_BYTE(0x80 - 10))) & FRL_EACH_BYTE(0x80);
        if (others) {
            unsigned count = (unsigned)frl_trailing_zero_bits(others) / 8;
            *wrapped = *wrapped * frl_power_of_ten(count) + join_digits(bytes << 8 << (56 - 8 * count));
            return p + count;
        }
        *wrapped = *wrapped * 100000000 + join_digits(bytes);
    }
    for (; p < end && is_digit(*p); p++)
        if (FRL_FOR_SPEED) *wrapped = *wrapped * 10 + (unsigned)(*p - '0');
    return p;
}

/* Most integer parts are short, and a predicted branch finds their end sooner than a word can. */
FRL_INLINE const char *scan_integer_part(uint64_t *wrapped, const char *p, const char *end) {
    if (p < end && *p == '0') return p + 1;
    if (FRL_FOR_SPEED && end - p >= 8) {
        for (const char *stop = p + 4; p < stop; p++) {
            if (!is_digit(*p)) return p;
            *wrapped = *wrapped * 10 + (unsigned)(*p - '0');
        }
    }
    return scan_digits(wrapped, p, end);
}

/* Inlined into frl_number_skip, this loses all its arithmetic. */
FRL_INLINE bool scan_number(number_parts *parts, const char *p, const char *end) {
    parts->wrapped = 0;
    parts->exponent = 0;
    const char *run = parts->first = p + (*p == '-');
    p = scan_integer_part(&parts->wrapped, run, end);
    parts->point = p;
    if (p != run && p < end && *p == '.') {
        run = p + 1;
        p = scan_digits(&parts->wrapped, run, end);
    }
    parts->digits_end = p;
    if (p != run && p < end && (*p | 0x20) == 'e') {
        bool negative = ++p < end && *p == '-';
        if (p < end && (negative || *p == '+')) p++;
        int64_t exponent = 0;
        for (run = p; p < end && is_digit(*p); p++) exponent = frl_exponent_append(exponent, *p - '0');
        parts->exponent = negative ? -exponent : exponent;
    }
    parts->stop = p;
    return p != run;
}

/* The power of ten of the last digit before `p`, not counting the written exponent. */
FRL_INLINE ptrdiff_t place_before(const char *p, const char *point) {
    return point - p + (p > point);
}

/* Sets the digits and the tail, and adds the place of the last digit taken to the exponent. */
static void take_digits(frl_number *n, const char *p, const char *point, const char *digits_end) {
    const char *significant_end = digits_end;
    while (significant_end > p && (significant_end[-1] == '0' || significant_end[-1] == '.'))
        significant_end--;
    /* A plain integer keeps its zeros, so that its exponent is 0 if it fits. */
    const char *stop = n->plain ? point : significant_end;
    uint64_t digits = 0;
    for (; p < stop; p++) {
        if (p == point) continue;
        unsigned digit = (unsigned)(*p - '0');
        if (digits >= UINT64_MAX / 10 && (digits > UINT64_MAX / 10 || digit > UINT64_MAX % 10)) break;
        digits = digits * 10 + digit;
    }
    ptrdiff_t place = place_before(p, point);
    n->digits = digits;
    n->exponent = digits ? n->exponent + place : 0;
    n->tail = p;
    n->tail_count = p < significant_end ? (size_t)(place - place_before(significant_end, point)) : 0;
}

const char *frl_number_read_general(frl_number *n, const char *p, const char *end) {
    number_parts parts;
    if (FRL_UNLIKELY(!scan_number(&parts, p, end))) {
        n->len = 0;
        return parts.stop;
    }
    n->text = p;
    n->len = (size_t)(parts.stop - p);
    n->negative = parts.first != p;
    n->plain = parts.stop == parts.point;
    n->exponent = parts.exponent;
    if (FRL_FOR_SPEED &&
        FRL_LIKELY(parts.digits_end - parts.first <= SAFE_DIGITS + (parts.digits_end != parts.point))) {
        uint64_t digits = parts.wrapped;
        int64_t exponent = digits ? parts.exponent + place_before(parts.digits_end, parts.point) : 0;
        for (; exponent < 0 && digits % 10 == 0; exponent++) digits /= 10;
        n->digits = digits;
        n->exponent = exponent;
        n->tail_count = 0;
    } else {
        take_digits(n, parts.first, parts.point, parts.digits_end);
    }
    return parts.stop;
}

const char *frl_number_skip(const char *p, const char *end) {
#if FRL_FOR_SPEED
    number_parts parts;
    return scan_number(&parts, p, end) ? parts.stop : NULL;
#else
    frl_number n;
    p = frl_number_read_general(&n, p, end);
    return n.len ? p : NULL;
#endif
}
