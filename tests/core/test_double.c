/* Floating-point conversions against the C library, whose strtod, strtof and printf must be exact, as glibc's
 * are. An argument sets the number of random rounds. */
#include "check.h"
#include "internal/frl_double.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Enough for every digit of any double, and of any point halfway between two. */
enum { WHOLE_DIGITS = 310, FRACTION_DIGITS = 1076, TEXT_MAX = 2000 };

/* Floats travel as doubles, which hold them exactly. */
typedef enum precision { SINGLE, DOUBLE } precision;

static int printed_exponent(const char *text) {
    return (int)strtol(strchr(text, 'e') + 1, NULL, 10);
}

static double from_bits(precision kind, uint64_t bits) {
    double wide;
    float narrow;
    uint32_t narrow_bits = (uint32_t)bits;
    memcpy(&wide, &bits, sizeof wide);
    memcpy(&narrow, &narrow_bits, sizeof narrow);
    return kind == DOUBLE ? wide : narrow;
}

static double libc_read(precision kind, const char *text) {
    return kind == DOUBLE ? strtod(text, NULL) : strtof(text, NULL);
}

/* Copies the digits of a number, without leading and trailing zeros. */
static size_t significant_digits(char *out, const char *text) {
    size_t count = 0;
    for (; *text && *text != 'e'; text++)
        if (*text >= (count ? '0' : '1') && *text <= '9') out[count++] = *text;
    while (count && out[count - 1] == '0') count--;
    out[count] = '\0';
    return count;
}

/* Finds the closest decimal of `count` digits that reads back as `value`, which is positive. */
static bool closest_decimal(char *out, precision kind, double value, int count) {
    char text[40], digits[40];
    snprintf(text, sizeof text, "%.*e", count - 1, value);
    if (libc_read(kind, text) != value) {
        /* Above a power of two there is more room, so the next decimal up may still read back. */
        size_t found = significant_digits(digits, text);
        unsigned long long next = strtoull(digits, NULL, 10);
        for (; found < (size_t)count; found++) next *= 10;
        int exponent = printed_exponent(text) - count + 1;
        snprintf(text, sizeof text, "%llue%d", next + 1, exponent);
        if (libc_read(kind, text) != value) return false;
    }
    significant_digits(out, text);
    return true;
}

static bool is_shortest(precision kind, double value, const char *text) {
    char digits[TEXT_MAX], expected[40];
    size_t count = significant_digits(digits, text);
    double magnitude = value < 0 ? -value : value;
    return count <= 17 && (count == 1 || !closest_decimal(expected, kind, magnitude, (int)count - 1)) &&
           closest_decimal(expected, kind, magnitude, (int)count) && strcmp(digits, expected) == 0;
}

static void check_read(precision kind, const char *text) {
    frl_number n;
    /* Numbers are read in another way near the end of a text, so every other one has spaces after it. */
    static size_t spaces;
    char padded[TEXT_MAX + 40];
    size_t len = strlen(text);
    spaces = 40 - spaces;
    snprintf(padded, sizeof padded, "%s%*s", text, (int)spaces, "");
    CHECK(frl_number_read(&n, padded, padded + len + spaces) == padded + len && n.len, "%s", text);

    char digits[TEXT_MAX];
    double expected = libc_read(kind, text);
    bool is_kept =
        expected != 0 && isfinite(expected) && (strpbrk(text, ".e") || is_shortest(kind, expected, text));
    bool fits = isfinite(expected) && (kind == SINGLE || significant_digits(digits, text) == 0 || is_kept);
    double wide = 7;
    float narrow = 7;
    bool accepted = kind == DOUBLE ? frl_number_to_double(&n, &wide) : frl_number_to_float(&n, &narrow);
    double actual = kind == DOUBLE ? wide : narrow;
    if (!fits) expected = 7;
    CHECK(accepted == fits, "%s, precision %d", text, kind);
    CHECK(actual == expected && !signbit(actual) == !signbit(expected), "%s gave %a, not %a", text, actual,
          expected);
    if (kind == DOUBLE) CHECK(frl_number_is_rfc8785(&n) == fits, "%s", text);
}

