/* Looking inside an frl_json. */
#include "frl_json.h"

#include "check.h"

static unsigned char memory[FRL_JSON_OPEN_MEMORY(1 << 18)];
static frl_context cx;

static frl_json json_of(const char *text) {
    return (frl_json){text, strlen(text)};
}

static const frl_node *opened(const char *text) {
    const frl_node *root;
    frl_context_init(&cx, memory, sizeof memory);
    CHECK(frl_json_open(&cx, &root, json_of(text)) == FRL_OK, "%s", text);
    return root;
}

static void test_any_value_can_be_the_root(void) {
    static const struct {
        const char *text, *own_text;
        frl_json_type type;
    } cases[] = {
        {"null", "null", FRL_JSON_NULL},   {" false\n", "false", FRL_JSON_BOOLEAN},
        {"-1e3", "-1e3", FRL_JSON_NUMBER}, {"\xef\xbb\xbf\t7", "7", FRL_JSON_NUMBER},
        {"\"\"", "\"\"", FRL_JSON_STRING}, {"\"]\\\\\" ", "\"]\\\\\"", FRL_JSON_STRING},
        {"[ ]", "[ ]", FRL_JSON_ARRAY},    {" {}", "{}", FRL_JSON_OBJECT},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const frl_node *root = opened(cases[i].text);
        CHECK(frl_node_type(root) == cases[i].type, "%s", cases[i].text);
        CHECK(FRL_EQUALS(frl_node_json(root), cases[i].own_text), "%s", cases[i].text);
        CHECK(!frl_node_first(root) && !frl_node_next(root) && !frl_node_name(root), "%s", cases[i].text);
    }
}

static void test_walking(void) {
    const frl_node *root = opened("{\"a\":[1,[2,{\"b\":3}],{}],\"b\":{\"a\":\"b\"} , \"\":\"a\"}");
    const char *names[] = {"a", "b", ""};
    const char *values[] = {"[1,[2,{\"b\":3}],{}]", "{\"a\":\"b\"}", "\"a\""};
    const frl_node *value = frl_node_first(root);
    for (size_t i = 0; i < COUNT(names); i++, value = frl_node_next(value)) {
        CHECK(frl_node_equals(frl_node_name(value), names[i]), "name %zu", i);
        CHECK(frl_node_count(frl_node_name(value)) == 0, "name %zu", i);
        CHECK(FRL_EQUALS(frl_node_json(value), values[i]), "value %zu", i);
        CHECK(frl_node_member(root, names[i]) == value, "member %zu", i);
    }
    CHECK(!value && frl_node_count(root) == 3, "three members");

    const frl_node *array = frl_node_member(root, "a");
    CHECK(FRL_EQUALS(frl_node_json(frl_node_item(array, 2)), "{}"), "the item after a nested one");
    CHECK(!frl_node_item(array, 3) && !frl_node_name(frl_node_item(array, 1)), "items");
    CHECK(!frl_node_item(root, 0) && !frl_node_member(array, "a"), "the other container");

    const frl_node *absent = frl_node_member(frl_node_item(frl_node_member(root, "c"), 0), "a");
    CHECK(frl_node_type(absent) == FRL_JSON_ABSENT && frl_node_json(absent).len == 0, "a chain of misses");
}

static void test_strings(void) {
    const frl_node *root = opened("{\"a\\u0000\":0,\"\\u00e9\\ud83d\\ude00\\\"\":\"x\\n\\u0000\xc3\xa9\"}");
    CHECK(!frl_node_member(root, "a") && !frl_node_member(root, "\xc3\xa9"), "a prefix is no match");
    const frl_node *value = frl_node_member(root, "\xc3\xa9\xf0\x9f\x98\x80\"");
    char out[6] = "kept";
    size_t len = 99;
    CHECK(!frl_node_string(out, 5, &len, value) && !strcmp(out, "kept") && len == 99, "no room for the NUL");
    CHECK(!frl_node_string(out, 6, &len, root), "not a string");
    CHECK(frl_node_string(out, 6, &len, value) && len == 5 && !memcmp(out, "x\n\0\xc3\xa9", 6), "unescaped");
}

static void test_numbers_and_booleans(void) {
    const frl_node *root = opened("[1e2,-0.5,18446744073709551615,1e400,\"1\",true]");
    int64_t whole = 0;
    uint64_t large = 0;
    double real = 0;
    bool flag = false;
    CHECK(frl_node_int64(&whole, frl_node_item(root, 0)), "1e2");
    for (size_t i = 1; i <= 6; i++) CHECK(!frl_node_int64(&whole, frl_node_item(root, i)), "item %zu", i);
    CHECK(frl_node_double(&real, frl_node_item(root, 1)), "-0.5");
    for (size_t i = 2; i <= 6; i++) CHECK(!frl_node_double(&real, frl_node_item(root, i)), "item %zu", i);
    CHECK(frl_node_uint64(&large, frl_node_item(root, 2)), "2^64-1");
    CHECK(frl_node_boolean(&flag, frl_node_item(root, 5)) && !frl_node_boolean(&flag, root), "true");
    CHECK(whole == 100 && real == -0.5 && large == UINT64_MAX && flag, "failures change nothing");
}

static void test_what_jsmn_lets_through_is_refused(void) {
    static const struct {
        const char *text;
        frl_status status;
    } cases[] = {
        {"", FRL_INVALID_JSON},         {"{a:1}", FRL_INVALID_JSON},
        {"[1 2]", FRL_INVALID_JSON},    {"nul", FRL_INVALID_JSON},
        {"{\"a\"}", FRL_INVALID_JSON},  {"\"\\ud800\"", FRL_INVALID_UNICODE},
        {"\"\xff\"", FRL_INVALID_JSON}, {"{\"a\":1,\"a\":2}", FRL_DUPLICATE_KEY},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const frl_node *root = opened("0");
        CHECK(frl_json_open(&cx, &root, json_of(cases[i].text)) == cases[i].status && !root, "case %zu", i);
    }
    const frl_node *root;
    CHECK(frl_json_open(&cx, &root, (frl_json){NULL, 4}) == FRL_INVALID_JSON, "no text");
}

static void test_every_memory_size(void) {
    frl_json json = json_of("[0,0,0,0,0,0,0,0,{\"\":[0]}]");
    frl_status status = FRL_NO_SPACE;
    for (size_t size = 1; size <= FRL_JSON_OPEN_MEMORY(json.len); size++) {
        const frl_node *root;
        void *exact = malloc(size);
        frl_context_init(&cx, exact, size);
        status = frl_json_open(&cx, &root, json);
        CHECK(status == FRL_OK ? frl_node_count(root) == 9 : status == FRL_NO_SPACE && !root, "%zu", size);
        free(exact);
    }
    CHECK(status == FRL_OK, "the macro suffices");
}

/* The densest text there is, and long enough to stall anything quadratic. */
static void test_long_array(void) {
    static char text[1 << 18];
    for (size_t i = 0; i < sizeof text - 2; i++) text[i] = i % 2 ? '0' : ',';
    text[0] = '[';
    text[sizeof text - 2] = ']';
    size_t count = 0;
    for (const frl_node *item = frl_node_first(opened(text)); item; item = frl_node_next(item)) count++;
    CHECK(count == sizeof text / 2 - 1, "%zu items", count);
}

int main(void) {
    test_any_value_can_be_the_root();
    test_walking();
    test_strings();
    test_numbers_and_booleans();
    test_what_jsmn_lets_through_is_refused();
    test_every_memory_size();
    test_long_array();
    return EXIT_SUCCESS;
}
