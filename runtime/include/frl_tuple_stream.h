/* Reads a frame such as [2,"id","Action",{...}] that arrives in pieces. Each item is a stream of its own, so
 * the earlier items can pick the type of a later one, and are still there if that one is refused. */
#ifndef FRL_TUPLE_STREAM_H
#define FRL_TUPLE_STREAM_H

#include "frl_stream.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Starts `in` for the item at `index`, with an N_parse_begin or an N_validate_begin. The items before it have
 * been read whole. Any status but FRL_OK refuses the tuple, and `in` must then not have been started. */
typedef frl_status frl_item_opener(void *user, size_t index, frl_stream *in);

typedef struct frl_tuple_stream {
    /* After a failure, frl_stream_describe on this tells the cause, with a pointer into the item. */
    frl_stream item;
    size_t count; /* The items that have been read and accepted. */
    /* Private. */
    frl_context *cx;
    frl_item_opener *open;
    void *user;
    frl_skimmer skimmer;
    uint8_t place;
} frl_tuple_stream;

void frl_tuple_begin(frl_context *cx, frl_tuple_stream *in, frl_item_opener *open, void *user);

/* These work as frl_stream_feed and frl_stream_end do, but a failure frees only the item that failed. The
 * caller checks that `count` is as many items as it needs. */
FRL_NODISCARD frl_status frl_tuple_feed(frl_tuple_stream *in, const char *bytes, size_t len);
FRL_NODISCARD frl_status frl_tuple_end(frl_tuple_stream *in);

#ifdef __cplusplus
}
#endif

#endif
