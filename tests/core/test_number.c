/* The syntax of numbers, extreme lengths and exponents, and integers against the C library. An argument sets
 * the number of random rounds. tests/gen/test_numbers.py checks the arithmetic against exact fractions. */
#include "check.h"
#include "internal/frl_double.h"

#include <inttypes.h>
#include <string.h>

enum { LONG_RUN = 100000 };

static frl_number number(const char *text) {
    frl_number n;
    const char *end = text + strlen(text);
    CHECK(frl_number_read(&n, text, end) == end && n.text == text && n.text + n.len == end, "%.60s", text);
    return n;
}

/* RFC 8259 section 6 as an automaton. Returns where it stops, and whether it accepts there. */
static size_t follow_grammar(const char *text, size_t len, bool *accepted) {
    enum { STOP, START, MINUS, ZERO, WHOLE, POINT, FRACTION, MARK, SIGN, EXPONENT };
    static const char *const classes[] = {"0", "123456789", "-", "+", ".", "eE"};
    static const int moves[][COUNT(classes)] = {
        [START] = {ZERO, WHOLE, MINUS},
        [MINUS] = {ZERO, WHOLE},
        [ZERO] = {[4] = POINT, MARK},
        [WHOLE] = {WHOLE, WHOLE, [4] = POINT, MARK},
        [POINT] = {FRACTION, FRACTION},
        [FRACTION] = {FRACTION, FRACTION, [5] = MARK},
        [MARK] = {EXPONENT, EXPONENT, SIGN, SIGN},
        [SIGN] = {EXPONENT, EXPONENT},
        [EXPONENT] = {EXPONENT, EXPONENT},
    };
    int state = START;
    size_t at = 0;
    for (; at < len; at++) {
        int next = STOP;
        for (size_t i = 0; i < COUNT(classes); i++)
            if (memchr(classes[i], text[at], strlen(classes[i]))) next = moves[state][i];
        if (next == STOP) break;
        state = next;
    }
    *accepted = state == ZERO || state == WHOLE || state == FRACTION || state == EXPONENT;
    return at;
}

/* The copy has no byte to spare, so a sanitizer sees any read past the end. */
static void check_syntax(const char *text, size_t len) {
    char *copy = malloc(len);
    CHECK(copy, "out of memory");
    memcpy(copy, text, len);
    bool accepted;
    size_t stop = follow_grammar(text, len, &accepted);
    frl_number n;
    CHECK(frl_number_read(&n, copy, copy + len) == copy + stop, "%.*s", (int)len, text);
    CHECK(n.len == (accepted ? stop : 0), "%.*s", (int)len, text);
    CHECK(frl_number_skip(copy, copy + len) == (accepted ? copy + stop : NULL), "%.*s", (int)len, text);
    free(copy);
}

static void test_all_short_texts(void) {
    static const char alphabet[] = "07-+.eE,";
    char text[] = "                                        ";
    for (size_t len = 1; len <= 5; len++) {
        for (size_t code = 0; code < (size_t)1 << 3 * len; code++) {
            for (size_t i = 0; i < len; i++) text[i] = alphabet[code >> 3 * i & 7];
            check_syntax(text, len);
            check_syntax(text, sizeof text - 1);
        }
    }
}

static void test_integers_of_every_length(void) {
    static const char minus_zero[] = "-0,         ";
    frl_number refused;
    CHECK(!frl_number_read_short(&refused, minus_zero, minus_zero + sizeof minus_zero),
          "a profile must see -0");
    for (int len = 1; len <= 19; len++) {
        for (int spaces = 0; spaces <= 40; spaces++) {
            char text[64];
            int negative = spaces % 2;
            int size = snprintf(text, sizeof text, "%.*s%.*s%*s", negative, "-", len, "8765432109876543210",
                                spaces, "");
            frl_number n;
            int64_t value = 0;
            check_syntax(text, (size_t)size);
            frl_number_read(&n, text, text + size);
            CHECK(n.plain && frl_number_to_int64(&n, &value) && value == strtoll(text, NULL, 10), "%s", text);
        }
    }
}

