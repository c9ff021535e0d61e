/* Up to two numbers with one byte between them, held against the C library and against exact identities. */
#include "fuzz.h"
#include "internal/frl_double.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>

static char *terminated(const char *text, size_t len) {
    char *copy = memcpy(allocate(len + 1), text, len);
    copy[len] = '\0';
    return copy;
}

static frl_number number_of(const char *text, size_t len) {
    frl_number n;
    REQUIRE(frl_number_read(&n, text, text + len) == text + len && n.len == len);
    return n;
}

/* Reads a number in all three ways. NULL if there is none. */
static const char *read_number(frl_number *n, const char *p, const char *end) {
    frl_number general;
    const char *after = frl_number_read(n, p, end);
    REQUIRE(frl_number_read_general(&general, p, end) == after && general.len == n->len);
    REQUIRE(frl_number_skip(p, end) == (n->len ? after : NULL));
    if (n->len == 0) return NULL;
    REQUIRE(general.digits == n->digits && general.exponent == n->exponent && general.plain == n->plain);
    return after;
}

static int significant_digits(const char *text) {
    int count = 0, last_nonzero = 0;
    for (; *text && *text != 'e'; text++) {
        if (*text < '0' || (*text == '0' && count == 0)) continue;
        count++;
        if (*text != '0') last_nonzero = count;
    }
    return last_nonzero;
}

static void check_shortest(double value) {
    char text[FRL_NUMBER_TEXT_MAX + 1], rounded[40];
    size_t len = frl_double_write(text, value);
    text[len] = '\0';
    REQUIRE(strtod(text, NULL) == value);
    int digits = significant_digits(text);
    if (digits > 1) {
        (void)snprintf(rounded, sizeof rounded, "%.*e", digits - 2, value);
        REQUIRE(strtod(rounded, NULL) != value);
    }
    frl_number written = number_of(text, len);
    int rounded_len = snprintf(rounded, sizeof rounded, "%.*e", digits ? digits - 1 : 0, value);
    if (strtod(rounded, NULL) == value)
        REQUIRE(frl_number_compare_text(&written, rounded, (size_t)rounded_len) == 0);
}

static void check_reals(const frl_number *n, const char *text) {
    double value = 0, expected = strtod(text, NULL);
    bool fits = !isinf(expected) && (expected != 0 || n->digits == 0);
    if (frl_number_to_double(n, &value))
        REQUIRE(fits && value == expected);
    else
        REQUIRE(!fits || (n->plain && fabs(expected) >= 0x1p53));
    if (fits) check_shortest(expected);

    float single = 0, expected_single = strtof(text, NULL);
    fits = !isinf(expected_single);
    if (frl_number_to_float(n, &single)) {
        char written[FRL_NUMBER_TEXT_MAX + 1];
        written[frl_float_write(written, single)] = '\0';
        REQUIRE(fits && single == expected_single && strtof(written, NULL) == single);
    } else {
        REQUIRE(!fits);
    }
}

static void check_integers(const frl_number *n, const char *text) {
    int64_t value = 0;
    uint64_t magnitude = 0;
    char written[FRL_NUMBER_TEXT_MAX];
    bool fits = frl_number_to_int64(n, &value);
    if (fits) {
        REQUIRE(frl_number_is_integer(n) && frl_number_compare(n, value, 0) == 0);
        REQUIRE(frl_number_compare_text(n, written, frl_int64_write(written, value)) == 0);
    }
    if (frl_number_to_uint64(n, &magnitude))
        REQUIRE(frl_number_compare_text(n, written, frl_uint64_write(written, magnitude)) == 0);
    REQUIRE(frl_number_is_multiple(n, 1, 0) == frl_number_is_integer(n));
    if (!n->plain) return;
    errno = 0;
    intmax_t expected = strtoimax(text, NULL, 10);
    REQUIRE(fits ? errno == 0 && value == expected : errno == ERANGE);
}

static void check_order(const frl_number *a, const frl_number *b, double rounded_a, double rounded_b) {
    int order = frl_number_compare_text(a, b->text, b->len);
    REQUIRE(frl_number_compare_text(b, a->text, a->len) == -order);
    if (rounded_a != rounded_b) REQUIRE(order == (rounded_a < rounded_b ? -1 : 1));
    if (b->tail_count == 0 && b->digits <= INT64_MAX && b->exponent == (int32_t)b->exponent) {
        int64_t digits = b->negative ? -(int64_t)b->digits : (int64_t)b->digits;
        REQUIRE(frl_number_compare(a, digits, (int32_t)b->exponent) == order);
    }
    char *normal_a = allocate(a->len + 48), *normal_b = allocate(b->len + 48);
    size_t a_len = frl_number_write_normal(normal_a, a), b_len = frl_number_write_normal(normal_b, b);
    REQUIRE(same_bytes(normal_a, a_len, normal_b, b_len) == (order == 0));
    free(normal_a);
    free(normal_b);
}

static void check_multiple(const frl_number *n, const frl_number *divisor) {
    if (divisor->tail_count || divisor->digits == 0 || divisor->digits >= UINT64_C(1000000000000000000))
        return;
    char digits[FRL_NUMBER_TEXT_MAX];
    size_t count = frl_uint64_write(digits, divisor->digits);
    bool divides = frl_number_is_multiple_big(n, digits, count, divisor->exponent);
    int32_t exponent = (int32_t)divisor->exponent;
    if (exponent == divisor->exponent)
        REQUIRE(frl_number_is_multiple(n, divisor->digits, exponent) == divides);
    if (n->tail_count == 0 && n->exponent == divisor->exponent && n->exponent == (int32_t)n->exponent)
        REQUIRE(divides == (n->digits % divisor->digits == 0));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *p = (const char *)data, *end = p + size;
    frl_number numbers[2];
    double rounded[2];
    for (size_t i = 0; i < 2; i++) {
        if (p == end || !(p = read_number(&numbers[i], p, end))) return 0;
        char *text = terminated(numbers[i].text, numbers[i].len);
        rounded[i] = strtod(text, NULL);
        check_reals(&numbers[i], text);
        check_integers(&numbers[i], text);
        free(text);
        if (p < end) p++;
    }
    check_order(&numbers[0], &numbers[1], rounded[0], rounded[1]);
    check_multiple(&numbers[0], &numbers[1]);
    return 0;
}
