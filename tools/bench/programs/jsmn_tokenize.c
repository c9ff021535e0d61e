/* jsmn from a whole text to tokens. It checks no schema, and lets bad JSON through. */
#include "workspace.h"

#define JSMN_STATIC
#define JSMN_PARENT_LINKS
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
#include <jsmn.h>
#pragma GCC diagnostic pop

static jsmntok_t *tokens;
static unsigned capacity;

void contender_prepare(const document *documents, size_t count) {
    capacity = (unsigned)longest(documents, count) / 2 + 1;
    tokens = allocate(capacity * sizeof *tokens);
}

tally contender_pass(const document *documents, size_t count) {
    tally done = {0};
    for (size_t i = 0; i < count; i++) {
        jsmn_parser parser;
        jsmn_init(&parser);
        done.accepted += jsmn_parse(&parser, documents[i].json, documents[i].len, tokens, capacity) > 0;
    }
    return done;
}