static void test_every_byte_everywhere(void) {
    static const char *const texts[] = {
        "12345678901234567890", "-1234567890123,      ", "-1234567890.12345678901e+123456789",
        "-123456789.1234567890e+1,          ", "0.5,123456789012345678901234567890"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        size_t len = strlen(texts[i]);
        for (size_t at = 0; at < len; at++) {
            char text[40];
            memcpy(text, texts[i], len);
            for (int byte = 0; byte < 256; byte++) {
                text[at] = (char)byte;
                check_syntax(text, len);
                check_syntax(text, at + 1);
            }
        }
    }
}

static void check_order(const char *first, const char *second, int order) {
    frl_number a = number(first), b = number(second);
    CHECK(frl_number_compare_text(&a, b.text, b.len) == order, "%.60s, %.60s", first, second);
    CHECK(frl_number_compare_text(&b, a.text, a.len) == -order, "%.60s, %.60s", first, second);

    char *a_normal = malloc(a.len + 48), *b_normal = malloc(b.len + 48);
    CHECK(a_normal && b_normal, "out of memory");
    size_t len = frl_number_write_normal(a_normal, &a);
    bool alike = frl_number_write_normal(b_normal, &b) == len && memcmp(a_normal, b_normal, len) == 0;
    CHECK(alike == (order == 0), "%.60s, %.60s", first, second);
    free(a_normal);
    free(b_normal);
}

static void test_order(void) {
    static const char *const ascending[][2] = {
        {"-1e18446744073709551616", "-0.01e18446744073709551618"},
        {"-18446744073709551616", "-1844674407370955161.60e1"},
        {"-1", "-1.000000000000000000000000"},
        {"-1e-4294967296", "-10E-4294967297"},
        {"-0", "0e999999999999999999999"},
        {"1e-999999999999999999999", "10e-1000000000000000000000"},
        {"0.07", "7e-000000000000000000000002"},
        {"1", "0.0000000000000000000000001e25"},
        {"1.00000000000000000000000001", "100000000000000000000000001e-26"},
        {"9007199254740992", "9007199254740992.0"},
        {"9007199254740993", "9.007199254740993e+15"},
        {"18446744073709551610", "1844674407370955161e1"},
        {"18446744073709551615", "18446744073709551615.0"},
        {"18446744073709551616", "1.8446744073709551616e19"},
        {"100000000000000000000000", "1e23"},
        {"1e4294967296", "100e4294967294"},
        {"1e72057594037927936", "10e72057594037927935"},
        {"1e1441151880758558720", "10e1441151880758558719"},
        {"1e18446744073709551616", "10e18446744073709551615"},
    };
    for (size_t i = 0; i < COUNT(ascending); i++)
        for (size_t j = 0; j < COUNT(ascending); j++)
            check_order(ascending[i][0], ascending[j][1], (i > j) - (i < j));
}

/* Fills `out` with a head, LONG_RUN copies of a digit, and an ending. */
static const char *long_text(char *out, const char *head, char digit, const char *ending) {
    size_t len = strlen(head);
    memcpy(out, head, len + 1);
    memset(out + len, digit, LONG_RUN);
    memcpy(out + len + LONG_RUN, ending, strlen(ending) + 1);
    return out;
}

static void test_long_texts(void) {
    static char a[LONG_RUN + 40], b[LONG_RUN + 40];
    check_order(long_text(a, "10e", '9', ""), long_text(b, "1e1", '0', ""), 0);
    check_order(long_text(a, "1e-", '9', "8"), long_text(b, "1e-", '9', "9"), 1);
    check_order(long_text(a, "1.", '3', "1"), long_text(b, "1.", '3', "2"), -1);
    check_order(long_text(a, "0.", '0', "1e100001"), "1", 0);

    int64_t integer;
    double real;
    frl_number n = number(long_text(a, "-5", '0', "e-100000"));
    CHECK(frl_number_to_int64(&n, &integer) && integer == -5, "-5");
    n = number(long_text(a, "9007199254740993.", '0', "1"));
    CHECK(!frl_number_is_integer(&n) && frl_number_compare(&n, 9007199254740993, 0) == 1, "a late digit");
    CHECK(frl_number_to_double(&n, &real) && real == 9007199254740994.0, "a late digit breaks the tie");

    /* A run of k ones divides a run of 100,000 just if k divides 100,000. */
    n = number(long_text(a, "", '1', ""));
    CHECK(frl_number_is_multiple(&n, 11111, 0) && !frl_number_is_multiple(&n, 111, 0), "ones");
    CHECK(frl_number_is_multiple_big(&n, a, 400, 0) && !frl_number_is_multiple_big(&n, a, 399, 0), "ones");
    n = number(long_text(a, "3e", '9', ""));
    CHECK(frl_number_is_multiple(&n, 3 << 20, INT32_MAX) && !frl_number_is_multiple(&n, 7, INT32_MIN),
          "3e9...");
}

