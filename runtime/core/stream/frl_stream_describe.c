/* A failed stream's message. In a file of its own, so that error texts link only on request. */
#include "frl_stream_state.h"

#include "../error/frl_describe.h"

/* The punctuation that would stand before the token that the machine expected. */
static const char *lead_of(const frl_fault *fault, unsigned action) {
    if (fault->excerpt_form == FRL_EXCERPT_STRING) return "\"";
    if (fault->excerpt_form == FRL_EXCERPT_TRAILER) return "[]";
    if (!fault->closer) return "";
    if (action == FRL_DO_COLON || action == FRL_DO_NEXT) return "[[]";
    if (fault->closer == ']') return action == FRL_DO_ITEM || fault->has_items ? "[," : "[";
    return action == FRL_DO_FIRST ? "{" : action == FRL_DO_NAME ? "{," : "{:";
}

/* Makes up a few bytes of JSON that go wrong in the same way, and returns the offset at which they do. */
static size_t restage(frl_line *text, const frl_stream_state *st, const frl_fault *fault) {
    if (fault->excerpt_form == FRL_EXCERPT_NAME) {
        frl_line_text(text, "\"");
        for (const char *p = fault->excerpt; p < fault->excerpt + fault->excerpt_len; p++)
            frl_line_bytes(text, *p == '"' || *p == '\\' ? "?" : p, 1);
        frl_line_text(text, "\"");
        return 0;
    }
    if (fault->excerpt_form == FRL_EXCERPT_NONE) {
        if (st->fed > 0) frl_line_text(text, "  ");
        return text->len;
    }
    /* UTF-16 is recognised only by a document's first two bytes. */
    if (st->error.offset >= 2) frl_line_text(text, "  ");
    frl_line_text(text, lead_of(fault, st->m.action));
    const size_t offset = text->len + fault->excerpt_offset;
    frl_line_bytes(text, fault->excerpt, fault->excerpt_len);
    return offset;
}

size_t frl_stream_describe(char *out, size_t cap, const frl_stream *in, const frl_schema *schema) {
    static const frl_fault none;
    const frl_stream_state *st = (const void *)in;
    const frl_fault *fault = st->error.status ? &st->text.fault : &none;
    char staged[FRL_EXCERPT_BYTES + sizeof "\"\""];
    frl_line text = {staged, sizeof staged, 0};
    const size_t offset = restage(&text, st, fault);
    frl_line line = {out, cap, 0};
    frl_line_text(&line, fault->pointer);
    if (line.len > 0) frl_line_text(&line, ": ");
    frl_line_failure(&line, &st->error, schema, (frl_str){staged, text.len}, offset);
    return frl_line_end(&line);
}
