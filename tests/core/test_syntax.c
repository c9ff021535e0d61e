/* The grammar of RFC 8259, the place where each fault is blamed, and the limits on depth and size. */
#include "documents.h"

static const struct {
    const char *json;
    size_t len;
    frl_status status;
    size_t offset;
} cases[] = {
    {TEXT("0"), FRL_OK, 0},
    {TEXT("-0.0e-0"), FRL_OK, 0},
    {TEXT("1E+400"), FRL_OK, 0},
    {TEXT(" \t\r\n[ \t\r\n] \t\r\n"), FRL_OK, 0},
    {TEXT("{ \"\" : { } , \"a\" : [ true , false , null ] }"), FRL_OK, 0},
    {TEXT("\xef\xbb\xbf{}"), FRL_OK, 0},
    {TEXT("\xef\xbb\xbf 1"), FRL_OK, 0},

    {TEXT(""), FRL_INVALID_JSON, 0},
    {TEXT(" \n"), FRL_INVALID_JSON, 2},
    {TEXT("\xef\xbb\xbf"), FRL_INVALID_JSON, 3},
    {TEXT("\xef\xbb\xbf\xef\xbb\xbf{}"), FRL_INVALID_JSON, 3},
    {TEXT(" \xef\xbb\xbf{}"), FRL_INVALID_JSON, 1},
    {TEXT("\xff\xfe{\0}\0"), FRL_INVALID_JSON, 0},
    {TEXT("{\0}\0"), FRL_INVALID_JSON, 1},
    {TEXT("{}\0"), FRL_INVALID_JSON, 2},
    {TEXT("{} {}"), FRL_INVALID_JSON, 3},
    {TEXT("[]]"), FRL_INVALID_JSON, 2},
    {TEXT("[\f]"), FRL_INVALID_JSON, 1},
    {TEXT("[1,\v2]"), FRL_INVALID_JSON, 3},
    {TEXT("[1,\xc2\xa0 2]"), FRL_INVALID_JSON, 3},
    {TEXT("[/**/]"), FRL_INVALID_JSON, 1},

    {TEXT("[,]"), FRL_INVALID_JSON, 1},
    {TEXT("[1,]"), FRL_INVALID_JSON, 3},
    {TEXT("[1,,2]"), FRL_INVALID_JSON, 3},
    {TEXT("[1 2]"), FRL_INVALID_JSON, 3},
    {TEXT("[1:2]"), FRL_INVALID_JSON, 2},
    {TEXT("[1}"), FRL_INVALID_JSON, 2},
    {TEXT("[}"), FRL_INVALID_JSON, 1},
    {TEXT("{]"), FRL_INVALID_JSON, 1},
    {TEXT("{a:1}"), FRL_INVALID_JSON, 1},
    {TEXT("{1:1}"), FRL_INVALID_JSON, 1},
    {TEXT("{'a':1}"), FRL_INVALID_JSON, 1},
    {TEXT("{\"a\"}"), FRL_INVALID_JSON, 4},
    {TEXT("{\"a\" 1}"), FRL_INVALID_JSON, 5},
    {TEXT("{\"a\"::1}"), FRL_INVALID_JSON, 5},
    {TEXT("{\"a\":}"), FRL_INVALID_JSON, 5},
    {TEXT("{\"a\":1,}"), FRL_INVALID_JSON, 7},
    {TEXT("{\"a\":1]"), FRL_INVALID_JSON, 6},
    {TEXT("{\"a\":[{}}}"), FRL_INVALID_JSON, 8},

    {TEXT("[tru]"), FRL_INVALID_JSON, 4},
    {TEXT("[truee]"), FRL_INVALID_JSON, 5},
    {TEXT("[talse]"), FRL_INVALID_JSON, 2},
    {TEXT("[frue ]"), FRL_INVALID_JSON, 2},
    {TEXT("[nulL]"), FRL_INVALID_JSON, 4},
    {TEXT("[True]"), FRL_INVALID_JSON, 1},
    {TEXT("[NaN]"), FRL_INVALID_JSON, 1},
    {TEXT("[-Infinity]"), FRL_INVALID_JSON, 2},
    {TEXT("[+1]"), FRL_INVALID_JSON, 1},
    {TEXT("[.5]"), FRL_INVALID_JSON, 1},
    {TEXT("[-]"), FRL_INVALID_JSON, 2},
    {TEXT("[01]"), FRL_INVALID_JSON, 2},
    {TEXT("[-01]"), FRL_INVALID_JSON, 3},
    {TEXT("[0x1]"), FRL_INVALID_JSON, 2},
    {TEXT("[1.]"), FRL_INVALID_JSON, 3},
    {TEXT("[1.e1]"), FRL_INVALID_JSON, 3},
    {TEXT("[1e]"), FRL_INVALID_JSON, 3},
    {TEXT("[1e+]"), FRL_INVALID_JSON, 4},
    {TEXT("[1.2.3]"), FRL_INVALID_JSON, 4},

    {TEXT("[\"a\nb\"]"), FRL_INVALID_JSON, 3},
    {TEXT("[\"a\\xb\"]"), FRL_INVALID_JSON, 3},
    {TEXT("[\"caf\xe9\"]"), FRL_INVALID_JSON, 5},
    {TEXT("[\"a\\ud800\"]"), FRL_INVALID_UNICODE, 3},
    {TEXT("{\"\\udc00\":1}"), FRL_INVALID_UNICODE, 2},
};

