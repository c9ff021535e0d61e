/* Lays JSON text out over lines as it passes, as JSON.stringify does. */
#include "frl_json.h"

#include "internal/frl_token.h"

static void pass_on(frl_indenter *indenter, const char *bytes, size_t len) {
    if (indenter->status == FRL_OK && len > 0) indenter->status = indenter->append(indenter->to, bytes, len);
}

static void start_line(frl_indenter *indenter) {
    static const char spaces[] = "                ";
    pass_on(indenter, "\n", 1);
    for (size_t left = 2 * indenter->depth, count; left > 0; left -= count)
        pass_on(indenter, spaces, count = FRL_LESSER(left, sizeof spaces - 1));
}

frl_status frl_indent(void *to, const void *bytes, size_t len) {
    frl_indenter *indenter = to;
    const char *text = bytes;
    size_t unsent = 0;
    for (size_t i = 0; i < len; i++) {
        const char c = text[i];
        if (indenter->in_string) {
            indenter->in_string = c != '"' || indenter->escaping;
            indenter->escaping = c == '\\' && !indenter->escaping;
            continue;
        }
        /* What the last mark wants after it waits for this byte, so that an empty container stays whole. */
        const char last = indenter->last;
        const bool closes = c == '}' || c == ']';
        const bool follows_opener = last == '{' || last == '[';
        if (!frl_is_space(c) && last != ':' && last != ',' && closes == follows_opener) {
            indenter->depth -= closes;
        } else {
            pass_on(indenter, text + unsent, i - unsent);
            unsent = i + frl_is_space(c);
            if (frl_is_space(c)) continue;
            indenter->depth -= closes && indenter->depth > 0;
            if (last == ':')
                pass_on(indenter, " ", 1);
            else
                start_line(indenter);
        }
        indenter->depth += c == '{' || c == '[';
        indenter->in_string = c == '"';
        indenter->last = c;
    }
    if (len > unsent) pass_on(indenter, text + unsent, len - unsent);
    return indenter->status;
}
