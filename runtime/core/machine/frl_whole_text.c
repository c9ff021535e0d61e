/* Runs the machine on a text that is in memory as a whole. */
#include "frl_run.h"

#include "internal/frl_handlers.h"

FRL_TINY frl_status read_whole(frl_context *cx, void *out, const char *json, size_t len, const frl_root *root,
                               void *frames, size_t frames_size) {
    frl_machine m;
    m.p = frl_begin(&m.scan, cx, json, len);
    frl_machine_clear(&m);
    frl_machine_init(&m, root, out, frames, frames_size);
    const char *end = m.p && frl_machine_run(&m) == FRL_DO_FINISH ? m.p : NULL;
    return frl_finish_parse(&m.scan, end, out, root->size);
}

frl_status frl_parse_root(frl_context *cx, void *out, const char *json, size_t len) {
    const frl_root root = {cx->root.table, cx->root.size, cx->root.routines};
    return read_whole(cx, out, json, len, &root, cx->frames, sizeof cx->frames);
}

frl_status frl_parse_to_handlers(frl_context *cx, void *out, const char *json, size_t len,
                                 const frl_root *root) {
    frl_frame frames[FRL_CONTEXT_FRAMES];
    return read_whole(cx, out, json, len, root, frames, sizeof frames);
}

frl_status frl_machine_validate(frl_context *cx, const char *json, size_t len, const frl_table *table) {
    frl_choose_root(cx, table, 0);
    return frl_parse_root(cx, NULL, json, len);
}
