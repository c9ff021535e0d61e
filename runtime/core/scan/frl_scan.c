/* Starts a scan, on a whole document or on a piece of one. */
#include "frl_stops.h"

#include "internal/frl_names.h"
#include "internal/frl_token.h"

FRL_INLINE void init_scan(frl_scan *s, frl_context *cx) {
    s->top = cx->low;
    s->arena = cx->arena;
    s->depth_left = cx->max_depth;
    s->rounded_at = 0;
    s->buffer_size = 0;
    s->buffer = NULL;
    s->check_number = NULL;
    s->wide = NULL;
    s->cx = cx;
    cx->error.status = FRL_OK;
    cx->error.keyword = FRL_KW_NONE;
    cx->error.cause = FRL_CAUSE_NONE;
    cx->error.has_pointer = false;
    cx->error.offset = 0;
}

FRL_INLINE void aim_scan(frl_scan *s, const char *text, size_t len, uint32_t origin) {
    s->start = text;
    s->end = text + len;
    s->roomy = s->end - FRL_LESSER(len, 2);
    s->origin = origin;
#if FRL_VECTOR_TARGET
    s->window = text;
    s->window_len = 0;
#endif
}

void frl_scan_init(frl_scan *s, frl_context *cx) {
    init_scan(s, cx);
}

void frl_aim(frl_scan *s, const char *text, size_t len, uint32_t origin) {
    aim_scan(s, text, len, origin);
}

const char *frl_begin(frl_scan *s, frl_context *cx, const char *json, size_t len) {
    if (len == 0) json = ""; /* It may be NULL. */
    init_scan(s, cx);
    aim_scan(s, json, len, 0);
    if (len > cx->max_size || len > FRL_MAX_SIZE) return frl_fail(s, json, FRL_LIMIT_EXCEEDED);
#if FRL_VECTOR
    frl_mark_stops(s, json);
#endif
    if (FRL_FOR_SPEED && len > 0 && *json == '{') return json;
    if (len >= 3 && json[0] == '\xef' && json[1] == '\xbb' && json[2] == '\xbf') json += 3;
    return frl_seek_token(s, json);
}
