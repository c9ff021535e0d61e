/* Reads a text that arrives in pieces, with the verdict and the struct that the whole text would get.
 *
 * N_validate_begin or N_parse_begin starts a stream, frl_stream_feed gives it each piece, and frl_stream_end
 * gives the verdict. Nothing is final before that: a struct that is being filled is zeroed again, and its
 * memory freed, if the text turns out to be bad. */
#ifndef FRL_STREAM_H
#define FRL_STREAM_H

#include "frl_core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Private. It must not be moved or copied while it is open. */
typedef struct frl_stream {
    union {
        void *pointer;
        uint64_t number;
        unsigned char bytes[FRL_CONTEXT_FRAMES * FRL_FRAME_MEMORY + 44 * sizeof(void *) +
                            (FRL_VECTOR_TARGET ? 704 : 368)];
    } state;
} frl_stream;

/* Private. How far into brackets and quotes a search for the end of a value has come. */
typedef struct frl_skimmer {
    uint32_t depth, quoting;
} frl_skimmer;

/* Reads the next piece, and keeps no pointer to it. A failure ends the stream and frees what it took; later
 * calls then give the same status.
 *
 * Between pieces the context may serve other calls, but not frl_context_reset or a second open stream. If
 * this stream fails, what those calls have put in the arena is freed too. */
FRL_NODISCARD frl_status frl_stream_feed(frl_stream *in, const char *bytes, size_t len);

/* Says that the text is complete, and gives the verdict. Call it for every stream, even an abandoned one. */
FRL_NODISCARD frl_status frl_stream_end(frl_stream *in);

/* Ends an open stream as if the text had failed here, and returns `status`, which must not be FRL_OK. */
frl_status frl_stream_abort(frl_stream *in, frl_status status, frl_cause cause);

/* After a failure: the JSON Pointer of the faulty value. Past 190 bytes it is cut, and ends in "...". */
const char *frl_stream_pointer(const frl_stream *in);

/* After a failure: writes what frl_error_describe would write for the whole text. */
size_t frl_stream_describe(char *out, size_t cap, const frl_stream *in, const frl_schema *schema);

#ifdef __cplusplus
}
#endif

#endif