static draft document;

/* The fast paths need a few bytes in hand, so each case is also read with room after it. */
static void test_table(void) {
    for (size_t i = 0; i < COUNT(cases); i++) {
        expect(cases[i].json, cases[i].len, cases[i].status, cases[i].offset);
        if (cases[i].offset == cases[i].len) continue;
        memcpy(document.text, cases[i].json, document.len = cases[i].len);
        repeat(&document, " ", 80);
        expect(document.text, document.len, cases[i].status, cases[i].offset);
    }
}

static void test_every_byte_in_whitespace(void) {
    for (size_t indent = 0; indent <= 18; indent++) {
        for (int byte = 0; byte < 256; byte++) {
            document.len = 0;
            add(&document, "[\"\",\n");
            repeat(&document, " ", indent);
            size_t at = add(&document, "?\"\"]");
            if (byte == '"' || byte == '[' || byte == '{' || (byte && strchr("-0123456789tfn", byte)))
                continue;
            document.text[at] = (char)byte;
            bool is_space = byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
            expect(document.text, document.len, is_space ? FRL_OK : FRL_INVALID_JSON, is_space ? 0 : at);
        }
    }
}

/* Returns the offset of the innermost bracket. */
static size_t nest(const char *opener, const char *innermost, const char *closer, size_t depth) {
    document.len = 0;
    repeat(&document, opener, depth - 1);
    size_t at = add(&document, innermost);
    repeat(&document, closer, depth - 1);
    return at;
}

static void test_depth(const char *opener, const char *innermost, const char *closer) {
    nest(opener, innermost, closer, FRL_DEFAULT_DEPTH);
    expect(document.text, document.len, FRL_OK, 0);
    size_t at = nest(opener, innermost, closer, FRL_DEFAULT_DEPTH + 1);
    expect(document.text, document.len, FRL_LIMIT_EXCEEDED, at);

    const uint32_t depths[] = {1, 2, 3000};
    for (size_t i = 0; i < COUNT(depths); i++) {
        at = nest(opener, innermost, closer, depths[i]);
        size_t memory = FRL_JSON_MEMORY(document.len) + depths[i] * FRL_LEVEL_MEMORY;
        CHECK(judge_within(memory, depths[i], document.text, document.len).status == FRL_OK, "%s", opener);
        frl_error error = judge_within(memory, depths[i] - 1, document.text, document.len);
        CHECK(error.status == FRL_LIMIT_EXCEEDED && error.offset == at, "%s at %zu", opener, error.offset);
    }
}

static void test_siblings_add_no_depth(void) {
    document.len = 0;
    add(&document, "[");
    repeat(&document, "[],[ ],[1],[1 ],{},{ },{\"a\":1},{\"a\":1 },", 200);
    add(&document, "0]");
    frl_error error = judge_within(FRL_JSON_MEMORY(document.len), 2, document.text, document.len);
    CHECK(error.status == FRL_OK, "at %zu", error.offset);
}

static void test_size(void) {
    frl_context cx;
    frl_context_init(&cx, NULL, 0);
    cx.max_size = 5;
    CHECK(frl_json_validate(&cx, TEXT("[1,2] ")) == FRL_LIMIT_EXCEEDED, "whitespace counts");
    CHECK(frl_json_validate(&cx, TEXT("[1,2]")) == FRL_OK, "a context serves again after a failure");
    CHECK(frl_json_validate(&cx, NULL, 0) == FRL_INVALID_JSON, "no input");
    cx.max_size = UINT32_MAX;
    CHECK(frl_json_validate(&cx, "", (size_t)FRL_MAX_SIZE + 1) == FRL_LIMIT_EXCEEDED, "refused unread");
}

int main(void) {
    test_table();
    test_every_byte_in_whitespace();
    test_depth("[", "[]", "]");
    test_depth("[ ", "[ 1 ]", " ]");
    test_depth("{\"\":", "{}", "}");
    test_depth("{\"\":", "{\"\":0}", "}");
    test_siblings_add_no_depth();
    test_size();
    return 0;
}
