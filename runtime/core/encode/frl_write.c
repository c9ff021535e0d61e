/* N_write: each time the buffer is full, its text is fed to a validating stream and then sent. */
#include "frl_writer.h"

#include "../value/frl_list.h"
#include "frl_stream.h"
#include "internal/frl_machine.h"

typedef struct sender {
    frl_writer w;
    frl_appender *append;
    void *to;
    frl_stream check;
    char buffer[FRL_WRITE_BUFFER];
} sender;

/* This is called only when a further byte needs room, so the document's last byte waits for the verdict. */
static void send_buffer(frl_writer *w) {
    sender *s = (sender *)w;
    if (w->status != FRL_OK) return;
    w->status = frl_stream_feed(&s->check, s->buffer, w->len);
    if (w->status != FRL_OK) return;
    const frl_status sent = s->append(s->to, s->buffer, w->len);
    if (sent != FRL_OK) frl_writer_fail(w, sent, FRL_CAUSE_CALLBACK);
    w->len = 0;
}

/* The stream is gone when N_write returns, so the pointer of its error moves to the context. */
static frl_status keep_pointer(frl_context *cx, const frl_stream *check) {
    const char *pointer = frl_stream_pointer(check);
    char *kept = (char *)cx->frames;
    cx->error.has_pointer = true;
    cx->error.pointer = kept;
    while ((*kept++ = *pointer++)) continue;
    return cx->error.status;
}

frl_status frl_write(frl_context *cx, const void *in, frl_appender *append, void *to, const frl_table *table,
                     const frl_encoding *encoding) {
    sender s;
    s.w = frl_writer_of(cx, encoding, s.buffer, sizeof s.buffer);
    s.w.flush = send_buffer;
    s.append = append;
    s.to = to;
    cx->error = (frl_error){.status = FRL_OK};
    frl_begin_validating(cx, &s.check, table);
    const bool is_written = frl_put_value(&s.w, table, in);
    const frl_error of_variant = cx->error;

    /* After a refusal too, since the text so far leads the stream to the faulty value, or has an earlier one.
     */
    if (frl_stream_feed(&s.check, s.buffer, FRL_LESSER(s.w.len, s.w.cap)) == FRL_OK && !is_written) {
        frl_stream_abort(&s.check, s.w.status, s.w.cause);
        if (of_variant.status != FRL_OK) cx->error = of_variant;
        return keep_pointer(cx, &s.check);
    }
    if (frl_stream_end(&s.check) != FRL_OK) return keep_pointer(cx, &s.check);
    const frl_status sent = append(to, s.buffer, s.w.len);
    cx->error = (frl_error){.status = sent, .cause = sent == FRL_OK ? FRL_CAUSE_NONE : FRL_CAUSE_CALLBACK};
    return sent;
}
