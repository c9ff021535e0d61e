/* The first byte picks a pattern or a format, and the rest is a string on which its engines must agree. */
#define _DEFAULT_SOURCE

#include "fuzz.h"
#include "internal/frl_format.h"
#include "internal/frl_pattern.h"

#include <arpa/inet.h>
#include <time.h>
#include <utf8proc.h>

typedef struct engine {
    bool (*plain)(const char *text, size_t len);
    bool (*with_work)(const char *text, size_t len, void *work);
    size_t fixed, per_byte;
} engine;

typedef struct subject {
    const char *format;
    bool (*check)(const char *text, size_t len);
    engine chosen, others[2];
} subject;

#include "engines.h"

static bool is_utf8(const uint8_t *bytes, size_t len) {
    utf8proc_int32_t code_point;
    for (size_t at = 0; at < len;) {
        utf8proc_ssize_t step = utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(len - at), &code_point);
        if (step < 0) return false;
        at += (size_t)step;
    }
    return true;
}

static bool matches(const engine *e, const char *text, size_t len) {
    if (e->plain) return e->plain(text, len);
    char *block = allocate(e->fixed + e->per_byte * len + 1);
    bool verdict = e->with_work(text, len, block + 1);
    free(block);
    return verdict;
}

static bool is_date(const char *text) {
    struct tm date = {0};
    for (size_t at = 0; at < sizeof "yyyy-mm-dd" - 1; at++)
        if (at == 4 || at == 7 ? text[at] != '-' : text[at] < '0' || text[at] > '9') return false;
    long year = strtol(text, NULL, 10), month = strtol(text + 5, NULL, 10), day = strtol(text + 8, NULL, 10);
    date.tm_year = (int)year - 1900;
    date.tm_mon = (int)month - 1;
    date.tm_mday = (int)day;
    (void)timegm(&date);
    return date.tm_mon == month - 1 && date.tm_mday == day && text[10] == '\0';
}

static void check_against_libc(const char *format, bool verdict, const char *text, size_t len) {
    char terminated[64] = {0};
    struct in6_addr address;
    if (len >= sizeof terminated || memchr(text, 0, len)) return;
    memcpy(terminated, text, len);
    if (strcmp(format, "ipv4") == 0) REQUIRE(verdict == (inet_pton(AF_INET, terminated, &address) == 1));
    if (strcmp(format, "ipv6") == 0) REQUIRE(verdict == (inet_pton(AF_INET6, terminated, &address) == 1));
    if (strcmp(format, "date") == 0) REQUIRE(verdict == is_date(terminated));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0 || !is_utf8(data + 1, size - 1)) return 0;
    const subject *s = &subjects[data[0] % (sizeof subjects / sizeof *subjects)];
    const char *text = (const char *)data + 1;
    size_t len = size - 1;
    bool verdict = matches(&s->chosen, text, len);
    for (const engine *e = s->others; e < s->others + 2 && (e->plain || e->with_work); e++)
        REQUIRE(verdict == (matches(e, text, len) && (!s->check || s->check(text, len))));
    if (s->format) check_against_libc(s->format, verdict, text, len);
    return 0;
}
