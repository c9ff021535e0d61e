#include "frl_canon.h"

#include "frl_rope.h"
#include "internal/frl_token.h"

static bool build_rope(frl_context *cx, const frl_profile *profile, frl_rope *rope, const char *json,
                       size_t len) {
    frl_scan s;
    const char *p = frl_begin(&s, cx, json, len);
    if (!p) return false;
    frl_restrict(&s, profile->admits);
    p = frl_rope_build(&s, p, profile->write, rope);
    if (p) return frl_finish(&s, p) == FRL_OK;

    /* The scanner names the earliest fault. If it finds none, memory was short. */
    frl_error first = cx->error;
    p = frl_begin(&s, cx, json, len);
    frl_restrict(&s, profile->admits);
    if (frl_finish(&s, frl_skip(&s, p)) == FRL_OK) cx->error = first;
    return false;
}

frl_status frl_canon(frl_context *cx, const frl_profile *profile, char *out, size_t cap, size_t *len,
                     const char *json, size_t json_len) {
    frl_rope rope;
    *len = 0;
    if (!build_rope(cx, profile, &rope, json, json_len)) return cx->error.status;
    *len = rope.len;
    if (rope.len > cap) return cx->error.status = FRL_NO_SPACE;
    frl_rope_copy(&rope, out);
    return FRL_OK;
}

frl_status frl_canon_stream(frl_context *cx, const frl_profile *profile, frl_sink *sink, void *user,
                            const char *json, size_t json_len) {
    frl_rope rope;
    if (!build_rope(cx, profile, &rope, json, json_len)) return cx->error.status;
    frl_rope_stream(&rope, sink, user);
    return FRL_OK;
}
