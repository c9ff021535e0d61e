/* Runs the machine on a text that is in memory as a whole. */
#include "frl_run.h"

#include "internal/frl_handlers.h"

frl_status frl_parse_root(frl_context *cx, void *out, const char *json, size_t len) {
    const frl_root root = {cx->root.table, cx->root.size, cx->root.routines};
    return frl_read_whole(cx, out, json, len, &root, cx->frames, sizeof cx->frames);
}

frl_status frl_parse_to_handlers(frl_context *cx, void *out, const char *json, size_t len,
                                 const frl_root *root) {
    frl_frame frames[FRL_CONTEXT_FRAMES];
    return frl_read_whole(cx, out, json, len, root, frames, sizeof frames);
}

frl_status frl_machine_validate(frl_context *cx, const char *json, size_t len, const frl_table *table) {
    frl_choose_root(cx, table, 0);
    return frl_parse_root(cx, NULL, json, len);
}
