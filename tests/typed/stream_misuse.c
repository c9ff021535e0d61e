/* A program of test_streams.py: streams that are cut short, fed too late, given up or starved. */
#include "doc.h"
#include "typed.h"

#define TEN(text) text text text text text text text text text text
#define LONG_TEXT "\"" TEN(TEN("abc\\n")) "\""

/* It has everything for which a stream takes memory. */
static const char whole[] =
    "{\"text\":" LONG_TEXT ",\"word\":" LONG_TEXT ",\"real\":1.5,"
    "\"step\":{\"of\":[{\"text\":\"hi\",\"op\":\"say\"},{\"op\":\"all\",\"of\":[]}],\"op\":\"all\"},"
    "\"rows\":[{\"id\":1,\"name\":\"one\"},{\"id\":2}],\"map\":{\"a\":1,\"b\":2},\"unique\":[1,2,3],"
    "\"either\":{\"a\":[1]},\"raw\":[[[[[[[[[[{\"deep\":null}]]]]]]]]]]}";
enum { LEN = sizeof whole - 1 };

static const char zeroed[sizeof(doc)];
static doc expected, v;
static frl_stream in;
static frl_mark before;

static void begin(void *block, size_t size) {
    frl_context_init(&cx, block, size);
    before = frl_context_mark(&cx);
    doc_parse_begin(&cx, &in, &v);
}

/* Each piece is freed after its call, for ASan. */
static frl_status feed(size_t from, size_t to, size_t step) {
    frl_status status = FRL_OK;
    for (size_t at = from; at < to && status == FRL_OK; at += step) {
        const size_t len = FRL_LESSER(step, to - at);
        char *piece = memcpy(malloc(len), whole + at, len);
        status = frl_stream_feed(&in, piece, len);
        free(piece);
    }
    return status;
}

/* Nothing is left of the stream, and each later call gives its status again. */
static void expect_failed(frl_status status, frl_cause cause) {
    EXPECT(cx.error.status == status && cx.error.cause == cause);
    EXPECT(frl_stream_feed(&in, "}", 1) == status && frl_stream_feed(&in, NULL, 0) == status);
    EXPECT(frl_stream_end(&in) == status && frl_stream_end(&in) == status);
    EXPECT(frl_stream_abort(&in, FRL_INTERNAL_ERROR, FRL_CAUSE_NONE) == status && cx.error.cause == cause);
    EXPECT(cx.low == before.low && cx.arena == before.arena &&
           memcmp((const char *)&v, zeroed, sizeof v) == 0);
}

static void cut_short_or_given_up(void) {
    for (size_t len = 0; len < LEN; len++) {
        begin(memory, sizeof memory);
        EXPECT(feed(0, len, 7) == FRL_OK && frl_stream_end(&in) == FRL_INVALID_JSON);
        CHECK(cx.error.offset == len, "cut at %zu, but blamed at %zu", len, cx.error.offset);
        expect_failed(FRL_INVALID_JSON, FRL_CAUSE_NONE);

        begin(memory, sizeof memory);
        EXPECT(feed(0, len, 7) == FRL_OK);
        EXPECT(frl_stream_abort(&in, FRL_IO_ERROR, FRL_CAUSE_CALLBACK) == FRL_IO_ERROR);
        EXPECT(cx.error.offset == len);
        expect_failed(FRL_IO_ERROR, FRL_CAUSE_CALLBACK);
    }
}

static void fed_after_its_end(void) {
    begin(memory, sizeof memory);
    EXPECT(feed(0, LEN, LEN) == FRL_OK && frl_stream_end(&in) == FRL_OK);
    EXPECT(frl_stream_feed(&in, " ", 1) == FRL_INVALID_JSON && cx.error.cause == FRL_CAUSE_STREAM_ENDED);
    EXPECT(frl_stream_end(&in) == FRL_OK && doc_equal(&v, &expected));

    begin(memory, sizeof memory);
    EXPECT(feed(0, LEN, LEN) == FRL_OK && frl_stream_feed(&in, " \n", 2) == FRL_OK);
    EXPECT(frl_stream_feed(&in, "{}", 2) == FRL_INVALID_JSON && cx.error.offset == LEN + 2);
    expect_failed(FRL_INVALID_JSON, FRL_CAUSE_NONE);
}