static void test_profiles(void) {
    static const struct {
        const char *text;
        bool safe, integer64;
    } cases[] = {
        {"0", true, true},
        {"-0", false, false},
        {"1.0", false, false},
        {"1e2", false, false},
        {"1e0", false, false},
        {"9007199254740991", true, true},
        {"-9007199254740991", true, true},
        {"9007199254740992", false, true},
        {"-9007199254740992", false, true},
        {"-9223372036854775808", false, true},
        {"-9223372036854775809", false, false},
        {"18446744073709551615", false, true},
        {"18446744073709551616", false, false},
        {"100000000000000000000", false, false},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        frl_number n = number(cases[i].text);
        CHECK(frl_number_is_safe_integer(&n) == cases[i].safe, "%s", cases[i].text);
        CHECK(frl_number_is_integer64(&n) == cases[i].integer64, "%s", cases[i].text);
    }
}

static void check_integer(uint64_t value) {
    char expected[40], text[FRL_NUMBER_TEXT_MAX];
    size_t len = (size_t)snprintf(expected, sizeof expected, "%" PRIu64, value);
    CHECK(frl_uint64_write(text, value) == len && memcmp(text, expected, len) == 0, "%s", expected);
    uint64_t unsigned_back;
    int64_t back, signed_value = (int64_t)value;
    frl_number n = number(expected);
    CHECK(frl_number_to_uint64(&n, &unsigned_back) && unsigned_back == value, "%s", expected);
    CHECK(frl_number_to_int64(&n, &back) == (signed_value >= 0), "%s", expected);

    /* The padding lets the inline path run. */
    len = (size_t)snprintf(expected, sizeof expected, "%" PRId64 "        ", signed_value) - 8;
    CHECK(frl_int64_write(text, signed_value) == len && memcmp(text, expected, len) == 0, "%s", expected);
    frl_number_read(&n, expected, expected + len + 8);
    CHECK(n.len == len && frl_number_is_integer64(&n), "%s", expected);
    CHECK(frl_number_to_int64(&n, &back) && back == signed_value, "%s", expected);
    CHECK(frl_number_to_uint64(&n, &unsigned_back) == (signed_value >= 0), "%s", expected);
    CHECK(frl_number_compare(&n, signed_value, 0) == 0, "%s", expected);
    CHECK(frl_number_compare(&n, signed_value ^ 1, 0) == (value & 1 ? 1 : -1), "%s", expected);
}

static void check_around(uint64_t value) {
    for (uint64_t near = value - 1; near != value + 2; near++) {
        check_integer(near);
        check_integer(0 - near);
    }
}

static void test_integers(long rounds) {
    for (int bit = 0; bit < 64; bit++) check_around(UINT64_C(1) << bit);
    for (uint64_t power = 1; power <= UINT64_MAX / 10;) check_around(power *= 10);
    uint64_t seed = (uint64_t)rounds;
    for (long round = 0; round < rounds; round++) check_around(next_random(&seed) >> round % 64);
}

int main(int argc, char **argv) {
    test_all_short_texts();
    test_integers_of_every_length();
    test_every_byte_everywhere();
    test_order();
    test_long_texts();
    test_profiles();
    test_integers(argc > 1 ? strtol(argv[1], NULL, 10) : 10000);
    return 0;
}
