/* Feeds a document to a stream in the pieces that TCP over Ethernet delivers. */
#ifndef STREAM_H
#define STREAM_H

#include "subject.h"
#include "workspace.h"

/* `out` is NULL to validate. */
static inline bool accepts_stream(frl_context *cx, void *out, document input) {
    enum { PIECE = 1460 };
    frl_stream in;
    frl_status status = FRL_OK;
    subjects[0]->begin(cx, &in, out);
    for (size_t at = 0; at < input.len && status == FRL_OK; at += PIECE)
        status = frl_stream_feed(&in, input.json + at, FRL_LESSER(input.len - at, PIECE));
    return frl_stream_end(&in) == FRL_OK;
}

#endif
