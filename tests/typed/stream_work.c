/* A program of test_streams.py. For each kind of text it prints the work for each byte, at one length and at
 * eight times that. Work is the basic blocks that the core runs, and the bytes that it copies. */
#include "doc.h"
#include "typed.h"

static size_t work;

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the toolchain sets these names. */
void *__real_memmove(void *to, const void *from, size_t len);

void __sanitizer_cov_trace_pc(void) {
    work++;
}

void *__wrap_memmove(void *to, const void *from, size_t len) {
    work += len;
    return __real_memmove(to, from, len);
}

void *__wrap_memcpy(void *to, const void *from, size_t len) {
    return __wrap_memmove(to, from, len);
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

typedef struct pattern {
    const char *start, *repeated, *end; /* A '#' in `repeated` stands for its number. */
} pattern;

static const pattern patterns[] = {
    {"{", " ", "}"},
    {"{\"text\":\"", "a\\ud83d\\ude00é", "\"}"},
    {"{\"word\":\"", "abc", "\"}"},
    {"{\"real\":1.", "0", "}"},
    {"{\"rows\":[", "{\"id\":1,\"name\":\"a\"},", "{\"id\":2}]}"},
    {"{\"map\":{", "\"#\":0,", "\"\":0}}"},
    {"{\"map\":{\"", "name", "\":0}}"},
    {"{\"step\":{\"text\":\"", "before the tag", "\",\"op\":\"say\"}}"},
    {"{\"step\":{\"of\":[", "{\"text\":\"a\",\"op\":\"say\"},", "{\"op\":\"say\"}],\"op\":\"all\"}}"},
    {"{\"either\":{\"a\":[", "1,", "1]}}"},
    {"{\"raw\":[", "[\"]\"],", "0]}"},
};

static void feed_bytes(frl_stream *in, const char *text, size_t number, size_t *len) {
    char digits[24];
    snprintf(digits, sizeof digits, "%05zu", number);
    for (const char *p = text; *p; p++) {
        const size_t count = *p == '#' ? strlen(digits) : 1;
        for (size_t i = 0; i < count; i++)
            EXPECT(frl_stream_feed(in, *p == '#' ? digits + i : p, 1) == FRL_OK);
        *len += count;
    }
}

static double work_per_byte(const pattern *text, size_t least_len) {
    static doc v;
    frl_stream in;
    size_t len = 0;
    frl_context_init(&cx, memory, sizeof memory);
    work = 0;
    doc_parse_begin(&cx, &in, &v);
    feed_bytes(&in, text->start, 0, &len);
    for (size_t number = 0; len < least_len; number++) feed_bytes(&in, text->repeated, number, &len);
    feed_bytes(&in, text->end, 0, &len);
    EXPECT(frl_stream_end(&in) == FRL_OK);
    return (double)work / (double)len;
}

int main(void) {
    (void)output, (void)output_len;
    for (const pattern *each = patterns; each < patterns + COUNT(patterns); each++)
        printf("%s\t%.1f\t%.1f\n", each->start, work_per_byte(each, 5000), work_per_byte(each, 40000));
}
