/* Feeds frames to an frl_tuple_stream, in pieces of every size. */
#include "doc.h"
#include "frl_tuple_stream.h"
#include "typed.h"

enum { MOST_ITEMS = 3 };

static doc items[MOST_ITEMS];
static frl_tuple_stream frame;

static frl_status open_item(void *user, size_t index, frl_stream *in) {
    EXPECT(user == items && index == frame.count);
    if (index == MOST_ITEMS) return FRL_ACCESS_DENIED;
    doc_parse_begin(&cx, in, &items[index]);
    return FRL_OK;
}

static frl_status read_frame(const char *text, size_t piece) {
    frl_context_init(&cx, memory, sizeof memory);
    memset(items, 0, sizeof items);
    frl_tuple_begin(&cx, &frame, open_item, items);
    frl_status status = frl_tuple_feed(&frame, NULL, 0);
    for (size_t at = 0, len = strlen(text); at < len; at += piece) {
        const frl_status fed = frl_tuple_feed(&frame, text + at, FRL_LESSER(piece, len - at));
        CHECK(status == FRL_OK || fed == status, "a failure did not stand in %s", text);
        status = fed;
    }
    const frl_status verdict = frl_tuple_end(&frame);
    CHECK((status == FRL_OK || verdict == status) && frl_tuple_end(&frame) == verdict, "%s", text);
    return verdict;
}

static void test_verdicts(void) {
    static const struct {
        const char *text;
        frl_status status;
        size_t count;
    } cases[] = {
        {"[]", FRL_OK, 0},
        {" [ ]\r\n", FRL_OK, 0},
        {"[{}]", FRL_OK, 1},
        {"[ {} ,\n{} , {} ] ", FRL_OK, 3},
        {"", FRL_INVALID_JSON, 0},
        {"{}", FRL_INVALID_JSON, 0},
        {"[", FRL_INVALID_JSON, 0},
        {"[{}", FRL_INVALID_JSON, 0},
        {"[{},", FRL_INVALID_JSON, 1},
        {"[{},]", FRL_INVALID_JSON, 1},
        {"[,{}]", FRL_INVALID_JSON, 0},
        {"[{} {}]", FRL_INVALID_JSON, 0},
        {"[{}}]", FRL_INVALID_JSON, 0},
        {"[{}],", FRL_INVALID_JSON, 1},
        {"[{}][]", FRL_INVALID_JSON, 1},
        {"[\xef\xbb\xbf{}]", FRL_INVALID_JSON, 0},
        {"[{\"text\":\"]", FRL_INVALID_JSON, 0},
        {"[{},7]", FRL_SCHEMA_VALIDATION, 1},
        {"[{},\"a,]\"]", FRL_SCHEMA_VALIDATION, 1},
        {"[{},{},{},{}]", FRL_ACCESS_DENIED, 3},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        for (size_t piece = 1; piece <= strlen(cases[i].text) + 1; piece++) {
            const frl_status status = read_frame(cases[i].text, piece);
            CHECK(status == cases[i].status && frame.count == cases[i].count,
                  "%s in pieces of %zu gave %s after %zu items", cases[i].text, piece,
                  frl_status_name(status), frame.count);
        }
}

static void test_brackets_and_commas_inside_an_item(void) {
    const char *text = "[{\"text\":\"],\\\"[\\\\\"},{\"raw\":[[1,2],{\"}\":\",\"}]}]";
    for (size_t piece = 1; piece <= strlen(text); piece++) {
        EXPECT(read_frame(text, piece) == FRL_OK && frame.count == 2);
        EXPECT(FRL_EQUALS(items[0].text, "],\"[\\") && FRL_EQUALS(items[1].raw, "[[1,2],{\"}\":\",\"}]"));
    }
}

static void test_earlier_items_outlive_a_refused_one(void) {
    const char *text = "[{\"text\":\"kept\"},{\"text\":\"lost\",\"rows\":[{\"id\":256}]}]";
    for (size_t piece = 1; piece <= strlen(text); piece++) {
        EXPECT(read_frame(text, piece) == FRL_SCHEMA_VALIDATION && frame.count == 1);
        EXPECT(strcmp(frl_stream_pointer(&frame.item), "/rows/0/id") == 0);
        memset(frl_allocate(&cx, 64), 'x', 64);
        EXPECT(FRL_EQUALS(items[0].text, "kept") && !items[1].has_text);
    }
}

int main(void) {
    (void)output, (void)output_len;
    test_verdicts();
    test_brackets_and_commas_inside_an_item();
    test_earlier_items_outlive_a_refused_one();
    puts("passed");
}
