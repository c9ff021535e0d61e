/* An error in words: its position, pointer and cause, in buffers of every size. */
#include "documents.h"

#include "internal/frl_machine.h"

typedef size_t writer(char *out, size_t cap, const frl_error *error, const frl_schema *schema,
                      const char *json, size_t len);

static size_t write_pointer(char *out, size_t cap, const frl_error *error, const frl_schema *schema,
                            const char *json, size_t len) {
    (void)schema;
    return frl_error_pointer(out, cap, error, json, len);
}

/* A short buffer holds the longest start of the text that ends between two characters. */
static void expect_text(writer *write, frl_error error, const frl_schema *schema, const char *json,
                        const char *right) {
    size_t whole = strlen(right);
    CHECK(write(NULL, 0, &error, schema, json, strlen(json)) > 0 || whole == 0, "%s", right);
    for (size_t cap = whole + 200; cap > 0; cap = cap > whole + 1 ? whole + 1 : cap - 1) {
        char *out = malloc(cap + 1);
        CHECK(out, "%zu bytes", cap);
        memset(out, '#', cap + 1);
        size_t len = write(out, cap, &error, schema, json, strlen(json));
        size_t kept = cap > whole ? whole : cap - 1;
        while ((right[kept] & 0xc0) == 0x80) kept--;
        CHECK(len == whole && strlen(out) == kept && memcmp(out, right, kept) == 0 && out[cap] == '#',
              "%s\n  in %zu bytes gave %s\n  and not %s", json, cap, out, right);
        free(out);
    }
}

