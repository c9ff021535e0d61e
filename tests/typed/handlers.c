/* The program of test_handlers.py. Each handler adds what it gets to one transcript. */
#include "doc.h"
#include "typed.h"

static char transcript[1 << 16];
static size_t transcript_len, calls_left, image_len;
static frl_str kept;

#define SAY(...)                                                                                             \
    (transcript_len +=                                                                                       \
     (size_t)snprintf(transcript + transcript_len, sizeof transcript - transcript_len, __VA_ARGS__))

static frl_status count_call(void) {
    return calls_left-- > 0 ? FRL_OK : FRL_LIMIT_EXCEEDED;
}

static frl_status on_row(void *user, size_t index, const doc_rows_item *row) {
    EXPECT(user == transcript);
    SAY("row%zu=%d:%s:%zu ", index, row->id, row->has_name ? row->name.text : "-", row->cells.count);
    if (row->id == 77) EXPECT(FRL_SET_STRING(&cx, kept, row->name.text) == FRL_OK);
    if (row->id == 88) EXPECT(doc_validate(&cx, "{\"rows\":[{\"id\":[", 16) != FRL_OK);
    if (row->id == 99) frl_context_reset(&cx);
    return count_call();
}

static frl_status on_cell(void *user, size_t index, const uint8_t *cell) {
    (void)user;
    SAY("cell%zu=%d ", index, *cell);
    return count_call();
}

static frl_status on_word(void *user, size_t index, const frl_str *word) {
    (void)user;
    SAY("word%zu=%s ", index, word->text);
    return count_call();
}

static frl_status on_piece(void *user, size_t offset, const char *bytes, size_t len) {
    (void)user;
    EXPECT(offset == image_len && len > 0);
    image_len += len;
    SAY("%.*s", (int)len, bytes);
    return count_call();
}

static const doc_handlers handlers = {transcript,       .rows = on_row,    .rows_item_cells = on_cell,
                                      .words = on_word, .image = on_piece, .note_string = on_piece};
static doc v;
static frl_stream in;

/* A `step` of 0 reads the whole text at once. */
static frl_status parse(const char *json, size_t step, size_t size, size_t calls) {
    const size_t len = strlen(json);
    frl_context_init(&cx, memory, size);
    doc_set_handlers(&cx, &handlers);
    transcript_len = image_len = 0;
    transcript[0] = '\0';
    calls_left = calls;
    if (step == 0) return doc_parse(&cx, &v, json, len);
    doc_parse_begin(&cx, &in, &v);
    for (size_t at = 0; at < len; at += step)
        if (frl_stream_feed(&in, json + at, len - at < step ? len - at : step)) break;
    return frl_stream_end(&in);
}

static void expect(const char *json, frl_status status, const char *heard, size_t calls) {
    for (size_t step = 0; step <= strlen(json); step++) {
        CHECK(parse(json, step, sizeof memory, calls) == status, "%s by %zu: %s", json, step,
              frl_status_name(cx.error.status));
        CHECK(strcmp(transcript, heard) == 0, "%s by %zu: %s", json, step, transcript);
        EXPECT(cx.low == cx.bottom);
    }
}

static void test_order_and_contents(void) {
    expect(
        JSON(
            {"rows" : [ {"id" : 1, "cells" : [ 7, 80 ], "extra" : [ {} ]}, {"name" : "a\u00e9", "id" : 2} ]}),
        FRL_OK, "cell0=7 cell1=80 row0=1:-:2 row1=2:a\xc3\xa9:0 ", SIZE_MAX);
    EXPECT(v.has_rows && v.rows.count == 2 && cx.arena == cx.high);
    expect(JSON({"words" : [ "a", "x" ]}), FRL_OK, "word0=a word1=x ", SIZE_MAX);
    expect(JSON({"image" : "a\n\ud83d\ude00z"}), FRL_OK, "a\n\xf0\x9f\x98\x80z", SIZE_MAX);
    EXPECT(v.has_image && v.image.len == 7);
    expect(JSON({"image" : "", "rows" : [], "note" : 4}), FRL_OK, "", SIZE_MAX);
    expect(JSON({"note" : "either"}), FRL_OK, "either", SIZE_MAX);
}

static void test_failures(void) {
    expect(JSON({"rows" : [ {"id" : 1}, {"id" : 256} ]}), FRL_SCHEMA_VALIDATION, "row0=1:-:0 ", SIZE_MAX);
    EXPECT(strcmp(frl_stream_pointer(&in), "/rows/1/id") == 0 && v.rows.count == 0);
    expect(JSON({"words" : ["a"]}), FRL_SCHEMA_VALIDATION, "word0=a ", SIZE_MAX);
    expect(JSON({"rows" : [ {"id" : 1}, {"id" : 2}, {"id" : 3} ]}), FRL_LIMIT_EXCEEDED,
           "row0=1:-:0 row1=2:-:0 ", 1);
    EXPECT(cx.error.cause == FRL_CAUSE_CALLBACK && strcmp(frl_stream_pointer(&in), "/rows/1") == 0);
    EXPECT(parse(JSON({"image" : "abc"}), 1, sizeof memory, 1) == FRL_LIMIT_EXCEEDED && image_len == 2);

    frl_context_init(&cx, memory, sizeof memory);
    EXPECT(PARSED(v, JSON({"words" : ["x"]})) == FRL_INTERNAL_ERROR &&
           cx.error.cause == FRL_CAUSE_NO_HANDLER);
    EXPECT(doc_validate(&cx, "{\"words\":[\"x\"]}", 15) == FRL_OK);
}

static void test_handlers_that_use_the_context(void) {
    expect(JSON({"rows" : [ {"id" : 77, "name" : "stays"}, {"id" : 88, "name" : "overwrites"}, {"id" : 3} ]}),
           FRL_OK, "row0=77:stays:0 row1=88:overwrites:0 row2=3:-:0 ", SIZE_MAX);
    EXPECT(strcmp(kept.text, "stays") == 0);
    expect(JSON({"rows" : [ {"id" : 99} ]}), FRL_INTERNAL_ERROR, "row0=99:-:0 ", SIZE_MAX);
    EXPECT(cx.error.cause == FRL_CAUSE_HANDLER_RESET);
}

static void test_memory_stays_small(void) {
    enum { ROWS = 2000, SMALL = 256, LONGEST_IMAGE = 5000 };
    static char json[1 << 17];
    size_t len = (size_t)sprintf(json, "{\"image\":\"%0*d\",\"rows\":[", LONGEST_IMAGE, 0);
    for (int i = 0; i < ROWS; i++) len += (size_t)sprintf(json + len, "{\"id\":1,\"name\":\"n%d\"},", i);
    memcpy(json + len - 1, "]}", sizeof "]}");
    const size_t steps[] = {0, 1, 1460};
    for (size_t i = 0; i < COUNT(steps); i++)
        EXPECT(parse(json, steps[i], SMALL, SIZE_MAX) == FRL_OK && v.rows.count == ROWS &&
               image_len == LONGEST_IMAGE);

    sprintf(json, "{\"image\":\"%0*d\"}", 5 * LONGEST_IMAGE, 0);
    for (size_t i = 0; i < COUNT(steps); i++)
        EXPECT(parse(json, steps[i], SMALL, SIZE_MAX) == FRL_SCHEMA_VALIDATION &&
               image_len <= 4 * LONGEST_IMAGE);
}

int main(void) {
    (void)output, (void)output_len;
    test_order_and_contents();
    test_failures();
    test_handlers_that_use_the_context();
    test_memory_stays_small();
    puts("passed");
}
