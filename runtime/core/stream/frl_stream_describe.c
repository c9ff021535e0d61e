/* A file of its own, so that a program with streams links the words of errors only if it asks for them. */
#include "frl_stream_state.h"

#include "../error/frl_describe.h"

size_t frl_stream_describe(char *out, size_t cap, const frl_stream *in, const frl_schema *schema) {
    static const frl_fault none;
    const frl_stream_state *st = (const void *)in;
    const frl_fault *fault = st->error.status ? &st->text.fault : &none;
    frl_line line = {out, cap, 0};
    frl_line_text(&line, fault->pointer);
    if (line.len > 0) frl_line_text(&line, ": ");
    frl_line_failure(&line, &st->error, schema, (frl_str){fault->excerpt, fault->excerpt_len},
                     fault->excerpt_offset);
    return frl_line_end(&line);
}
