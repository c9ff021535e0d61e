/* N_encode for a schema whose text is known only once all of it is in memory. */
#include "frl_writer.h"

#include "internal/frl_machine.h"
#include "internal/frl_scratch.h"

frl_status frl_encode_drafted(frl_context *cx, const void *in, char *buf, size_t cap, size_t *len,
                              const frl_table *table, const frl_encoding *encoding) {
    const frl_mark mark = frl_context_mark(cx);
    frl_status status = frl_draft(cx, in, buf, cap, len, table, encoding);
    frl_json draft = {buf, *len};
    if (cx->error.cause == FRL_CAUSE_OUTPUT) {
        /* The finished text may be shorter, and the caller needs its exact size. */
        status = frl_draft_in_scratch(cx, &draft, in, table, encoding);
        if (status != FRL_OK) cx->error.offset = 0;
        if (status == FRL_OK && !encoding->canon) {
            *len = draft.len;
            status = FRL_NO_SPACE;
            cx->error = (frl_error){.status = status, .cause = FRL_CAUSE_OUTPUT};
        } else if (status != FRL_NO_SPACE || encoding->canon) {
            *len = 0;
        }
    }
    if (status == FRL_OK && encoding->canon) {
        status = encoding->canon(cx, encoding->profile, buf, cap, len, draft.text, draft.len);
        if (status != FRL_OK && status != FRL_NO_SPACE && draft.text == buf) *len = draft.len;
    }
    frl_scratch_release(cx, mark);
    return status == FRL_OK ? frl_machine_validate(cx, buf, *len, table) : status;
}

frl_status frl_write_drafted(frl_context *cx, const void *in, frl_appender *append, void *to,
                             const frl_table *table, const frl_encoding *encoding) {
    const frl_mark mark = frl_context_mark(cx);
    frl_json draft;
    size_t len = 0;
    frl_status status = frl_draft_in_scratch(cx, &draft, in, table, encoding);
    char *text = (char *)draft.text;
    if (status == FRL_OK)
        status = encoding->canon(cx, encoding->profile, text, draft.len, &len, text, draft.len);
    /* The canonical text may be the longer one. */
    if (status == FRL_NO_SPACE && len > 0 && frl_scratch_take(cx, len - draft.len, 1))
        status = encoding->canon(cx, encoding->profile, text, len, &len, text, draft.len);
    if (status == FRL_OK) status = frl_machine_validate(cx, text, len, table);
    for (size_t sent = 0; status == FRL_OK && sent < len; sent += FRL_WRITE_BUFFER) {
        status = append(to, text + sent, FRL_LESSER(len - sent, FRL_WRITE_BUFFER));
        if (status != FRL_OK) cx->error = (frl_error){.status = status, .cause = FRL_CAUSE_CALLBACK};
    }
    frl_scratch_release(cx, mark);
    return status;
}
