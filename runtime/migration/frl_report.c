#include "internal/layers/frl_report.h"

#include "internal/frl_string.h"

void frl_report_string(FILE *out, const char *before, frl_str text) {
    fputs(before, out);
    fputc('"', out);
    size_t start = 0;
    for (size_t i = 0; i < text.len; i++) {
        unsigned char byte = (unsigned char)text.text[i];
        if (byte >= ' ' && byte != '"' && byte != '\\') continue;
        char escape[6];
        fwrite(text.text + start, 1, i - start, out);
        fwrite(escape, 1, frl_put_escaped(escape, byte), out);
        start = i + 1;
    }
    fwrite(text.text + start, 1, text.len - start, out);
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
