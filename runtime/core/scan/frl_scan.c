/* Starts a scan, on a whole document or on a piece of one. */
#include "frl_begin.h"

void frl_scan_init(frl_scan *s, frl_context *cx) {
    frl_scan_init_inline(s, cx);
}

void frl_aim(frl_scan *s, const char *text, size_t len, uint32_t origin) {
    frl_aim_inline(s, text, len, origin);
}

const char *frl_begin(frl_scan *s, frl_context *cx, const char *json, size_t len) {
    return frl_begin_inline(s, cx, json, len);
}
