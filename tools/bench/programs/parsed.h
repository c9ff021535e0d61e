/* The documents as structs, for the contenders that start from one. */
#ifndef PARSED_H
#define PARSED_H

#include "subject.h"
#include "workspace.h"

typedef struct parsed {
    char *values;
    size_t count;
    size_t longest_text; /* That any of them encodes to. */
} parsed;

static inline parsed parse_all(const document *documents, size_t count) {
    const subject *timed = subjects[0];
    parsed all = {allocate(count * timed->size), 0, 6 * longest(documents, count)}; /* 1e20 has 21 digits. */
    frl_context cx;
    size_t memory = 0;
    for (size_t i = 0; i < count; i++) memory += timed->memory(documents[i].len).parse;
    open_context(&cx, memory);
    for (size_t i = 0; i < count; i++)
        all.count += timed->parse(&cx, all.values + all.count * timed->size, documents[i].json,
                                  documents[i].len) == FRL_OK;
    return all;
}

static inline const void *value_at(const parsed *all, size_t index) {
    return all->values + index * subjects[0]->size;
}

#endif
