/* Repeated member names are found after unescaping, at any width and depth, and the earliest fault is blamed.
 */
#include "../../runtime/core/scan/frl_keys.h"
#include "documents.h"

static draft document;

static const size_t widths[] = {1, 2, FRL_NARROW - 1, FRL_NARROW, FRL_NARROW + 1, FRL_NARROW + 2, 300};

static void test_spellings(void) {
    expect(TEXT("{\"a\":1,\"a\":2}"), FRL_DUPLICATE_KEY, 7);
    expect(TEXT("{\"\":1,\"\":2}"), FRL_DUPLICATE_KEY, 6);
    expect(TEXT("{\"a\":1,\"\\u0061\":2}"), FRL_DUPLICATE_KEY, 7);
    expect(TEXT("{\"\\/\":1,\"/\":2, \"padding\":3}"), FRL_DUPLICATE_KEY, 8);
    expect(TEXT("{\"\\n\":1,\"\\u000A\":2}"), FRL_DUPLICATE_KEY, 8);
    expect(TEXT("{\"\xf0\x9f\x98\x80\":1,\"\\ud83d\\uDE00\":2}"), FRL_DUPLICATE_KEY, 10);
    expect(TEXT("[{\"a\":{\"a\":1,\"b\":[{\"a\":1}],\"b\":2}}]"), FRL_DUPLICATE_KEY, 27);
    expect(TEXT("{\"a\":1,\"a\" oops"), FRL_DUPLICATE_KEY, 7);

    expect(TEXT("{\"a\":1,\"A\":2,\"a \":3,\"a\\u0000\":4,\"a\\u0000\\u0000\":5}"), FRL_OK, 0);
    expect(TEXT("{\"\xc3\xa9\":1,\"e\xcc\x81\":2}"), FRL_OK, 0);
    expect(TEXT("{\"\\n\":1,\"\\\\n\":2}"), FRL_OK, 0);
    expect(TEXT("{\"a\":{\"a\":{\"b\":1},\"b\":1},\"b\":[{\"a\":1},{\"a\":1}]}"), FRL_OK, 0);
}

/* The names are alike in length and at both ends. Returns the offset of the opening quote. */
static size_t add_member(size_t number, bool escaped) {
    char member[64];
    snprintf(member, sizeof member, "\"%same_start_%04zu_same_end\":0,", escaped ? "\\u0073" : "s", number);
    return add(&document, member);
}

static void open_object(size_t width) {
    add(&document, "{");
    for (size_t i = 0; i < width; i++) add_member(i, i % 5 == 4);
}

static void close_object(const char *after) {
    document.text[document.len - 1] = '}';
    add(&document, after);
}

static void test_widths(size_t width) {
    document.len = 0;
    open_object(width);
    close_object("");
    expect(document.text, document.len, FRL_OK, 0);

    for (size_t repeated = 0; repeated < width; repeated += 1 + width / 20) {
        document.len = 0;
        open_object(width);
        size_t at = add_member(width - 1 - repeated, repeated % 2);
        add_member(0, false);
        close_object("");
        expect(document.text, document.len, FRL_DUPLICATE_KEY, at);
    }
}

static void test_a_repeat_comes_before_later_faults(size_t width) {
    static const char *const faults[] = {"", "}", "\"x\":tru}", "\"\\ud800\":0}", "\"x\":{\"a\":0,\"a\":0}}"};
    for (size_t i = 0; i <= COUNT(faults); i++) {
        document.len = 0;
        open_object(width);
        size_t at = add_member(0, false);
        if (i < COUNT(faults)) {
            add(&document, faults[i]);
        } else {
            add(&document, "\"x\":");
            repeat(&document, "[", FRL_DEFAULT_DEPTH);
        }
        expect(document.text, document.len, FRL_DUPLICATE_KEY, at);
    }
}

