/* The scanner, the canonicalizer and the index, on any text. */
#include "frl_canon.h"
#include "frl_json.h"
#include "fuzz.h"

/* From the core's second build: see targets.py. */
frl_status portable_frl_json_validate(frl_context *cx, const char *json, size_t len);

static frl_error check_scanner(const char *json, size_t len) {
    frl_context cx, portable, small;
    char *blocks[] = {open_context(&cx, FRL_JSON_MEMORY(len)), open_context(&portable, FRL_JSON_MEMORY(len)),
                      open_context(&small, dice(json, len) % 512)};
    frl_status status = frl_json_validate(&cx, json, len);
    REQUIRE(status == cx.error.status && status != FRL_NO_SPACE);
    REQUIRE(portable_frl_json_validate(&portable, json, len) == status);
    REQUIRE(same_error(&cx.error, &portable.error));
    REQUIRE(frl_json_validate(&small, json, len) == FRL_NO_SPACE || same_error(&cx.error, &small.error));
    if (status != FRL_OK) check_message(&cx.error, NULL, json, len);
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) free(blocks[i]);
    return cx.error;
}

static void expect_next(void *user, const char *bytes, size_t len) {
    frl_str *rest = user;
    REQUIRE(len <= rest->len && memcmp(rest->text, bytes, len) == 0);
    rest->text += len;
    rest->len -= len;
}

static void check_stream(const frl_profile *profile, frl_str expected, const char *json, size_t len) {
    frl_context cx;
    char *block = open_context(&cx, FRL_CANON_MEMORY(len));
    REQUIRE(frl_canon_stream(&cx, profile, expect_next, &expected, json, len) == FRL_OK && expected.len == 0);
    free(block);
}

static void check_canon(const frl_profile *profile, const frl_error *verdict, const char *json, size_t len) {
    frl_context cx, small;
    char *block = open_context(&cx, FRL_CANON_MEMORY(len));
    size_t needed = 0, written = 0;
    frl_status status = frl_canon(&cx, profile, NULL, 0, &needed, json, len);
    if (status == FRL_NO_SPACE) {
        REQUIRE(verdict->status == FRL_OK && needed > 0);
        char *out = allocate(needed), *small_block = open_context(&small, dice(json, len) % (4 * len + 256));
        status = frl_canon(&small, profile, out, needed, &written, json, len);
        if (status == FRL_NO_SPACE) status = frl_canon(&cx, profile, out, needed, &written, json, len);
        REQUIRE(status == FRL_OK && written == needed);
        check_stream(profile, (frl_str){out, written}, json, len);
        check_stream(profile, (frl_str){out, written}, out, written);
        free(small_block);
        free(out);
    } else {
        REQUIRE(status != FRL_OK && needed == 0);
        REQUIRE(status == FRL_UNSAFE_NUMBER || verdict->status != FRL_OK);
        check_message(&cx.error, NULL, json, len);
    }
    free(block);
}

/* jsmn must find the very values that the scanner accepted. */
/* NOLINTNEXTLINE(misc-no-recursion): the scanner has bounded the depth. */
static void check_node(frl_context *cx, const frl_node *node) {
    frl_json text = frl_node_json(node);
    size_t count = 0;
    for (const frl_node *child = frl_node_first(node); child; child = frl_node_next(child), count++) {
        const frl_node *name = frl_node_name(child);
        REQUIRE((name != NULL) == (frl_node_type(node) == FRL_JSON_OBJECT));
        if (name) check_node(cx, name);
        check_node(cx, child);
    }
    REQUIRE(count == frl_node_count(node));
    if (count == 0) REQUIRE(frl_json_validate(cx, text.text, text.len) == FRL_OK);
    char *plain = allocate(text.len);
    REQUIRE(frl_node_string(plain, text.len, NULL, node) == (frl_node_type(node) == FRL_JSON_STRING));
    free(plain);
}

static void check_index(const frl_error *verdict, const char *json, size_t len) {
    frl_context cx;
    char *block = open_context(&cx, FRL_JSON_OPEN_MEMORY(len));
    const frl_node *root = NULL;
    REQUIRE(frl_json_open(&cx, &root, (frl_json){json, len}) == verdict->status);
    if (root) check_node(&cx, root);
    free(block);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *json = (const char *)data;
    frl_error verdict = check_scanner(json, size);
    check_canon(&frl_profile_rfc8785, &verdict, json, size);
    check_canon(&frl_profile_integer64, &verdict, json, size);
    check_index(&verdict, json, size);
    return 0;
}
