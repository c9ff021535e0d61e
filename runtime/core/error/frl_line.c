#include "internal/frl_line.h"

#include "internal/frl_string.h"

void frl_line_bytes(frl_line *line, const char *bytes, size_t len) {
    for (size_t i = 0; i < len; i++, line->len++)
        if (line->len < line->cap) line->out[line->len] = bytes[i];
}

void frl_line_text(frl_line *line, const char *text) {
    for (; *text; text++) frl_line_bytes(line, text, 1);
}

void frl_line_number(frl_line *line, size_t number) {
    size_t unit = 1;
    while (number / unit >= 10) unit *= 10;
    for (; unit > 0; unit /= 10) frl_line_bytes(line, &(char){(char)('0' + number / unit % 10)}, 1);
}

static bool steers(uint32_t c) {
    bool is_control = c < 0x20 || (c >= 0x7f && c <= 0x9f);
    bool breaks_or_reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    return is_control || breaks_or_reorders;
}

void frl_line_character(frl_line *line, uint32_t code_point) {
    char bytes[4];
    if (steers(code_point)) {
        frl_line_text(line, "\\u");
        for (int shift = 12; shift >= 0; shift -= 4)
            frl_line_bytes(line, &"0123456789abcdef"[code_point >> shift & 15], 1);
    } else {
        frl_line_bytes(line, bytes, frl_put_utf8(bytes, code_point));
    }
}

size_t frl_line_end(frl_line *line) {
    if (line->cap == 0) return line->len;
    size_t end = line->len;
    if (end >= line->cap)
        for (end = line->cap - 1; end > 0 && (line->out[end] & 0xc0) == 0x80;) end--;
    line->out[end] = '\0';
    return line->len;
}
