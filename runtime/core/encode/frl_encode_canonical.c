#include "frl_writer.h"

frl_status frl_encode_canonical(frl_context *cx, const frl_profile *profile, const frl_type *type,
                                frl_validator *validate, const void *value, char *buf, size_t cap,
                                size_t *len) {
    /* The draft goes to scratch, since the canonical text may be shorter and the caller needs its exact size.
     */
    unsigned char *draft = cx->low;
    size_t room = (size_t)(cx->arena - draft) & ~(size_t)7;
    if (!frl_writer_run(cx, type, value, (char *)draft, room, len)) return cx->error.status;
    cx->low += FRL_ALIGNED(*len);
    frl_status status = frl_canon(cx, profile, buf, cap, len, (const char *)draft, *len);
    cx->low = draft;
    return status == FRL_OK ? validate(cx, buf, *len) : status;
}
