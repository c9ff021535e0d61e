/* Follows typed.h. Makes each parse run twice, and demands the same outcome: once as a stream of single
 * bytes, which the machine reads, and once as a whole text, which dedicated code reads. */
#ifndef BOTH_TIERS_H
#define BOTH_TIERS_H

#include "typed.h"

#ifdef DOC_PARSE_MEMORY

static inline frl_status parse_in_both_tiers(doc *out, const char *json) {
    static char streamed[sizeof output];
    size_t streamed_len = 0;
    const size_t len = strlen(json);
    frl_stream in;
    doc_parse_begin(&cx, &in, out);
    for (size_t i = 0; i < len && frl_stream_feed(&in, json + i, 1) == FRL_OK; i++) continue;
    const frl_status status = frl_stream_end(&in);
    const frl_error error = cx.error;
    const frl_status written =
        status ? status : doc_encode(&cx, out, streamed, sizeof streamed, &streamed_len);

    CHECK(doc_parse(&cx, out, json, len) == status && cx.error.cause == error.cause &&
              (status == FRL_OK || cx.error.offset == error.offset),
          "%s: the tiers give %s at %zu and %s at %zu", json, frl_status_name(status), error.offset,
          frl_status_name(cx.error.status), cx.error.offset);
    if (status == FRL_OK)
        CHECK(ENCODED(*out) == written &&
                  (written || frl_same_text(output, output_len, streamed, streamed_len)),
              "%s: the machine stores %.*s", json, (int)streamed_len, streamed);
    return status;
}

#undef PARSED
#define PARSED(value, json) parse_in_both_tiers(&(value), json)

/* The text is valid, but its C type cannot hold it. */
#define EXPECT_NO_SPACE(why, ...)                                                                            \
    do {                                                                                                     \
        EXPECT(doc_validate(&cx, #__VA_ARGS__, strlen(#__VA_ARGS__)) == FRL_OK);                             \
        EXPECT(PARSED(v, #__VA_ARGS__) == FRL_NO_SPACE && cx.error.cause == FRL_CAUSE_##why);                \
    } while (0)

#endif
#endif
