/* frl_time.h against the C library's calendar, and against the examples of RFC 3339, section 5.8. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "check.h"
#include "frl_time.h"
#include "frl_value.h"

#include <time.h>

static int64_t ms_of(const char *text) {
    frl_time time;
    CHECK(frl_time_parse(&time, frl_str_of(text)) == FRL_OK, "%s", text);
    return frl_time_to_ms(time);
}

static void test_calendar(void) {
    /* A prime number of milliseconds near 41 days. A 32-bit time_t reaches fewer years. */
    const int64_t reach = sizeof(time_t) > 4 ? INT64_MAX : INT64_C(1000) * INT32_MAX;
    for (int64_t ms = FRL_TIME_MS_MIN; ms <= FRL_TIME_MS_MAX; ms += 3571428571) {
        if (ms < -reach || ms > reach) continue;
        const frl_time time = frl_time_of_ms(ms);
        struct tm t;
        char expected[80];
        char written[FRL_TIME_MS_SIZE];
        gmtime_r(&(time_t){(time_t)time.seconds}, &t);
        int len = snprintf(expected, sizeof expected, "%04d-%02d-%02dT%02d:%02d:%02d.%03dZ", t.tm_year + 1900,
                           t.tm_mon + 1, t.tm_mday, t.tm_hour, t.tm_min, t.tm_sec,
                           (int)(time.nanoseconds / 1000000));
        CHECK(ms_of(expected) == ms, "%s", expected);
        if (ms % 1000 == 0) memcpy(expected + len - strlen(".000Z"), "Z", sizeof "Z");
        CHECK(frl_time_format_ms(written, ms) == FRL_OK && strcmp(written, expected) == 0, "%s", expected);
    }
    char written[FRL_TIME_MS_SIZE];
    CHECK(frl_time_format_ms(written, FRL_TIME_MS_MIN - 1) == FRL_INVALID_TIME, "the year 0");
    CHECK(frl_time_format_ms(written, FRL_TIME_MS_MAX + 1) == FRL_INVALID_TIME, "the year 10000");
}

static void test_examples(void) {
    CHECK(ms_of("1996-12-19T16:39:57-08:00") == ms_of("1996-12-20T00:39:57Z"), "an offset");
    CHECK(ms_of("1937-01-01T12:00:27.87+00:20") == ms_of("1937-01-01T11:40:27.870Z"), "before 1970");
    CHECK(ms_of("1969-12-31T23:59:59.9999Z") == -1, "finer digits are dropped");
}

static void test_what_only_the_format_allows(void) {
    static const char *const lenient[] = {"1990-12-31T23:59:60Z", "1990-12-31T15:59:60-08:00",
                                          "1990-12-31t23:59:59Z", "1990-12-31T23:59:59z",
                                          "0000-02-29T00:00:00Z"};
    frl_time time;
    for (size_t i = 0; i < COUNT(lenient); i++) {
        CHECK(frl_time_parse(&time, frl_str_of(lenient[i])) == FRL_OK, "%s", lenient[i]);
        CHECK(frl_time_parse_strict(&time, frl_str_of(lenient[i])) == FRL_INVALID_TIME, "%s", lenient[i]);
    }
    frl_time before;
    CHECK(frl_time_parse(&time, frl_str_of(lenient[0])) == FRL_OK, "a leap second");
    CHECK(frl_time_parse(&before, frl_str_of("1990-12-31T23:59:59.9999Z")) == FRL_OK, "just before it");
    const frl_time after = frl_time_of_ms(ms_of("1991-01-01T00:00:00Z"));
    CHECK(frl_time_compare(before, time) < 0 && frl_time_compare(time, after) < 0, "its order");
    CHECK(frl_time_to_ms(time) == frl_time_to_ms(after) - 1, "its millisecond");
}

static void test_refusals(void) {
    static const char *const malformed[] = {
        "1990-12-31T22:59:60Z", "1990-12-31T23:59:61Z",  "1900-02-29T00:00:00Z",      "2024-04-31T00:00:00Z",
        "2024-00-01T00:00:00Z", "2024-01-01T00:00:00.Z", "2024-01-01T00:00:00+24:00", "2024-01-01 00:00:00Z",
        "2O24-01-01T00:00:00Z", "2024-01-01T00:00:00.5", "2024-01-01T00:00:00Z\n",    "",
    };
    frl_time time;
    for (size_t i = 0; i < COUNT(malformed); i++)
        CHECK(frl_time_parse(&time, frl_str_of(malformed[i])) == FRL_INVALID_TIME, "%s", malformed[i]);
}

int main(void) {
    test_calendar();
    test_examples();
    test_what_only_the_format_allows();
    test_refusals();
    return 0;
}
