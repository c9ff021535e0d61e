/* N_equal on values that are equal and share no memory, which is its longest case. */
#include "parsed.h"

static parsed first, second;

void contender_prepare(const document *documents, size_t count) {
    first = parse_all(documents, count);
    second = parse_all(documents, count);
}

tally contender_pass(const document *documents, size_t count) {
    (void)documents, (void)count;
    tally done = {0};
    for (size_t i = 0; i < first.count; i++)
        done.accepted += subjects[0]->equal(value_at(&first, i), value_at(&second, i));
    return done;
}
