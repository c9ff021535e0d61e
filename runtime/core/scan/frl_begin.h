/* The start of a scan, inline, since it is a good part of the time that a short text takes. */
#ifndef FRL_BEGIN_H
#define FRL_BEGIN_H

#include "frl_stops.h"

#include "internal/frl_token.h"

FRL_INLINE void frl_scan_init_inline(frl_scan *s, frl_context *cx) {
    s->top = cx->low;
    s->depth_left = cx->max_depth;
    s->rounded_at = 0;
    s->buffer_size = 0;
    s->buffer = NULL;
    s->check_number = NULL;
    s->wide = NULL;
    s->cx = cx;
#if FRL_VECTOR_TARGET
    s->marks_utf8 = false;
#endif
    s->arena = cx->arena;
    cx->error.status = FRL_OK;
    cx->error.keyword = FRL_KW_NONE;
    cx->error.cause = FRL_CAUSE_NONE;
    cx->error.has_pointer = false;
    cx->error.offset = 0;
}

FRL_INLINE void frl_aim_inline(frl_scan *s, const char *text, size_t len, uint32_t origin) {
    s->start = text;
    s->end = text + len;
    s->roomy = s->end - FRL_LESSER(len, 2);
    s->origin = origin;
#if FRL_VECTOR_TARGET
    s->window = text;
    s->window_len = 0;
#endif
}

FRL_INLINE const char *frl_begin_inline(frl_scan *s, frl_context *cx, const char *json, size_t len) {
    if (len == 0) json = ""; /* It may be NULL. */
    frl_scan_init_inline(s, cx);
    frl_aim_inline(s, json, len, 0);
    if (len > cx->max_size || len > FRL_MAX_SIZE) return frl_fail(s, json, FRL_LIMIT_EXCEEDED);
#if FRL_VECTOR
    if (FRL_LIKELY(len > 0)) frl_mark_stops(s, json);
#endif
    if (FRL_FOR_SPEED && FRL_LIKELY(len > 0 && *json == '{')) return json;
    if (len >= 3 && json[0] == '\xef' && json[1] == '\xbb' && json[2] == '\xbf') json += 3;
    return frl_seek_token(s, json);
}

#endif
