/* uniqueItems, above all over arrays in which one item is large. See note [dominant item]. */
#include "check.h"
#include "internal/frl_check.h"

#include <string.h>

static char text[1 << 16];
static size_t text_len;

static void put(const char *piece, uint64_t times) {
    for (size_t len = strlen(piece); times > 0; times--, text_len += len)
        memcpy(text + text_len, piece, len + 1);
}

static bool is_unique(size_t count) {
    static char memory[1 << 20];
    frl_context cx;
    frl_context_init(&cx, memory, sizeof memory);
    frl_scan s;
    bool unique = false;
    const char *end = frl_unique(&s, frl_begin(&s, &cx, text, text_len), text + text_len, count, &unique);
    CHECK(end == text + text_len, "%.*s", (int)text_len, text);
    return unique;
}

/* Writes value number `value`, at length if `padding` is not 0. No two values are equal. */
static void put_value(uint64_t value, uint64_t padding) {
    static const char *const spellings[][2] = {
        {"a", "\\u0061"}, {"\\\"", "\\u0022"}, {"\\\\", "\\u005c"}, {"],[", "]\\u002c["}};
    const uint64_t shape = value % 4;
    put(shape == 0 ? "" : shape == 1 ? "{\"k\":" : "[", 1);
    put(" ", padding * (shape == 2));
    if (shape == 3) {
        put("1.0", 1);
        put("0", padding);
        put(",", 1);
    }
    put("\"", 1);
    put(spellings[value / 4 % 4][padding > 0], 1 + value / 16 * 40);
    put("\"", 1);
    put(shape == 0 ? "" : shape == 1 ? "}" : "]", 1);
}

static void test_verdicts(void) {
    enum { VALUES = 64, MOST_ITEMS = 5 };
    uint64_t seed = 1;
    for (int round = 0; round < 4000; round++) {
        size_t count = 2 + (size_t)(next_random(&seed) % (MOST_ITEMS - 1));
        uint64_t large = next_random(&seed) % count;
        uint64_t usual = next_random(&seed) % VALUES;
        uint64_t seen = 0;
        bool expected = true;
        text_len = 0;
        for (size_t i = 0; i < count; i++) {
            uint64_t value = next_random(&seed) % 2 ? usual : next_random(&seed) % (i == large ? VALUES : 16);
            expected = expected && !(seen >> value & 1);
            seen |= UINT64_C(1) << value;
            put(i == 0 ? "[" : ",", 1);
            put(" ", next_random(&seed) % 3);
            put_value(value, i == large ? 1 + next_random(&seed) % 600 : 0);
        }
        put("]", 1);
        CHECK(is_unique(count) == expected, "%.*s", (int)text_len, text);
    }
}

static void test_items_with_the_same_strings(void) {
    static const struct {
        const char *array;
        bool is_unique;
    } cases[] = {
        {"[{\"a\":\"x\",\"b\":[\"y\",1]},\"z\", { \"b\" : [\"y\", 1.0], \"a\":\"x\" } ]", false},
        {"[{\"a\":\"x\",\"b\":\"y\"},\"z\",{\"a\":\"y\",\"b\":\"x\"}]", true},
        {"[[\"a\",\"b\"],[\"b\",\"a\"],{\"a\":\"b\"}]", true},
        {"[\"]\",\"a,\",\"]\"]", false},
        {"[\"a\",[],[]]", false},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        text_len = 0;
        put(cases[i].array, 1);
        CHECK(is_unique(3) == cases[i].is_unique, "%s", text);
    }
}

/* The middle of the large item is no JSON, so reading it would fail. */
static void test_the_dominant_item_is_not_read_again(void) {
    static const char *const around[][2] = {
        {"[", ",0,[1]]"}, {"[\"]\\\\\",", ",{\"a\":[]}]"}, {"[[],{},", "]"}};
    for (size_t i = 0; i < COUNT(around); i++) {
        text_len = 0;
        put(around[i][0], 1);
        put("[", 100);
        put("?", 1000);
        put("]", 100);
        put(around[i][1], 1);
        CHECK(is_unique(3), "case %u", (unsigned)i);
    }
}

int main(void) {
    test_verdicts();
    test_items_with_the_same_strings();
    if (FRL_FOR_SPEED) test_the_dominant_item_is_not_read_again();
}
