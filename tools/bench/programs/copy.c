/* N_copy, into a context that is reset each time. */
#include "parsed.h"

static frl_context cx;
static parsed all;
static void *copy;

void contender_prepare(const document *documents, size_t count) {
    all = parse_all(documents, count);
    copy = allocate(subjects[0]->size);
    open_context(&cx, subjects[0]->size + subjects[0]->memory(all.longest_text).parse);
}

tally contender_pass(const document *documents, size_t count) {
    (void)documents, (void)count;
    tally done = {0};
    for (size_t i = 0; i < all.count; i++) {
        frl_context_reset(&cx);
        done.accepted += subjects[0]->copy(&cx, copy, value_at(&all, i)) == FRL_OK;
    }
    return done;
}
