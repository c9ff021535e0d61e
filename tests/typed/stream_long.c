/* A program of test_streams.py: validates a document of as many bytes as its argument says, made on the way.
 */
#include "doc.h"
#include "typed.h"

#include <sys/resource.h>

enum { FRAGMENT = 1460 };

static frl_stream in;
static size_t fed;

static frl_status feed(const char *text, size_t len) {
    fed += len;
    return frl_stream_feed(&in, text, len);
}

/* Feeds `start`, then whole copies of `unit` for at least `size` bytes, in fragments that cut them anywhere.
 */
static void feed_repeated(const char *start, const char *unit, size_t size) {
    const size_t len = strlen(unit);
    for (size_t i = 0; i < FRAGMENT + len; i++) output[i] = unit[i % len];
    EXPECT(feed(start, strlen(start)) == FRL_OK);
    size_t at = 0;
    for (; at < size; at += FRAGMENT) EXPECT(feed(output + at % len, FRAGMENT) == FRL_OK);
    EXPECT(feed(output + at % len, len - at % len) == FRL_OK);
}

static frl_status validate(size_t size, const char *end) {
    frl_context_init(&cx, memory, sizeof memory);
    doc_validate_begin(&cx, &in);
    fed = 0;
    feed_repeated("{\"text\":\"", "caf\\u00e9 é ", size / 4);
    feed_repeated("\",\"step\":{\"op\":\"all\",\"of\":[", "{\"text\":\"hi\",\"op\":\"say\"},", size / 4);
    feed_repeated("{\"op\":\"say\"}]},\"raw\":[", "{\"a\":[1.5,null],\"b\":{}},", size / 4);
    feed_repeated("0],\"rows\":[", "{\"id\":17,\"name\":\"pump\"},\n", size / 4);
    (void)feed(end, strlen(end));
    return frl_stream_end(&in);
}

static long resident_kilobytes(void) {
    struct rusage usage;
    EXPECT(getrusage(RUSAGE_SELF, &usage) == 0);
    return usage.ru_maxrss;
}

int main(int argc, char **argv) {
    _Static_assert(sizeof memory == 1 << 20, "the stream gets one megabyte");
    (void)output_len;
    EXPECT(argc == 2);
    const size_t size = strtoul(argv[1], NULL, 10);
    const long at_start = resident_kilobytes();
    EXPECT(validate(size, "{\"id\":255}]}") == FRL_OK && fed >= size);
    CHECK(frl_context_peak(&cx) < 1000, "a peak of %zu bytes", frl_context_peak(&cx));
    EXPECT(validate(size, "{\"id\":256}]}") == FRL_SCHEMA_VALIDATION &&
           cx.error.offset == fed - strlen("256}]}"));
    EXPECT(resident_kilobytes() - at_start < 1024);
    puts("passed");
}
