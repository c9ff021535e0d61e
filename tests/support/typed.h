/* Shorthand for the C in tests/typed, where the schema's name is `doc`. */
#ifndef TYPED_H
#define TYPED_H

#include "check.h"
#include "frl_json.h"

#include <math.h>

static unsigned char memory[1 << 20];
static char output[1 << 16];
static size_t output_len;
static frl_context cx;

#define JSON(...) #__VA_ARGS__
#define EXPECT(...) CHECK((__VA_ARGS__), "the last status is %s", frl_status_name(cx.error.status))
#define EXPECT_TYPE(value, type)                                                                             \
    _Static_assert(_Generic((value), __typeof__(type) : 1, default : 0), #value " is no " #type)

#define PARSED(value, json) doc_parse(&cx, &(value), json, strlen(json))
#define ENCODED(value) doc_encode(&cx, &(value), output, sizeof output, &output_len)

#define SET(string, text) EXPECT(FRL_SET_STRING(&cx, string, text) == FRL_OK)
#define EXPECT_TEXT(value, json)                                                                             \
    CHECK(ENCODED(value) == FRL_OK && frl_same_text(output, output_len, json, strlen(json)),                 \
          "%s, with %.*s", frl_status_name(cx.error.status), (int)output_len, output)

/* Each of these quotes its JSON itself, since passing it on would turn `true` into 1. */
#define PARSE(value, ...) EXPECT(PARSED(value, #__VA_ARGS__) == FRL_OK)
#define EXPECT_JSON(value, ...) EXPECT_TEXT(value, #__VA_ARGS__)
#define ROUND_TRIP(value, ...)                                                                               \
    do {                                                                                                     \
        EXPECT(PARSED(value, #__VA_ARGS__) == FRL_OK);                                                       \
        EXPECT_TEXT(value, #__VA_ARGS__);                                                                    \
    } while (0)

#endif
