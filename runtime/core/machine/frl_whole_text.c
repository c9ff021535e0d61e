/* Runs the machine on a text that is in memory as a whole. */
#include "frl_run.h"

FRL_INLINE frl_status read_whole(frl_context *cx, void *out, const char *json, size_t len,
                                 const frl_table *table, size_t size, frl_decoder *const *decoders,
                                 void *frames, size_t frames_size) {
    frl_machine m;
    m.p = frl_begin(&m.scan, cx, json, len);
    frl_machine_init(&m, table, out, decoders, frames, frames_size);
    if (size) memset(out, 0, size);
    const char *end = m.p && frl_machine_run(&m) == FRL_DO_FINISH ? m.p : NULL;
    return frl_finish_parse(&m.scan, end, out, size);
}

frl_status frl_machine_parse(frl_context *cx, void *out, const char *json, size_t len, const frl_table *table,
                             size_t size, frl_decoder *const *decoders) {
    return read_whole(cx, out, json, len, table, size, decoders, cx->frames, sizeof cx->frames);
}

frl_status frl_machine_validate(frl_context *cx, const char *json, size_t len, const frl_table *table) {
    return frl_machine_parse(cx, NULL, json, len, table, 0, NULL);
}

frl_status frl_machine_explain(frl_context *cx, void *out, const char *json, size_t len,
                               const frl_table *table, size_t size, frl_decoder *const *decoders) {
    /* Dedicated code keeps open containers on the C stack, so its callers may have given no memory for them.
     */
    frl_frame frames[FRL_DEFAULT_DEPTH + FRL_CONTEXT_FRAMES];
    const frl_error first = cx->error;
    const frl_status status = read_whole(cx, out, json, len, table, size, decoders, frames, sizeof frames);
    if (first.status == FRL_NO_SPACE) return status;
    if (status == FRL_NO_SPACE) {
        cx->error = first; /* A verdict without its details is still more than none. */
    } else if (status == FRL_OK) {
        cx->error.status = FRL_INTERNAL_ERROR; /* The two tiers disagree, so fail closed. */
        if (size) memset(out, 0, size);
    }
    return cx->error.status;
}