static void fed_after_a_failure(void) {
    static const char bad[] = "{\"text\":\"kept\",\"rows\":[{\"id\":256}";
    begin(memory, sizeof memory);
    EXPECT(frl_stream_feed(&in, bad, sizeof bad - 1) == FRL_SCHEMA_VALIDATION);
    expect_failed(FRL_SCHEMA_VALIDATION, FRL_CAUSE_NONE);
    EXPECT(doc_validate(&cx, "{}", 2) == FRL_OK && frl_stream_end(&in) == FRL_SCHEMA_VALIDATION);
    EXPECT(cx.error.keyword == FRL_KW_MAXIMUM && strcmp(frl_stream_pointer(&in), "/rows/0/id") == 0);

    begin(memory, sizeof memory);
    cx.max_size = LEN - 1;
    EXPECT(feed(0, LEN, 100) == FRL_LIMIT_EXCEEDED);
    expect_failed(FRL_LIMIT_EXCEEDED, FRL_CAUSE_NONE);
}

/* Each block has its exact size, for ASan. */
static void starved(size_t step) {
    begin(memory, sizeof memory);
    EXPECT(feed(0, LEN, step) == FRL_OK && frl_stream_end(&in) == FRL_OK);
    const size_t peak = frl_context_peak(&cx);
    size_t failures = 0;
    for (size_t size = 0; size <= peak + 16; size++) {
        char *block = malloc(size + 1);
        begin(block + 1, size);
        (void)feed(0, LEN, step);
        if (frl_stream_end(&in) == FRL_OK) {
            CHECK(doc_equal(&v, &expected), "%zu bytes, in pieces of %zu", size, step);
        } else {
            CHECK(size < peak, "%zu bytes, in pieces of %zu, with a peak of %zu", size, step, peak);
            expect_failed(FRL_NO_SPACE, FRL_CAUSE_MEMORY);
            failures++;
        }
        free(block);
    }
    EXPECT(failures > peak / 2);
}

static void other_calls_between_pieces(void) {
    for (size_t at = 0; at <= LEN; at++) {
        doc other;
        begin(memory, sizeof memory);
        EXPECT(feed(0, at, 50) == FRL_OK);
        EXPECT(doc_parse(&cx, &other, whole, LEN) == FRL_OK && ENCODED(other) == FRL_OK);
        EXPECT(doc_validate(&cx, whole, LEN - 9) == FRL_INVALID_JSON);
        EXPECT(feed(at, LEN, 50) == FRL_OK && frl_stream_end(&in) == FRL_OK);
        CHECK(doc_equal(&v, &expected) && doc_equal(&other, &expected), "a call at %zu", at);
    }
}

/* A reset is harmless only while the stream has taken nothing, even if the memory is used again at once. */
static void reset_between_pieces(void) {
    for (size_t at = 0; at <= LEN; at++) {
        doc other;
        begin(memory, sizeof memory);
        EXPECT(feed(0, at, 50) == FRL_OK);
        const bool has_taken = cx.low != before.low || cx.arena != before.arena;
        frl_context_reset(&cx);
        EXPECT(doc_parse(&cx, &other, whole, at % 2 ? LEN : 0) == (at % 2 ? FRL_OK : FRL_INVALID_JSON));
        (void)feed(at, LEN, 50);
        CHECK(frl_stream_end(&in) == (has_taken ? FRL_INTERNAL_ERROR : cx.error.status), "a reset at %zu",
              at);
        EXPECT(cx.error.status ? cx.error.cause == FRL_CAUSE_STREAM_DISTURBED : doc_equal(&v, &expected));
        EXPECT(at % 2 == 0 || doc_equal(&other, &expected));
    }
}

int main(void) {
    static char lasting[DOC_PARSE_MEMORY(LEN)];
    frl_context_init(&cx, lasting, sizeof lasting);
    EXPECT(doc_parse(&cx, &expected, whole, LEN) == FRL_OK);
    cut_short_or_given_up();
    fed_after_its_end();
    fed_after_a_failure();
    starved(1);
    starved(61);
    starved(LEN);
    other_calls_between_pieces();
    reset_between_pieces();
    puts("passed");
}
