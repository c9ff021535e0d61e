/* The validator, parser and encoder of shapes.json. */
#include "fuzz.h"
#include "shapes.h"

/* From the second build of the core and the schema: see targets.py. */
frl_status portable_shapes_validate(frl_context *cx, const char *json, size_t len);

static frl_error check_validate(const char *json, size_t len) {
    frl_context cx, other;
    char *block = open_context(&cx, SHAPES_VALIDATE_MEMORY(len));
    frl_status status = shapes_validate(&cx, json, len);
    REQUIRE(status == cx.error.status && status != FRL_NO_SPACE);
    if (status != FRL_OK) check_message(&cx.error, &shapes_schema, json, len);
    free(block);

    block = open_context(&other, SHAPES_VALIDATE_MEMORY(len) + FRL_JSON_MEMORY(len));
    REQUIRE(portable_shapes_validate(&other, json, len) == status && same_error(&cx.error, &other.error));
    frl_status syntax = frl_json_validate(&other, json, len);
    REQUIRE(status == FRL_SCHEMA_VALIDATION || (status == FRL_OK) == (syntax == FRL_OK));
    free(block);
    return cx.error;
}

/* Returns the text, which the caller frees. `bound` is no less than its length. */
static char *encode(const shapes *value, size_t *len, size_t bound) {
    frl_context cx;
    char *block = open_context(&cx, SHAPES_ENCODE_MEMORY(bound));
    size_t needed = 0;
    REQUIRE(shapes_encode(&cx, value, NULL, 0, &needed) == FRL_NO_SPACE && needed > 0 && needed <= bound);
    char *text = allocate(needed);
    REQUIRE(shapes_encode(&cx, value, text + 1, needed - 1, len) == FRL_NO_SPACE && *len == needed);
    REQUIRE(shapes_encode(&cx, value, text, needed, len) == FRL_OK && *len == needed);
    free(block);
    return text;
}

static void check_encodes_as(const shapes *value, const char *expected, size_t expected_len) {
    size_t len;
    char *text = encode(value, &len, expected_len);
    REQUIRE(same_bytes(text, len, expected, expected_len));
    free(text);
}

static void check_fixed_point(const char *text, size_t len) {
    frl_context cx;
    shapes value;
    char *block = open_context(&cx, SHAPES_PARSE_MEMORY(len));
    REQUIRE(shapes_parse(&cx, &value, text, len) == FRL_OK);
    check_encodes_as(&value, text, len);
    free(block);
}

/* Parses a copy that is gone by the time the value is used. */
static frl_status parse(frl_context *cx, shapes *value, const char *json, size_t len) {
    char *copy = memcpy(allocate(len), json, len);
    frl_status status = shapes_parse(cx, value, copy, len);
    free(copy);
    return status;
}

/* Whether the text was refused for a value that outgrows its field, which no memory would mend. */
static bool outgrows_field(const frl_error *error, const char *json, size_t len) {
    char pointer[sizeof "/capped" + 1];
    frl_error_pointer(pointer, sizeof pointer, error, json, len);
    if (strncmp(pointer, "/as/", strlen("/as/")) == 0) return error->cause != FRL_CAUSE_MEMORY;
    return strcmp(pointer, "/capped") == 0 || strcmp(pointer, "/wide") == 0 ||
           strcmp(pointer, "/real") == 0 || strcmp(pointer, "/single") == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *json = (const char *)data;
    frl_error verdict = check_validate(json, size);
    frl_context cx, small;
    shapes value, cramped;
    char *block = open_context(&cx, SHAPES_PARSE_MEMORY(size));
    char *small_block = open_context(&small, dice(json, size) % (8 * size + 256));
    frl_status status = parse(&cx, &value, json, size), small_status = parse(&small, &cramped, json, size);
    REQUIRE(status == FRL_NO_SPACE ? outgrows_field(&cx.error, json, size) : status == verdict.status);
    REQUIRE(small_status == FRL_NO_SPACE || same_error(&cx.error, &small.error));
    if (status == FRL_OK) {
        /* Two numbers may grow, as 1e20 does. */
        size_t len, bound = size + 64;
        char *text = encode(&value, &len, bound);
        check_fixed_point(text, len);
        if (small_status == FRL_OK) check_encodes_as(&cramped, text, len);
        free(text);
    } else {
        check_message(&cx.error, &shapes_schema, json, size);
    }
    free(block);
    free(small_block);
    return 0;
}
