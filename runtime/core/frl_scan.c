/* The start and end of a document, and the recording of errors. */
#include "frl_stops.h"

#include "frl_names.h"
#include "frl_token.h"

const char *frl_begin(frl_scan *s, frl_context *cx, const char *json, size_t len) {
    if (len == 0) json = ""; /* It may be NULL. */
    s->start = json;
    s->end = json + len;
    s->roomy = len < 2 ? json : s->end - 2;
    s->top = cx->low;
    s->arena = cx->arena;
    s->depth_left = cx->max_depth;
    s->buffer_size = 0;
    s->buffer = NULL;
    s->admits = NULL;
    s->wide = NULL;
    s->note = NULL;
    s->cx = cx;
    cx->error = (frl_error){.status = FRL_OK};

    if (len > cx->max_size || len > FRL_MAX_SIZE) return frl_fail(s, json, FRL_LIMIT_EXCEEDED);
#if FRL_VECTOR
    frl_mark_stops(s, json);
#elif FRL_VECTOR_TARGET
    s->window = json;
    s->window_len = 0;
#endif
    if (FRL_FOR_SPEED && len > 0 && *json == '{') return json;
    if (len >= 3 && json[0] == '\xef' && json[1] == '\xbb' && json[2] == '\xbf') json += 3;
    return frl_seek_token(s, json);
}

frl_status frl_finish(frl_scan *s, const char *p) {
    if (p) {
        while (p < s->end && frl_is_space(*p)) p++;
        if (p < s->end) frl_fail(s, p, FRL_INVALID_JSON);
    }
    return s->cx->error.status;
}

const char *frl_fail(frl_scan *s, const char *at, frl_status status) {
    /* A repeat that a wide object has not yet noticed came first. See note [wide objects]. */
    for (; s->wide; s->wide = s->wide->outer) {
        const char *repeat = s->wide->find_repeat(s, s->wide);
        if (repeat) {
            at = repeat;
            status = FRL_DUPLICATE_KEY;
        }
    }
    s->cx->error = (frl_error){.status = status, .offset = (size_t)(at - s->start)};
    return NULL;
}

static bool ends_value(char c) {
    return c == ',' || c == '}' || c == ']' || frl_is_space(c);
}

const char *frl_refuse(frl_scan *s, const char *at, frl_keyword keyword, uint32_t site) {
    /* What was read of a number such as 007 or 12px, or of one that was cut short, is not its value. */
    if (frl_is_number(*at)) {
        const char *after = frl_skip_scalar(s, at);
        bool ended = after == s->end ? s->depth_left == s->cx->max_depth : ends_value(*after);
        if (!ended) return frl_fail(s, after, FRL_INVALID_JSON);
    }
    frl_fail(s, at, FRL_SCHEMA_VALIDATION);
    if (s->cx->error.status == FRL_SCHEMA_VALIDATION) {
        s->cx->error.keyword = keyword;
        s->cx->error.site = site;
    }
    return NULL;
}

const char *frl_refuse_excess(frl_scan *s, const char *start, const char *p, frl_keyword keyword,
                              uint32_t site) {
    if (*p != '{' && *p != '[') FRL_TRY(frl_skip_scalar(s, p));
    return frl_refuse(s, start, keyword, site);
}

const char *frl_refuse_unread(frl_scan *s, const char *p, frl_keyword keyword, uint32_t site) {
    return frl_refuse_excess(s, p, p, keyword, site);
}

const char *frl_refuse_missing(frl_scan *s, const char *at, uint32_t seen, uint32_t first_site) {
    for (; seen & 1; seen >>= 1) first_site++;
    return frl_refuse(s, at, FRL_KW_REQUIRED, first_site);
}