static void write_text(char *text, precision kind, double value) {
    text[FRL_NUMBER_TEXT_MAX] = '!';
    size_t len = kind == DOUBLE ? frl_double_write(text, value) : frl_float_write(text, (float)value);
    CHECK(text[FRL_NUMBER_TEXT_MAX] == '!', "%a overran the buffer", value);
    text[len] = '\0';
}

static void check_write(precision kind, double value) {
    if (value == 0 || !isfinite(value)) return;
    char text[FRL_NUMBER_TEXT_MAX + 1];
    write_text(text, kind, value);
    CHECK(libc_read(kind, text) == value && is_shortest(kind, value, text), "%a gave %s", value, text);
    check_read(kind, text);
}

static const char *without_leading_zeros(const char *text) {
    while (text[0] == '0' && text[1] >= '0' && text[1] <= '9') text++;
    return text;
}

/* Reads the point halfway from `bits` to the next value, and decimals just above and just below it. */
static void check_halfway(precision kind, uint64_t bits, uint64_t *seed) {
    double below = from_bits(kind, bits), above = from_bits(kind, bits + 1);
    if (!isfinite(below) || !isfinite(above)) return;
    char text[TEXT_MAX], other[TEXT_MAX];
    int len = WHOLE_DIGITS + 1 + FRACTION_DIGITS;
    snprintf(text, sizeof text, "%0*.*f", len, FRACTION_DIGITS, below);
    snprintf(other, sizeof other, "%0*.*f", len, FRACTION_DIGITS, above);
    for (int i = len - 1, carry = 0; i >= 0; i--) {
        if (i == WHOLE_DIGITS) continue;
        int sum = text[i] - '0' + other[i] - '0' + carry;
        text[i] = (char)('0' + sum % 10);
        carry = sum / 10;
    }
    for (int i = 0, rest = 0; i < len; i++) {
        if (i == WHOLE_DIGITS) continue;
        int part = rest * 10 + text[i] - '0';
        text[i] = (char)('0' + part / 2);
        rest = part % 2;
    }
    const char *number = without_leading_zeros(text);
    check_read(kind, number);
    text[len - 1] = '1';
    check_read(kind, number);

    /* Cut short, it lies below; with the last digit raised, above. */
    char digits[TEXT_MAX];
    significant_digits(digits, text);
    const char *first = text + strspn(text, "0.");
    int point = (int)(text + WHOLE_DIGITS - first) + (first > text + WHOLE_DIGITS);
    for (int round = 0; round < 4; round++) {
        int count = 15 + (int)(next_random(seed) % (round ? 10 : 760));
        snprintf(other, sizeof other, "0.%.*se%d", count, digits, point);
        check_read(kind, other);
        strchr(other, 'e')[-1] = '9';
        check_read(kind, other);
    }
}

/* Plain integers near a value, rounded to each count of digits that could be its shortest. */
static void check_plain_integers(precision kind, double value) {
    if (!(value >= 1e6) || !isfinite(value)) return;
    for (int count = kind == DOUBLE ? 15 : 6, last = count + 3; count <= last; count++) {
        char text[TEXT_MAX];
        snprintf(text, sizeof text, "%.*e", count - 1, value);
        int len = printed_exponent(text) + 1;
        if (len < count) return;
        memmove(text + 1, text + 2, (size_t)count - 1);
        memset(text + count, '0', (size_t)(len - count));
        text[len] = '\0';
        int middle = (unsigned char)text[count - 1];
        for (int digit = middle - 1; digit <= middle + 1; digit++) {
            text[count - 1] = (char)digit;
            if (digit >= '0' && digit <= '9') check_read(kind, text);
        }
    }
}

static void check_value(precision kind, uint64_t bits) {
    check_write(kind, from_bits(kind, bits));
    check_plain_integers(kind, from_bits(kind, bits));
}

