#include "frl_value.h"

#include "frl_list.h"
#include "internal/frl_string.h"

size_t frl_json_quote(char *out, size_t cap, frl_str text) {
    char escape[16];
    size_t size = 2;
    for (size_t i = 0; i < text.len; i++) {
        unsigned char byte = (unsigned char)text.text[i];
        size += frl_needs_escape(byte) ? frl_put_escaped(escape, byte) : 1;
    }
    if (size > cap) return size;

    *out++ = '"';
    for (size_t i = 0; i < text.len; i++) {
        unsigned char byte = (unsigned char)text.text[i];
        if (frl_needs_escape(byte))
            out += frl_put_escaped(out, byte);
        else
            *out++ = (char)byte;
    }
    *out = '"';
    return size;
}
