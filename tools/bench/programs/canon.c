/* From bytes to their RFC 8785 form. */
#include "frl_canon.h"
#include "workspace.h"

static frl_context cx;
static char *output;
static size_t capacity;

void contender_prepare(const document *documents, size_t count) {
    size_t len = longest(documents, count);
    open_context(&cx, FRL_CANON_MEMORY(len));
    capacity = 6 * len; /* 1e20 grows to 21 digits. */
    output = allocate(capacity);
}

tally contender_pass(const document *documents, size_t count) {
    tally done = {0};
    for (size_t i = 0, len; i < count; i++)
        done.accepted += frl_canon(&cx, &frl_profile_rfc8785, output, capacity, &len, documents[i].json,
                                   documents[i].len) == FRL_OK;
    return done;
}
