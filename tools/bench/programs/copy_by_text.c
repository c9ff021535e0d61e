/* A copy made by encoding and parsing again. */
#include "parsed.h"

static frl_context cx;
static parsed all;
static char *text;
static void *copy;

void contender_prepare(const document *documents, size_t count) {
    all = parse_all(documents, count);
    text = allocate(all.longest_text);
    copy = allocate(subjects[0]->size);
    const subject_memory memory = subjects[0]->memory(all.longest_text);
    open_context(&cx, memory.encode + memory.parse);
}

tally contender_pass(const document *documents, size_t count) {
    (void)documents, (void)count;
    tally done = {0};
    for (size_t i = 0, len; i < all.count; i++) {
        frl_context_reset(&cx);
        done.accepted +=
            subjects[0]->encode(&cx, value_at(&all, i), text, all.longest_text, &len) == FRL_OK &&
            subjects[0]->parse(&cx, copy, text, len) == FRL_OK;
    }
    return done;
}
