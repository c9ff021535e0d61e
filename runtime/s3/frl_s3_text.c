#include "frl_s3_text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool frli_s3_reserve(frli_s3_text *out, size_t len) {
    if (out->has_failed || len < out->cap - out->len) return !out->has_failed;
    size_t cap = out->len + (len > out->len ? len : out->len) + 1;
    char *text = cap > len ? realloc(out->text, cap) : NULL;
    out->has_failed = !text;
    if (text) *out = (frli_s3_text){text, out->len, cap, false};
    return !out->has_failed;
}

void frli_s3_add(frli_s3_text *out, const void *bytes, size_t len) {
    if (!frli_s3_reserve(out, len)) return;
    if (len > 0) memcpy(out->text + out->len, bytes, len);
    out->len += len;
    out->text[out->len] = '\0';
}

void frli_s3_print(frli_s3_text *out, const char *format, ...) {
    va_list values;
    va_start(values, format);
    size_t len = (size_t)vsnprintf(NULL, 0, format, values);
    va_end(values);
    if (!frli_s3_reserve(out, len)) return;
    va_start(values, format);
    out->len += (size_t)vsnprintf(out->text + out->len, len + 1, format, values);
    va_end(values);
}

void frli_s3_add_encoded(frli_s3_text *out, const char *text, bool keeps_slashes) {
    const char *plain = keeps_slashes ? FRLI_LETTERS_AND_DIGITS "-._~/" : FRLI_LETTERS_AND_DIGITS "-._~";
    for (;;) {
        size_t len = strspn(text, plain);
        frli_s3_add(out, text, len);
        if (!text[len]) return;
        frli_s3_print(out, "%%%02X", (unsigned char)text[len]);
        text += len + 1;
    }
}

/* Gives the place after the tag. */
static const char *find_tag(const char *xml, const char *opening, const char *name) {
    char tag[48];
    int len = snprintf(tag, sizeof tag, "%s%s>", opening, name);
    const char *found = xml ? strstr(xml, tag) : NULL;
    return found ? found + len : NULL;
}

bool frli_s3_next_element(frl_str *out, const char **rest, const char *name) {
    const char *start = find_tag(*rest, "<", name);
    const char *end = find_tag(start, "</", name);
    if (!end) return false;
    *out = (frl_str){start, (size_t)(end - start) - strlen(name) - strlen("</>")};
    *rest = end;
    return true;
}

bool frli_s3_element_is(const char *xml, const char *name, const char *value) {
    frl_str content;
    return frli_s3_next_element(&content, &xml, name) &&
           frl_same_text(content.text, content.len, value, strlen(value));
}

/* Gives the character that `*at` starts with, and moves past it. Servers write no reference beyond ASCII. */
static char next_of_xml(const char **at) {
    static const struct {
        const char *entity;
        char character;
    } entities[] = {{"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&apos;", '\''}};
    const char *text = (*at)++;
    if (*text != '&') return *text;
    for (size_t i = 0; i < sizeof entities / sizeof *entities; i++) {
        if (strncmp(text, entities[i].entity, strlen(entities[i].entity)) != 0) continue;
        *at = text + strlen(entities[i].entity);
        return entities[i].character;
    }
    if (text[1] != '#') return '&';
    char *end;
    unsigned long code = text[2] == 'x' ? strtoul(text + 3, &end, 16) : strtoul(text + 2, &end, 10);
    if (*end != ';' || code == 0 || code > 0x7f) return '&';
    *at = end + 1;
    return (char)code;
}

void frli_s3_decode(frli_s3_text *out, frl_str content, bool is_url_encoded) {
    out->len = 0;
    frli_s3_add(out, "", 0);
    for (const char *at = content.text; at < content.text + content.len;) {
        char c = next_of_xml(&at);
        if (is_url_encoded && c == '+') {
            c = ' ';
        } else if (is_url_encoded && c == '%' && isxdigit((uint8_t)at[0]) && isxdigit((uint8_t)at[1])) {
            c = (char)strtoul((char[]){at[0], at[1], '\0'}, NULL, 16);
            at += 2;
        }
        frli_s3_add(out, &c, 1);
    }
}
