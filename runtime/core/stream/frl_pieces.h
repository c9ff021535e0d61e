/* Shows the machine a stream's text. See note [split tokens]. */
#ifndef FRL_PIECES_H
#define FRL_PIECES_H

#include "frl_stream_state.h"

/* Reads the next `len` bytes of the document. False after a failure. */
bool frl_read_piece(frl_stream_state *st, const char *bytes, size_t len);

/* Reads what is left over at the document's end. False unless that completes its value. */
bool frl_read_leftover(frl_stream_state *st);

void frl_set_stream_error(frl_stream_state *st, uint32_t offset, frl_status status);

#endif
