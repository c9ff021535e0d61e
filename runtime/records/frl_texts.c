#include "frl_texts.h"

#include "internal/layers/frl_result.h"

frl_status frli_canon_in_arena(frl_context *cx, frl_json *out, const frl_profile *profile, frl_json json) {
    /* Only a profile that respells numbers can lengthen the text, and then the first try gives the size. */
    for (size_t cap = json.len;; cap = out->len) {
        char *text = frl_allocate(cx, cap + 1);
        if (!text) return frl_set_status(cx, FRL_NO_SPACE);
        out->text = text;
        frl_status status = frl_canon(cx, profile, text, cap, &out->len, json.text, json.len);
        if (out->len <= cap) return status;
    }
}

frl_status frli_quote_in_arena(frl_context *cx, frl_json *out, frl_str text) {
    size_t len = frl_json_quote(NULL, 0, text);
    char *quoted = frl_allocate(cx, len);
    if (!quoted) return FRL_NO_SPACE;
    *out = (frl_json){quoted, frl_json_quote(quoted, len, text)};
    return FRL_OK;
}
