/* IDs, times, classifications and the spelling of digests. */
#define _POSIX_C_SOURCE 200809L

#include "check.h"
#include "frl_classification.h"
#include "frl_digest.h"
#include "frl_hosted.h"
#include "frl_time.h"
#include "internal/layers/frl_adapter.h"

#include <time.h>

static int64_t reading;
static uint8_t random_bytes[10];
static bool has_entropy = true;

static bool read_clock(void *user, int64_t *unix_ms) {
    (void)user;
    *unix_ms = reading;
    return true;
}

static bool fill(void *user, uint8_t *bytes, size_t len) {
    (void)user;
    memcpy(bytes, random_bytes, len);
    return has_entropy;
}

static void expect_id(frl_id_generator *generator, int64_t unix_ms, frl_status status, const char *expected) {
    char id[FRL_ID_SIZE(1)] = "";
    reading = unix_ms;
    CHECK(frl_id_new(generator, id, sizeof id - 1, "a") == FRL_NO_SPACE, "one byte short");
    CHECK(frl_id_new(generator, id, sizeof id, "a") == status && strcmp(id, expected) == 0, "%s for %s", id,
          expected);
}

static void test_new_ids(void) {
    const int64_t last_ms = (INT64_C(1) << 48) - 1;
    frl_ports ports = {.clock = &(frl_clock_port){NULL, read_clock},
                       .entropy = &(frl_entropy_port){NULL, fill}};
    frl_id_generator generator = {.ports = &ports};
    random_bytes[9] = 5;
    expect_id(&generator, 1000, FRL_OK, "a_00000000-03e8-7000-8000-000000000005");
    expect_id(&generator, 1000, FRL_OK, "a_00000000-03e8-7000-8000-000000000006");
    expect_id(&generator, 999, FRL_OK, "a_00000000-03e8-7000-8000-000000000007");
    expect_id(&generator, 1001, FRL_OK, "a_00000000-03e9-7000-8000-000000000005");
    expect_id(&generator, -1, FRL_CLOCK_RANGE, "");
    expect_id(&generator, last_ms + 1, FRL_CLOCK_RANGE, "");
    has_entropy = false;
    expect_id(&generator, 1002, FRL_ENTROPY_RANGE, "");
    has_entropy = true;
    memset(random_bytes + 2, 0xff, 8);
    expect_id(&generator, 1002, FRL_OK, "a_00000000-03ea-7003-bfff-ffffffffffff");
    expect_id(&generator, 1002, FRL_OK, "a_00000000-03ea-7004-8000-000000000000");
    memset(random_bytes, 0xff, sizeof random_bytes);
    expect_id(&generator, 1003, FRL_OK, "a_00000000-03eb-7fff-bfff-ffffffffffff");
    expect_id(&generator, 1003, FRL_OK, "a_00000000-03ec-7000-8000-000000000000");
    expect_id(&generator, last_ms, FRL_OK, "a_ffffffff-ffff-7fff-bfff-ffffffffffff");
    expect_id(&generator, last_ms, FRL_CLOCK_RANGE, "");

    frl_time now;
    reading = 1234;
    CHECK(frl_time_now(&now, &ports) == FRL_OK && now.seconds == 1 && now.nanoseconds == 234000000, "now");
}

static void test_adapters(void) {
    const frl_adapter *queue = frl_adapter_find(frl_str_of("LegacyQueueRecord"));
    frl_str none = {0};
    frl_str some = frl_str_of("x");
    char id[FRL_ENVELOPE_ID_SIZE];
    CHECK(frl_adapter_id(id, &frl_hosted_ports, queue, none, some) == FRL_LEGACY_ID_MISSING, "no key");
    CHECK(frl_adapter_id(id, &frl_hosted_ports, queue, some, none) == FRL_LEGACY_SCOPE_MISSING, "no path");
    CHECK(frl_adapter_id(id, &(frl_ports){0}, queue, some, some) == FRL_INTERNAL_ERROR, "no port");
}

