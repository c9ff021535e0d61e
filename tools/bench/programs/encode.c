/* A generated encoder, from structs to checked text. */
#include "subject.h"
#include "workspace.h"

static frl_context cx;
static char *values, *output;
static size_t parsed, capacity;

void contender_prepare(const document *documents, size_t count) {
    const subject *timed = subjects[0];
    capacity = 6 * longest(documents, count); /* 1e20 grows to 21 digits. */
    output = allocate(capacity);
    values = allocate(count * timed->size);

    size_t memory = timed->memory(capacity).encode;
    for (size_t i = 0; i < count; i++) memory += timed->memory(documents[i].len).parse;
    open_context(&cx, memory);
    for (size_t i = 0; i < count; i++)
        parsed +=
            timed->parse(&cx, values + parsed * timed->size, documents[i].json, documents[i].len) == FRL_OK;
}

tally contender_pass(const document *documents, size_t count) {
    (void)documents, (void)count;
    tally done = {0};
    for (size_t i = 0, len; i < parsed; i++) {
        done.accepted +=
            subjects[0]->encode(&cx, values + i * subjects[0]->size, output, capacity, &len) == FRL_OK;
        done.written += len;
    }
    return done;
}