static void test_bad_text(void) {
    static const char *const cases[][2] = {
        {"", "the input is empty"},
        {"[1,", "/1: the text ends too early"},
        {"\xff\xfe[", "the text looks like UTF-16 or UTF-32; save it as UTF-8"},
        {"{\"a\":[1,2,]}", "/a/2: JSON allows no trailing comma"},
        {"{\"a\":1,}", "JSON allows no trailing comma"},
        {"// note\n{}", "JSON has no comments"},
        {"{} // note", "JSON has no comments"},
        {"{'a':1}", "strings take double quotes"},
        {"{\xe2\x80\x9c\x61\xe2\x80\x9d:1}", "strings take straight double quotes"},
        {"{a:1}", "a member name needs double quotes"},
        {"{\"a\":1, name:2}", "a member name needs double quotes"},
        {"{\"a\":True}", "/a: a word other than true, false or null needs double quotes"},
        {"[1, NaN]", "/1: JSON has no NaN or Infinity"},
        {"[-Infinity]", "/0: JSON has no NaN or Infinity"},
        {"{\"a\":none}", "/a: a word other than true, false or null needs double quotes"},
        {"{\"a\":007}", "/a: a number cannot have a leading zero"},
        {"{\"a\":1\n\"b\":2}", "/a: unexpected text; a comma, colon or bracket may be missing"},
        {"[true false]", "/0: unexpected text; a comma, colon or bracket may be missing"},
        {"{\"a\" 1}", "unexpected text; a comma, colon or bracket may be missing"},
        {"{}\n{}", "more text follows the document"},
        {"[1]]", "more text follows the document"},
        {"[1.]", "/0: unexpected character"},
        {"[12px]", "/0: unexpected character"},
        {"{\"path\":\"C:\\Users\"}", "/path: bad escape"},
        {"[\"a\tb\"]", "/0: a control character in a string must be escaped"},
        {"{\"a\":{\"caf\xe9\":1}}", "/a: ill-formed UTF-8"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char right[200];
        snprintf(right, sizeof right, "%s [INVALID_JSON]", cases[i][1]);
        expect_text(frl_error_describe, judge(cases[i][0], strlen(cases[i][0])), NULL, cases[i][0], right);
    }
    const char *json = "{\"\xe2\x82\xac\":{\n  \"\xf0\x9f\x98\x80\":1, \"\\ud83d\\ude00\":2}}";
    expect_text(frl_error_format, judge(json, strlen(json)), NULL, json,
                "line 2, column 10: /\xe2\x82\xac/\xf0\x9f\x98\x80: a member name repeats [DUPLICATE_KEY]");
    expect_text(frl_error_format, judge_within(100, 1, TEXT("[0,[]]")), NULL, "[0,[]]",
                "line 1, column 4: /1: nested more deeply than the limit [LIMIT_EXCEEDED]");
}

static frl_error blaming(const char *json, const char *text) {
    const char *at = strstr(json, text);
    CHECK(at, "%s", text);
    return (frl_error){.status = FRL_SCHEMA_VALIDATION,
                       .keyword = FRL_KW_ADDITIONAL_PROPERTIES,
                       .offset = (size_t)(at - json)};
}

/* RFC 6901, with brackets, commas and quotes inside the strings on the way. */
static void test_pointers(void) {
    static const char *const cases[][2] = {
        {" 7", ""},
        {"{\"\":7}", "/"},
        {"{\"a/b\":{\"m~n\":7}}", "/a~1b/m~0n"},
        {"{\"\\u002f\\\"\\\\\":7}", "/~1\"\\"},
        {"[0,1,2,3,4,5,6,[],{},[[0,0]],\",\",7]", "/11"},
        {"{\"a\":\"}\\\"\",\"b\":{\"c\":[\"]\"]},\"d\" : [\"\\\\\",{\"e:\":\"{\",\"f\":7}]}", "/d/1/f"},
        {"{\"\\u001b[2J\\n\\u202e\":7}", "/\\u001b[2J\\u000a\\u202e"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        expect_text(write_pointer, blaming(cases[i][0], "7"), NULL, cases[i][0], cases[i][1]);
}

static void test_positions(void) {
    static const struct {
        const char *json;
        size_t line, column;
    } cases[] = {
        {"7", 1, 1},           {"\xef\xbb\xbf 7", 1, 2}, {"[\n\n\t7]", 3, 2},
        {"[\r\n\r\n7]", 3, 1}, {"[\r\r 7]", 3, 2},       {"[\"\xc3\xa9\xf0\x9f\x98\x80\",7]", 1, 7},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        frl_error error = blaming(cases[i].json, "7");
        frl_position at = frl_error_position(&error, cases[i].json, strlen(cases[i].json));
        CHECK(at.line == cases[i].line && at.column == cases[i].column, "%zu: %zu:%zu", i, at.line,
              at.column);
    }
}

static void test_suggestions(void) {
    static const frl_slot slots[] = {{.name = "id" FRL_PAD},
                                     {.name = "timeout" FRL_PAD},
                                     {.name = "timeout_ms" FRL_PAD},
                                     {.name = "host" FRL_PAD}};
    static const frl_struct_table table = {.head = {.form = FRL_FORM_OBJECT, .site = 1},
                                           .count = COUNT(slots),
                                           .keyword = FRL_KW_ADDITIONAL_PROPERTIES,
                                           .slots = slots};
    static const char *const pages[] = {"\001#\n"};
    static const frl_schema schema = {.pages = pages, .site_count = 1};
    static const char *const cases[][2] = {
        {"timeuot", "; did you mean \"timeout\"?"},
        {"timeoutMs", "; did you mean \"timeout_ms\"?"},
        {"ID", "; did you mean \"id\"?"},
        {"hostname", "; did you mean \"host\"?"},
        {"colour", ""},
        {"xy", ""},
        {"", ""},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char json[40];
        char right[200];
        snprintf(json, sizeof json, "{\"%s\":\"secret\"}", cases[i][0]);
        snprintf(right, sizeof right, "/%s: unknown member%s [SCHEMA_VALIDATION] (#/additionalProperties)",
                 cases[i][0], cases[i][1]);
        frl_context cx;
        frl_context_init(&cx, NULL, 0);
        CHECK(frl_machine_validate(&cx, json, strlen(json), &table.head) == FRL_SCHEMA_VALIDATION, "%s",
              json);
        expect_text(frl_error_describe, cx.error, &schema, json, right);
    }
    expect_text(frl_error_describe, blaming("{\"a\":1}", "\""), NULL, "{\"a\":1}",
                "/a: the value does not fit its schema [SCHEMA_VALIDATION] (additionalProperties)");
}

int main(void) {
    test_bad_text();
    test_pointers();
    test_positions();
    test_suggestions();
    return 0;
}
