/* Runs dedicated code on a whole text, and the machine where that code stops. */
#include "frl_run.h"

#include "../scan/frl_begin.h"

/* Dedicated code keeps open containers on the C stack, so its callers may have given no memory for them. */
enum { ALL_FRAMES = FRL_DEFAULT_DEPTH + FRL_CONTEXT_FRAMES };

/* Dedicated code only tells that a text is refused. The machine reads it again to find out why. */
FRL_COLD static frl_status explain(frl_context *cx, void *out, const char *json, size_t len,
                                   const frl_dedicated *code) {
    const frl_status first = cx->error.status;
    const frl_root root = {code->root->table, out ? code->root->size : 0, code->root->decoders};
    frl_frame frames[ALL_FRAMES];
    if (frl_read_whole(cx, out, json, len, &root, frames, sizeof frames) == FRL_OK && first != FRL_NO_SPACE) {
        cx->error.status = FRL_INTERNAL_ERROR; /* The two tiers disagree, so fail closed. */
        if (out) memset(out, 0, root.size);
    }
    return cx->error.status;
}

frl_status frl_run_dedicated(frl_context *cx, void *out, const char *json, size_t len,
                             const frl_dedicated *code) {
    frl_scan s;
    char buffer[FRL_LONG_TEXT];
    const char *p = frl_begin_inline(&s, cx, json, len);
    frl_lend_buffer(&s, buffer, sizeof buffer);
    if (FRL_LIKELY(p)) p = code->read(&s, p, out);
    /* A text that ends with its value needs only this much of frl_finish_parse, and no call. */
    frl_track_peak(&s, 0);
    if (FRL_UNLIKELY(p != s.end || cx->error.status) && frl_finish(&s, p) != FRL_OK)
        return explain(cx, out, json, len, code);
    if (out) cx->arena = s.arena;
    return FRL_OK;
}

FRL_INLINE void move_scan(frl_scan *to, const frl_scan *from) {
    *to = *from;
#if FRL_VECTOR
    to->stops_base += (uintptr_t)to - (uintptr_t)from;
#endif
}

/* A table's answers go to the container around its value, from bit 1 up. This frame stands in for that. */
static bool await_answers(frl_machine *m, uint32_t count) {
    if (!(m->last = frl_push_frame(m, count / 32 + 2))) return false;
    m->last->table = FRL_TABLE(frl_anything);
    m->last->closer = ']';
    return true;
}

const char *frl_read_cold(frl_scan *s, const char *p, const frl_cold_part *part) {
    const frl_root root = {part->table, 0, part->decoders};
    frl_frame frames[ALL_FRAMES];
    frl_machine m;
    move_scan(&m.scan, s);
    frl_machine_clear(&m);
    frl_machine_init(&m, &root, part->out, frames, sizeof frames);
    m.p = p;
    m.at = frl_offset_of(s, p);
    if (part->is_probe) m.probed_arena = s->arena;
    if (part->failed && !await_answers(&m, part->answer_count)) return NULL;
    if (frl_machine_run(&m) != FRL_DO_FINISH) return NULL;
    if (part->failed) {
        const uint32_t *answers = frl_words_of(m.last);
        for (uint32_t i = 0; 32 * i < part->answer_count; i++)
            part->failed[i] = answers[i] >> 1 | answers[i + 1] << 31;
        frl_release(&m.scan, s->top);
    }
    move_scan(s, &m.scan);
    return m.p;
}
