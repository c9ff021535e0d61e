/* The start and end of a document, and the recording of errors. */
#include "frl_stops.h"

#include "internal/frl_names.h"
#include "internal/frl_token.h"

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
    s->check_number = NULL;
    s->wide = NULL;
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

void frl_record(frl_scan *s, const char *at, frl_status status) {
    /* A repeat that a wide object has not yet noticed came first. See note [wide objects]. */
    for (; s->wide; s->wide = s->wide->outer) {
        const char *repeat = s->wide->find_repeat(s, s->wide);
        if (repeat) {
            at = repeat;
            status = FRL_DUPLICATE_KEY;
        }
    }
    s->cx->error = (frl_error){.status = status, .offset = (size_t)(at - s->start)};
}

/* What was read of a number such as 007 or 12px, or of one that was cut short, is not its value. */
static bool is_whole(frl_scan *s, const char *number) {
    const char *after = frl_skip_scalar(s, number);
    if (after == s->end ? s->depth_left == s->cx->max_depth
                        : *after == ',' || (*after | 0x20) == '}' || !frl_is_visible(*after))
        return true;
    return frl_fail(s, after, FRL_INVALID_JSON);
}

void frl_record_refusal(frl_scan *s, const char *at, frl_keyword keyword, uint32_t site) {
    if (frl_is_number(*at) && !is_whole(s, at)) return;
    frl_record(s, at, FRL_SCHEMA_VALIDATION);
    frl_error *error = &s->cx->error;
    if (error->status == FRL_SCHEMA_VALIDATION) {
        error->keyword = keyword;
        error->site = site;
    }
}

bool frl_starts_value(frl_scan *s, const char *p) {
    return *p == '{' || *p == '[' || frl_skip_scalar(s, p);
}

void frl_record_unread(frl_scan *s, const char *at, frl_keyword keyword, uint32_t site) {
    if (frl_starts_value(s, at)) frl_record_refusal(s, at, keyword, site);
}

void frl_record_missing(frl_scan *s, const char *at, uint32_t seen, uint32_t first_site) {
    for (; seen & 1; seen >>= 1) first_site++;
    frl_record_refusal(s, at, FRL_KW_REQUIRED, first_site);
}
