/* uniqueItems has a file of its own, since it links the canonicalizer. */
#include "frl_frames.h"

bool frl_test_unique(frl_machine *m, const frl_test *test) {
    frl_scan *s = &m->scan;
    bool unique = true;
    (void)test;
    if (m->frame->count < 2) return true;
    s->depth_left++; /* The array is opened once more. */
    const char *start = frl_byte_at(s, m->frame->start);
    if (!frl_unique(s, start, m->p, m->frame->count, &unique)) frl_no_space(s, start, FRL_CAUSE_MEMORY);
    s->depth_left--;
    return unique;
}
