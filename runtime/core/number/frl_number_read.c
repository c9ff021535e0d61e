/* The syntax of a number, and its reduction to digits and an exponent. */
#include "frl_decimal.h"
#include "frl_digit_words.h"

/* Any run of this many digits fits a uint64_t. */
enum { SAFE_DIGITS = 19 };

/* A fast build keeps these apart, so that the usual path saves no registers. A small one has no other path.
 */
#if FRL_FOR_SPEED
#define ANY_NUMBER static FRL_NOINLINE
#else
#define ANY_NUMBER FRL_TINY
#endif

typedef struct number_parts {
    const char *first;      /* The first digit. */
    const char *point;      /* The end of the integer part. */
    const char *digits_end; /* The end of the fraction, or `point` without one. */
    const char *stop;       /* The end of the number, or the faulty byte. */
    int64_t exponent;       /* As written. */
} number_parts;

FRL_INLINE bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

FRL_INLINE const char *scan_digits(const char *p, const char *end) {
    while (p < end && is_digit(*p)) p++;
    return p;
}

/* Moves `stop` past an exponent, if one is there. Inlined into frl_number_skip, this loses its arithmetic. */
FRL_INLINE bool scan_exponent(number_parts *parts, const char *end) {
    const char *p = parts->stop;
    if (FRL_LIKELY(p == end || (*p | 0x20) != 'e')) return true;
    bool negative = ++p < end && *p == '-';
    if (p < end && (negative || *p == '+')) p++;
    const char *run = p;
    int64_t exponent = 0;
    for (; p < end && is_digit(*p); p++) exponent = frl_exponent_append(exponent, *p - '0');
    parts->exponent = negative ? -exponent : exponent;
    parts->stop = p;
    return p != run;
}

FRL_INLINE bool scan_number(number_parts *parts, const char *p, const char *end) {
    parts->exponent = 0;
    const char *run = parts->first = p + (*p == '-');
    p = run < end && *run == '0' ? run + 1 : scan_digits(run, end);
    parts->point = p;
    if (p != run && p < end && *p == '.') {
        run = p + 1;
        p = scan_digits(run, end);
    }
    parts->digits_end = p;
    parts->stop = p;
    return p != run && scan_exponent(parts, end);
}

/* Takes a number of at most SAFE_DIGITS digits that is not near the end of the text. False for all else. */
FRL_INLINE bool scan_usual_number(number_parts *parts, const char *p, const char *end) {
    if (end - p < FRL_DIGIT_WINDOW) return false;
    /* The first byte is the sign or a digit, as is checked below. */
    uint64_t others = frl_non_digit_bits(p) & ~UINT64_C(1);
    const char *first = p + (*p == '-');
    const char *point = p + frl_trailing_zero_bits(others);
    const char *stop = point;
    if (point - first > SAFE_DIGITS || !is_digit(*first) || ((*first == '0') & (point - first > 1)))
        return false;
    if (*point == '.') {
        stop = p + frl_trailing_zero_bits(others & (others - 1));
        if (stop == point + 1 || stop - first > SAFE_DIGITS + 1) return false;
    }
    *parts = (number_parts){first, point, stop, stop, 0};
    return scan_exponent(parts, end);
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

FRL_INLINE void set_spelling(frl_number *n, const char *p, const number_parts *parts) {
    n->text = p;
    n->len = (size_t)(parts->stop - p);
    n->negative = parts->first != p;
    n->plain = parts->stop == parts->point;
    n->exponent = parts->exponent;
}

ANY_NUMBER const char *read_any(frl_number *n, const char *p, const char *end) {
    number_parts parts;
    if (FRL_UNLIKELY(!scan_number(&parts, p, end))) {
        n->len = 0;
        return parts.stop;
    }
    set_spelling(n, p, &parts);
    take_digits(n, parts.first, parts.point, parts.digits_end);
    return parts.stop;
}

const char *frl_number_read_general(frl_number *n, const char *p, const char *end) {
    number_parts parts;
    if (!FRL_FOR_SPEED || FRL_UNLIKELY(!scan_usual_number(&parts, p, end))) return read_any(n, p, end);
    set_spelling(n, p, &parts);
    uint64_t digits = frl_value_of_digits(p, parts.first, parts.point, parts.digits_end);
    n->exponent += place_before(parts.digits_end, parts.point);
    if (FRL_UNLIKELY(!n->plain && parts.digits_end[-1] == '0')) {
        if (digits == 0) n->exponent = 0;
        for (; n->exponent < 0 && digits % 10 == 0; n->exponent++) digits /= 10;
    }
    n->digits = digits;
    n->tail_count = 0;
    return parts.stop;
}

frl_digit_run frl_read_long_run(const char *p, const char *end) {
    const frl_digit_run none = {0, NULL};
    if (!FRL_FOR_SPEED || end - p < 16 || *p == '0') return none;
    const unsigned bits = frl_bits_of_digits(frl_load_digits(p + 8));
    const char *after = p + 8 + bits / 8;
    if (bits == 64 || !frl_ends_integer(*after)) return none;
    uint64_t upper = frl_join_digits(frl_load_digits(p) << 8 << (56 - bits));
    return (frl_digit_run){upper * 100000000 + frl_join_digits(frl_load_digits(after - 8)), after};
}

ANY_NUMBER const char *skip_any(const char *p, const char *end) {
#if FRL_FOR_SPEED
    number_parts parts;
    return scan_number(&parts, p, end) ? parts.stop : NULL;
#else
    frl_number n;
    p = frl_number_read_general(&n, p, end);
    return n.len ? p : NULL;
#endif
}

const char *frl_number_skip(const char *p, const char *end) {
    number_parts parts;
    return FRL_FOR_SPEED && FRL_LIKELY(scan_usual_number(&parts, p, end)) ? parts.stop : skip_any(p, end);
}
