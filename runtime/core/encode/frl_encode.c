/* N_encode by the tables. */
#include "frl_writer.h"

#include "internal/frl_machine.h"

frl_status frl_finish_draft(frl_writer *w, size_t *len) {
    const bool fits = w->len <= w->cap;
    if (!fits) frl_writer_fail(w, FRL_NO_SPACE, FRL_CAUSE_OUTPUT);
    /* The text so far leads frl_error_format to the member. If it was cut short, it would mislead. */
    *len = fits || w->cause == FRL_CAUSE_OUTPUT ? w->len : 0;
    if (w->status != FRL_OK && w->cx->error.status == FRL_OK)
        w->cx->error = (frl_error){.status = w->status, .cause = w->cause, .offset = fits ? w->len : 0};
    return w->status;
}

/* Not inlined, so that its frame is gone when the machine runs. */
FRL_NOINLINE frl_status frl_draft(frl_context *cx, const void *in, char *buf, size_t cap, size_t *len,
                                  const frl_table *table, const frl_encoding *encoding) {
    frl_writer w = frl_writer_of(cx, encoding, buf, cap);
    cx->error = (frl_error){.status = FRL_OK};
    frl_put_value(&w, table, in);
    return frl_finish_draft(&w, len);
}

frl_status frl_encode(frl_context *cx, const void *in, char *buf, size_t cap, size_t *len) {
    const frl_table *table = cx->root.table;
    const frl_status status = frl_draft(cx, in, buf, cap, len, table, cx->root.routines);
    return status == FRL_OK ? frl_machine_validate(cx, buf, *len, table) : status;
}
