/* Follows both_tiers.h. Makes each encoding run twice, and demands the same outcome: once through N_write,
 * which follows the tables, and once through N_encode, which has dedicated code. */
#ifndef WRITING_H
#define WRITING_H

#include "both_tiers.h"

#ifdef DOC_PARSE_MEMORY

typedef struct received {
    size_t len, pieces;
    char text[1 << 20];
} received;

static received sent;

static inline frl_status receive(void *to, const void *bytes, size_t len) {
    received *r = to;
    CHECK(len > 0 && len <= FRL_WRITE_BUFFER, "a piece of %zu bytes", len);
    memcpy(r->text + r->len, bytes, len);
    r->len += len;
    r->pieces++;
    return FRL_OK;
}

/* For the errors of the last N_encode and N_write. */
static char words[512], written_words[512];

static inline frl_status encode_in_both_tiers(const doc *value) {
    sent.len = sent.pieces = 0;
    const frl_status written = doc_write(&cx, value, receive, &sent);
    frl_error_describe(written_words, sizeof written_words, &cx.error, &doc_schema, NULL, 0);
    CHECK(written == FRL_OK || frl_json_validate(&cx, sent.text, sent.len) != FRL_OK, "%s", written_words);

    const frl_status status = doc_encode(&cx, value, output, sizeof output, &output_len);
    frl_error_describe(words, sizeof words, &cx.error, &doc_schema, output, output_len);
    CHECK(status == written, "%s, but writing gave %s", words, written_words);
    CHECK(status != FRL_OK || frl_same_text(output, output_len, sent.text, sent.len), "%.*s", (int)sent.len,
          sent.text);
    return status;
}

#undef ENCODED
#define ENCODED(value) encode_in_both_tiers(&(value))

/* Both calls refuse the value, in words that start with these. */
#define EXPECT_REFUSAL(value, start)                                                                         \
    CHECK(ENCODED(value) != FRL_OK && !strncmp(words, start, strlen(start)) &&                               \
              !strncmp(written_words, start, strlen(start)),                                                 \
          "%s, and from writing: %s", words, written_words)

#endif
#endif
