/* A generated encoder, from structs to checked text. */
#include "parsed.h"

static frl_context cx;
static parsed all;
static char *output;

void contender_prepare(const document *documents, size_t count) {
    all = parse_all(documents, count);
    output = allocate(all.longest_text);
    open_context(&cx, subjects[0]->memory(all.longest_text).encode);
}

tally contender_pass(const document *documents, size_t count) {
    (void)documents, (void)count;
    tally done = {0};
    for (size_t i = 0, len; i < all.count; i++) {
        done.accepted +=
            subjects[0]->encode(&cx, value_at(&all, i), output, all.longest_text, &len) == FRL_OK;
        done.written += len;
    }
    return done;
}
