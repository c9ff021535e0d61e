/* N_encode by dedicated code. See note [dedicated encoders]. */
#include "internal/frl_output.h"

#include "../encode/frl_writer.h"
#include "internal/frl_machine.h"

typedef struct encoding_job {
    const void *in;
    frl_dedicated_encoder *encode;
    frl_validator *validate;
    const frl_encoding *encoding;
    char *buf;
    size_t cap, *len;
} encoding_job;

/* Turns a draft, which may lie in the caller's buffer, into the result. */
FRL_INLINE void deliver(const frl_output *o, const encoding_job *job, const char *draft, size_t len) {
    frl_context *cx = o->cx;
    const frl_encoding *encoding = job->encoding;
    cx->error = (frl_error){.status = FRL_OK};
    *job->len = len;
    if (FRL_UNLIKELY(encoding->canon)) {
        encoding->canon(cx, encoding->profile, job->buf, job->cap, job->len, draft, len);
    } else if (FRL_UNLIKELY(len > job->cap)) {
        cx->error = (frl_error){.status = FRL_NO_SPACE, .cause = FRL_CAUSE_OUTPUT};
    } else if (draft != job->buf) {
        memcpy(job->buf, draft, len);
    }
    if (FRL_UNLIKELY(o->doubts > 0 || len > cx->max_size) && cx->error.status == FRL_OK)
        job->validate(cx, job->buf, *job->len);
}

/* A buffer that is just large enough has no slack, and a caller who only measures gives none at all. */
FRL_NOINLINE static bool encode_aside(frl_context *cx, const encoding_job *job) {
    char draft[4096];
    frl_output o = {draft + sizeof draft - FRL_OUTPUT_SLACK, cx, job->encoding, 0, false};
    const char *end = job->cap < sizeof draft ? job->encode(&o, draft, job->in, cx->max_depth) : NULL;
    if (end) deliver(&o, job, draft, (size_t)(end - draft));
    return end != NULL;
}

bool frl_encode_dedicated(frl_context *cx, const void *in, char *buf, size_t cap, size_t *len,
                          frl_dedicated_encoder *encode, frl_validator *validate,
                          const frl_encoding *encoding) {
    const encoding_job job = {in, encode, validate, encoding, buf, cap, len};
    if (cap < 2 * FRL_OUTPUT_SLACK) return encode_aside(cx, &job);
    frl_output o = {buf + FRL_LESSER(cap, FRL_MAX_SIZE) - FRL_OUTPUT_SLACK, cx, encoding, 0, false};
    const char *end = encode(&o, buf, in, cx->max_depth);
    if (FRL_UNLIKELY(!end)) return o.is_full && encode_aside(cx, &job);
    deliver(&o, &job, buf, (size_t)(end - buf));
    return true;
}

char *frl_out_bytes(frl_output *o, char *p, const char *bytes, size_t len) {
    if (p > o->limit || len > (size_t)(o->limit - p)) return frl_out_full(o);
    return (char *)memcpy(p, bytes, len) + len;
}

char *frl_out_coded(frl_output *o, char *p, frl_encoder *encode, const void *value, const void *setting) {
    FRL_NEED_ROOM(o, p);
    frl_writer w = frl_writer_of(o->cx, NULL, p, (size_t)(o->limit - p));
    if (!encode(&w, value, setting) || w.status != FRL_OK) return NULL;
    return w.len <= w.cap ? p + w.len : frl_out_full(o);
}

char *frl_out_cold(frl_output *o, char *p, const frl_table *table, const void *value, uint32_t depth) {
    FRL_NEED_ROOM(o, p);
    frl_writer w = frl_writer_of(o->cx, o->encoding, p, (size_t)(o->limit - p));
    w.depth_left = depth;
    o->doubts++;
    if (!frl_put_value(&w, table, value)) return NULL;
    return w.len <= w.cap ? p + w.len : frl_out_full(o);
}

bool frl_out_check(frl_output *o, const char *start, const char *p, const frl_table *table) {
    return frl_machine_validate(o->cx, start, (size_t)(p - start), table) == FRL_OK;
}
