/* Ends a scan, at the end of the document or with an error. */
#include "internal/frl_token.h"

frl_status frl_finish(frl_scan *s, const char *p) {
    frl_track_peak(s, 0);
    if (p) {
        while (p < s->end && frl_is_space(*p)) p++;
        if (p < s->end) frl_fail(s, p, FRL_INVALID_JSON);
    }
    return s->cx->error.status;
}

void frl_set_error(frl_scan *s, const char *at, frl_status status) {
    s->cx->error = (frl_error){.status = status,
                               .cause = status == FRL_NO_SPACE ? FRL_CAUSE_MEMORY : FRL_CAUSE_NONE,
                               .offset = s->origin + (size_t)(at - s->start)};
}
