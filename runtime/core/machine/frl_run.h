/* Starts and runs the machine, for whole texts and for streams. */
#ifndef FRL_RUN_H
#define FRL_RUN_H

#include "frl_frames.h"

/* Sets what must start as zero, for a machine that is not zeroed as a whole. */
FRL_TINY void frl_machine_clear(frl_machine *m) {
    m->frame = m->last = NULL;
    m->dropped = 0;
    m->probed_arena = NULL;
    m->is_partial = m->skips_hold = false;
#if FRL_VECTOR_TARGET
    m->shortcuts = NULL;
#endif
}

/* Readies a cleared machine to read one value, and zeroes `out`. Its scan must have begun. */
FRL_TINY void frl_machine_init(frl_machine *m, const frl_root *root, void *out, void *frames,
                               size_t frames_size) {
    const frl_table *table = m->table = root->table;
    if (out) memset(out, 0, root->size);
    m->out = out;
    m->spare = frames;
    m->spare_end = m->spare + frames_size;
    m->decoders = root->decoders;
    m->action = FRL_DO_VALUE;
    if (table->form == FRL_FORM_PROFILE) ((const frl_logic_table *)table)->logic->visit(m);
}

/* Goes on from `m->action` at `m->p`, until FRL_DO_FINISH, FRL_DO_HOLD or FRL_DO_FAIL. If it fails only
 * because the text ends, `m->action` and `m->p` are left so that it can resume when more arrives. */
frl_action frl_machine_run(frl_machine *m);

FRL_TINY frl_status frl_read_whole(frl_context *cx, void *out, const char *json, size_t len,
                                   const frl_root *root, void *frames, size_t frames_size) {
    frl_machine m;
    m.p = frl_begin(&m.scan, cx, json, len);
    frl_machine_clear(&m);
    frl_machine_init(&m, root, out, frames, frames_size);
    const char *end = m.p && frl_machine_run(&m) == FRL_DO_FINISH ? m.p : NULL;
    return frl_finish_parse(&m.scan, end, out, root->size);
}

#endif
