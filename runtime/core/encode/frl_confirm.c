/* The logic at the root of a schema whose constraints rounding may break. See note [rounding]. */
#include "internal/frl_real.h"

#include "../machine/frl_frames.h"

static frl_action begin_confirmed(frl_machine *m) {
    const frl_confirm_table *table = (const frl_confirm_table *)m->table;
    if (m->out && !frl_push_frame(m, 1)) return FRL_DO_FAIL;
    m->scan.rounded_at = FRL_NOTHING_ROUNDED;
    m->table = table->around.inner;
    return FRL_DO_VISIT;
}

static frl_status send_nowhere(void *to, const void *bytes, size_t len) {
    (void)to, (void)bytes, (void)len;
    return FRL_OK;
}

static frl_action confirm_rounding(frl_machine *m) {
    const frl_confirm_table *table = (const frl_confirm_table *)m->frame->table;
    frl_scan *s = &m->scan;
    frl_pop_frame(m);
    if (s->rounded_at == FRL_NOTHING_ROUNDED) return FRL_DO_LEAVE;

    /* No frame is open any more, so the context can serve another call in the memory that is left. */
    frl_context *cx = s->cx;
    const frl_mark mark = frl_context_mark(cx);
    const uint32_t max_size = cx->max_size;
    cx->low = s->top;
    cx->arena = s->arena;
    cx->max_size = FRL_MAX_SIZE;
    const frl_status status = frl_write(cx, m->out, send_nowhere, NULL, table->around.inner, table->encoding);
    cx->low = mark.low;
    cx->arena = mark.arena;
    cx->max_size = max_size;
    /* A value whose streamed parts have been handed over is not there to be encoded any more. */
    if (status == FRL_OK || cx->error.cause == FRL_CAUSE_NO_GETTER) {
        cx->error = (frl_error){.status = FRL_OK};
        return FRL_DO_LEAVE;
    }
    const frl_cause cause = status == FRL_NO_SPACE ? FRL_CAUSE_MEMORY : FRL_CAUSE_ROUNDING;
    cx->error = (frl_error){.status = FRL_NO_SPACE, .cause = cause, .offset = s->rounded_at - 1};
    return FRL_DO_FAIL;
}

const frl_logic frl_confirm = {.visit = begin_confirmed, .resume = confirm_rounding};
