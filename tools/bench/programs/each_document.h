/* The rest of a contender that needs no preparation, and only defines `accepts`. */
#ifndef EACH_DOCUMENT_H
#define EACH_DOCUMENT_H

#include "contender.h"

#include <stdbool.h>

static bool accepts(document input);

/* NOLINTBEGIN(misc-definitions-in-headers): each program includes this once. */
void contender_prepare(const document *documents, size_t count) {
    (void)documents;
    (void)count;
}

tally contender_pass(const document *documents, size_t count) {
    tally done = {0};
    for (size_t i = 0; i < count; i++) done.accepted += accepts(documents[i]);
    return done;
}
/* NOLINTEND(misc-definitions-in-headers) */

#endif