static void test_nested(size_t outer, size_t inner) {
    for (int repeats = 0; repeats < 8; repeats++) {
        size_t before = 0;
        size_t inside = 0;
        size_t after = 0;
        document.len = 0;
        open_object(outer);
        if (repeats & 1) before = add_member(0, false);
        add(&document, "\"inner\":");
        open_object(inner);
        if (repeats & 2) inside = add_member(0, false);
        close_object(",");
        if (repeats & 4) after = add_member(0, false);
        close_object("");
        size_t earliest = before ? before : inside ? inside : after;
        expect(document.text, document.len, repeats ? FRL_DUPLICATE_KEY : FRL_OK, earliest);
    }
}

static int compare_hashes(const void *a, const void *b) {
    uint32_t left = ((const frl_key *)a)->hash;
    uint32_t right = ((const frl_key *)b)->hash;
    return (left > right) - (left < right);
}

static size_t spell_name(char name[16], uint32_t number) {
    name[0] = '"';
    for (int i = 0; i < 7; i++) name[1 + i] = (char)('a' + (number * 2654435761U >> 4 * i & 15));
    memcpy(name + 8, "\":0,", 5);
    return 7;
}

/* Among this many names, chance gives several pairs the same 32 bits. */
static void test_equal_hashes_are_not_equal_names(void) {
    static frl_key keys[200000];
    char name[16];
    for (uint32_t i = 0; i < COUNT(keys); i++)
        keys[i] = (frl_key){frl_hash(name + 1, spell_name(name, i)), i};
    qsort(keys, COUNT(keys), sizeof *keys, compare_hashes);
    size_t i = 1;
    while (i < COUNT(keys) && keys[i].hash != keys[i - 1].hash) i++;
    CHECK(i < COUNT(keys), "no two names collide");

    for (size_t w = 0; w < COUNT(widths); w++) {
        document.len = 0;
        open_object(widths[w]);
        for (size_t k = i - 1; k <= i; k++) {
            spell_name(name, keys[k].offset);
            add(&document, name);
        }
        close_object("");
        expect(document.text, document.len, FRL_OK, 0);
        document.text[document.len - 1] = ',';
        size_t at = add(&document, name);
        close_object("");
        expect(document.text, document.len, FRL_DUPLICATE_KEY, at);
    }
}

/* Too little memory is never a wrong verdict. */
static void test_every_memory_size(size_t width, bool repeats) {
    document.len = 0;
    open_object(width);
    size_t at = repeats ? add_member(width / 2, true) : 0;
    close_object("");
    frl_status right = repeats ? FRL_DUPLICATE_KEY : FRL_OK;
    size_t sufficed = 0;
    for (size_t size = 0; size < 200 + 32 * width; size += 7) {
        frl_error error = judge_within(size, FRL_DEFAULT_DEPTH, document.text, document.len);
        if (error.status == FRL_NO_SPACE && !sufficed) continue;
        CHECK(error.status == right && error.offset == at, "%zu bytes gave %s at %zu", size,
              frl_status_name(error.status), error.offset);
        sufficed = size;
    }
    CHECK(sufficed, "%zu names never fit", width);
}

/* The shortest members, and an escaped name that is nearly all of the input, need most memory per byte. */
static void test_the_promised_memory_suffices(void) {
    document.len = 0;
    add(&document, "{");
    for (int c = '#'; c <= '~'; c++)
        if (c != '\\') add(&document, (char[]){'"', (char)c, '"', ':', '0', ',', '\0'});
    close_object("");
    expect(document.text, document.len, FRL_OK, 0);

    document.len = 0;
    add(&document, "{\"\\n");
    repeat(&document, "x", 30000);
    add(&document, "\":0}");
    expect(document.text, document.len, FRL_OK, 0);
}

int main(void) {
    test_spellings();
    for (size_t i = 0; i < COUNT(widths); i++) {
        test_widths(widths[i]);
        test_a_repeat_comes_before_later_faults(widths[i]);
        test_nested(widths[i], 2);
        test_nested(widths[i], FRL_NARROW + 2);
    }
    test_equal_hashes_are_not_equal_names();
    for (int repeats = 0; repeats < 2; repeats++) {
        test_every_memory_size(6, repeats);
        test_every_memory_size(FRL_NARROW + 6, repeats);
    }
    test_the_promised_memory_suffices();
    return 0;
}
