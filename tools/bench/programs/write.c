/* N_write, from structs to checked pieces of text. */
#include "parsed.h"

static frl_context cx;
static parsed all;

void contender_prepare(const document *documents, size_t count) {
    all = parse_all(documents, count);
    open_context(&cx, subjects[0]->memory(all.longest_text).encode);
}

static frl_status count_bytes(void *to, const void *bytes, size_t len) {
    (void)bytes;
    *(size_t *)to += len;
    return FRL_OK;
}

tally contender_pass(const document *documents, size_t count) {
    (void)documents, (void)count;
    tally done = {0};
    for (size_t i = 0; i < all.count; i++)
        done.accepted += subjects[0]->write(&cx, value_at(&all, i), count_bytes, &done.written) == FRL_OK;
    return done;
}
