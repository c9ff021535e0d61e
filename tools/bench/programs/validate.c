/* A generated validator, from bytes to verdict. */
#include "check.h"
#include "contender.h"
#include "subject.h"

static frl_context cx;

void contender_prepare(const document *documents, size_t count) {
    size_t longest = 0;
    for (size_t i = 0; i < count; i++)
        if (documents[i].len > longest) longest = documents[i].len;
    size_t size = subjects[0]->memory(longest).validate;
    void *memory = malloc(size);
    CHECK(memory || !size, "%zu bytes", size);
    frl_context_init(&cx, memory, size);
}

size_t contender_pass(const document *documents, size_t count) {
    size_t accepted = 0;
    for (size_t i = 0; i < count; i++)
        accepted += subjects[0]->validate(&cx, documents[i].json, documents[i].len) == FRL_OK;
    return accepted;
}