static frl_time time_of(const char *text) {
    frl_time time;
    CHECK(frl_time_parse_strict(&time, frl_str_of(text)) == FRL_OK, "%s", text);
    return time;
}

static void test_calendar_against_the_c_library(void) {
    const int64_t first = -62135596800;
    const int64_t end = 253402300800;
    char written[FRL_TIME_SIZE];
    for (int64_t seconds = first; seconds < end; seconds += 37 * 86400 + 3601) {
        struct tm t;
        char expected[80];
        gmtime_r(&(time_t){seconds}, &t);
        snprintf(expected, sizeof expected, "%04d-%02d-%02dT%02d:%02d:%02dZ", t.tm_year + 1900, t.tm_mon + 1,
                 t.tm_mday, t.tm_hour, t.tm_min, t.tm_sec);
        CHECK(time_of(expected).seconds == seconds, "%s", expected);
        CHECK(frl_time_format(written, (frl_time){.seconds = seconds}) == FRL_OK &&
                  strcmp(written, expected) == 0,
              "%s", expected);
    }
    CHECK(frl_time_format(written, (frl_time){.seconds = first - 1}) == FRL_INVALID_TIME, "the year 0");
    CHECK(frl_time_format(written, (frl_time){.seconds = end}) == FRL_INVALID_TIME, "the year 10000");
}

static void test_time_text(void) {
    static const char *const malformed[] = {
        "",
        "2026-01-01T00:00:00",
        "2026-01-01T00:00:00z",
        "2026-01-01T00:00:00.Z",
        "2026-01-01T00:00:00.5",
        "1900-02-29T00:00:00Z",
        "2026-13-01T00:00:00Z",
        "2026-01-01T24:00:00Z",
        "2016-12-31T23:59:60Z",
        "0000-01-01T00:00:00Z",
        "2026-01-01T00:00:00+24:00",
        "2026-01-01T00:00:00+0100",
    };
    frl_time time;
    for (size_t i = 0; i < COUNT(malformed); i++)
        CHECK(frl_time_parse_strict(&time, frl_str_of(malformed[i])) == FRL_INVALID_TIME, "%s", malformed[i]);
    time = time_of("2026-01-01T00:00:00.5Z");
    CHECK(frl_time_compare(time, time_of("2025-12-31T18:30:00.500000000000-05:30")) == 0, "one instant");
    CHECK(frl_time_compare(time, time_of("2026-01-01T01:00:00.25+01:00")) > 0, "a quarter second");
}

static void test_classifications(void) {
    static const int ranks[] = {0, 0, 1, 2, 3, 4};
    for (frl_classification a = FRL_PUBLIC; a <= FRL_SECRET_REFERENCE; a++)
        for (frl_classification b = FRL_PUBLIC; b <= FRL_SECRET_REFERENCE; b++)
            CHECK(frl_classification_within(a, b) == (ranks[a] <= ranks[b]), "%d under %d", a, b);
    frl_classification parsed;
    CHECK(frl_classification_parse(&parsed, frl_str_of("Public")) == FRL_UNKNOWN_CLASSIFICATION, "a capital");
}

static void test_digest_spelling(void) {
    char text[] = "sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";
    frl_digest digest;
    for (size_t len = 0; len <= sizeof text; len++)
        CHECK((frl_digest_parse(&digest, (frl_str){text, len}) == FRL_OK) == (len == sizeof text - 1),
              "%zu bytes", len);
    for (int byte = 1; byte < 256; byte++) {
        text[20] = (char)byte;
        frl_status status = frl_digest_parse(&digest, frl_str_of(text));
        CHECK(status == (strchr("0123456789abcdef", byte) ? FRL_OK : FRL_INVALID_DIGEST), "byte %d", byte);
        frl_digest_text spelt = frl_digest_format(&digest);
        CHECK(status != FRL_OK || FRL_EQUALS(spelt, text), "%s", spelt.text);
    }
}

int main(void) {
    test_new_ids();
    test_adapters();
    test_calendar_against_the_c_library();
    test_time_text();
    test_classifications();
    test_digest_spelling();
    return 0;
}
