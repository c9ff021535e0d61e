#include "internal/layers/frl_report.h"

#include "internal/frl_number.h"

void frl_report_string(FILE *out, const char *before, frl_str text) {
    fputs(before, out);
    fputc('"', out);
    /* In pieces, so that text of any length needs no heap. Bytes beyond ASCII are copied one by one. */
    enum { PIECE = 256, LONGEST_ESCAPE = 6 };
    for (size_t done = 0; done < text.len; done += PIECE) {
        char quoted[LONGEST_ESCAPE * PIECE + 2];
        size_t len = frl_json_quote(quoted, sizeof quoted,
                                    (frl_str){text.text + done, FRL_LESSER(text.len - done, PIECE)});
        fwrite(quoted + 1, 1, len - 2, out);
    }
    fputc('"', out);
}

void frl_report_digest(FILE *out, const char *before, const frl_digest *digest) {
    frl_digest_text spelt = frl_digest_format(digest);
    frl_report_string(out, before, (frl_str){spelt.text, spelt.len});
}

void frl_report_count(FILE *out, const char *before, size_t count) {
    char digits[FRL_NUMBER_TEXT_MAX];
    fputs(before, out);
    fwrite(digits, 1, frl_uint64_write(digits, count), out);
}

static void start_line(FILE *out, size_t depth) {
    fputc('\n', out);
    while (depth-- > 0) fputs("  ", out);
}

static bool is_opener(char c) {
    return c == '[' || c == '{';
}

static bool is_closer(char c) {
    return c == ']' || c == '}';
}

/* An empty container counts as one token, and each byte of a number or literal as one. */
static const char *token_end(const char *p) {
    if (*p != '"') return p + 1 + (is_opener(*p) && is_closer(p[1]));
    for (p++; *p != '"'; p++) p += *p == '\\';
    return p + 1;
}

void frl_report_pretty(FILE *out, frl_json compact) {
    size_t depth = 0;
    for (const char *p = compact.text, *end; p < compact.text + compact.len; p = end) {
        end = token_end(p);
        if (is_closer(*p)) start_line(out, --depth);
        fwrite(p, 1, (size_t)(end - p), out);
        if (is_opener(end[-1])) depth++;
        if (is_opener(end[-1]) || *p == ',') start_line(out, depth);
        if (*p == ':') fputc(' ', out);
    }
    fputc('\n', out);
}