static void test_layout(void) {
    static const struct {
        double value;
        const char *text;
    } cases[] = {
        {0.0, "0"},
        {-0.0, "0"},
        {-1.5, "-1.5"},
        {100, "100"},
        {1e20, "100000000000000000000"},
        {1e21, "1e+21"},
        {1e23, "1e+23"},
        {1e-6, "0.000001"},
        {1.5e-7, "1.5e-7"},
        {0x1p63, "9223372036854776000"},
        {-1.2345678901234567e-6, "-0.0000012345678901234567"},
        {0x1p-1074, "5e-324"},
        {-DBL_MAX, "-1.7976931348623157e+308"},
        {INFINITY, ""},
        {-INFINITY, ""},
        {NAN, ""},
    };
    char text[FRL_NUMBER_TEXT_MAX + 1];
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_text(text, DOUBLE, cases[i].value);
        CHECK(strcmp(text, cases[i].text) == 0, "%s, not %s", text, cases[i].text);
    }
    CHECK(frl_float_write(text, INFINITY) == 0 && frl_float_write(text, NAN) == 0, "not finite");
}

static void test_edges(precision kind) {
    static const char *const texts[] = {
        "0",
        "-0",
        "-0.0e999999999999999999999",
        "1e4294967296",
        "1e-4294967296",
        "1e400",
        "1e-400",
        "1.7976931348623158e308",
        "1.7976931348623159e308",
        "1.797693134862315807937289714053e308",
        "1.797693134862315807937289714054e308",
        "2.4703282292062327e-324",
        "2.4703282292062328e-324",
        "18446744073709551615e-343",
        "18446744073709551615e-342",
        "18446744073709551615e324",
        "9007199254740992",
        "9007199254740993",
        "9007199254740993.0",
        "-9007199254740995",
        "9223372036854775808",
        "9223372036854776000",
        "100000000000000000000000",
        "16777217",
        "340282356779733661637539395458142568448.0",
        "340282356779733661637539395458142568447.9",
        "7.0064923216240853e-46",
        "7.0064923216240854e-46",
        "1.00000005960464477539062500000001",
    };
    for (size_t i = 0; i < COUNT(texts); i++) check_read(kind, texts[i]);
}

static void test_every_exponent(precision kind, uint64_t *seed) {
    int fraction_bits = kind == DOUBLE ? 52 : 23;
    for (uint64_t field = 1; field <= (kind == DOUBLE ? 2047U : 255U); field++) {
        uint64_t power_of_two = field << fraction_bits;
        check_value(kind, power_of_two);
        check_value(kind, power_of_two - 1);
        check_value(kind, field);
        if (field % 8 == 1) check_halfway(kind, power_of_two - 1, seed);
    }
    check_halfway(kind, 0, seed);
    for (int power = -350; power <= 330; power++) {
        char text[40];
        snprintf(text, sizeof text, "1e%d", power);
        check_read(kind, text);
        check_write(kind, libc_read(kind, text));
    }
}

static void test_random(precision kind, long rounds, uint64_t *seed) {
    int fraction_bits = kind == DOUBLE ? 52 : 23;
    uint64_t field_of_one = kind == DOUBLE ? 1023 : 127;
    for (long round = 0; round < rounds; round++) {
        uint64_t bits = next_random(seed) >> (kind == DOUBLE ? 1 : 33);
        uint64_t field = field_of_one - 30 + next_random(seed) % 110;
        uint64_t everyday = field << fraction_bits | next_random(seed) >> (64 - fraction_bits);
        check_value(kind, everyday);
        check_write(kind, -from_bits(kind, bits));
        if (round % 16 == 0) {
            check_value(kind, bits);
            check_halfway(kind, round % 32 ? everyday : bits >> (round % 128 ? 0 : field % 30), seed);
        }

        char text[60];
        unsigned long long digits = next_random(seed);
        int span = round % 2 ? 30 : 350;
        digits >>= next_random(seed) % 64;
        snprintf(text, sizeof text, "%llue%d", digits,
                 (int)(next_random(seed) % (unsigned)(2 * span)) - span);
        check_read(kind, text);
        check_write(kind, libc_read(kind, text));
    }
}

int main(int argc, char **argv) {
    long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 3000;
    uint64_t seed = (uint64_t)rounds;
    test_layout();
    for (int kind = SINGLE; kind <= DOUBLE; kind++) {
        test_edges((precision)kind);
        test_every_exponent((precision)kind, &seed);
        test_random((precision)kind, rounds, &seed);
    }
    return 0;
}
