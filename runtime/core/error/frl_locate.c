#include "frl_locate.h"

#include "internal/frl_string.h"
#include "internal/frl_token.h"

frl_position frl_error_position(const frl_error *error, const char *json, size_t len) {
    frl_position position = {1, 1};
    size_t offset = error->offset < len ? error->offset : len;
    for (size_t i = offset >= 3 && memcmp(json, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; i < offset; i++) {
        if (json[i] == '\n' || (json[i] == '\r' && (i + 1 == len || json[i + 1] != '\n')))
            position = (frl_position){position.line + 1, 1};
        else if ((json[i] & 0xc0) != 0x80)
            position.column++;
    }
    return position;
}

const char *frl_enclosing_string(const char *json, const char *at) {
    const char *quote = NULL;
    bool escaping = false;
    for (const char *p = json; p < at; p++) {
        if (*p == '"' && !escaping) quote = quote ? NULL : p;
        escaping = !escaping && *p == '\\';
    }
    return quote;
}

char frl_mark_before(const char *json, const char *at) {
    if (at - json >= 3 && memcmp(json, "\xef\xbb\xbf", 3) == 0) json += 3;
    while (at > json && frl_is_space(at[-1])) at--;
    return at > json ? at[-1] : '\0';
}

/* The opening quote of the string that closes at `quote`. No backslash can come before it. */
static const char *string_start(const char *json, const char *quote) {
    const char *p = quote;
    while (p > json && (*--p != '"' || (p > json && p[-1] == '\\'))) continue;
    return p;
}

static void put_step(frl_line *line, const frl_pointer_step *step) {
    frl_line_text(line, "/");
    if (!step->name.at) frl_line_number(line, step->index);
    for (const char *p = step->name.at; p && p < step->name.at + step->name.len;) {
        uint32_t code_point = frl_next_character(&p, step->name.escaped);
        if (code_point == '~' || code_point == '/')
            frl_line_text(line, code_point == '~' ? "~0" : "~1");
        else
            frl_line_character(line, code_point);
    }
}

size_t frl_pointer_step_before(const frl_line *line, size_t written, const frl_pointer_step *step) {
    frl_line measure = {NULL, 0, 0};
    put_step(&measure, step);
    if (line) put_step(&(frl_line){line->out, line->cap, line->len - written - measure.len}, step);
    return measure.len;
}

/* A member's name, given by its opening quote, or else an index. */
typedef struct step {
    const char *name;
    size_t index;
} step;

/* Walks back from `*at` to the bracket that holds it. False if there is none. Going backwards needs no stack.
 */
static bool step_out(const char *json, const char **at, step *taken, bool *in_object) {
    size_t depth = 0;
    bool after_colon = false;
    *taken = (step){NULL, 0};
    for (const char *p = *at; p > json;) {
        char c = *--p;
        if (c == '"') {
            p = string_start(json, p);
            if (after_colon && !taken->name) taken->name = p;
        } else if (c == '}' || c == ']') {
            depth++;
        } else if ((c == '{' || c == '[') && depth-- == 0) {
            *at = p;
            *in_object = c == '{';
            return true;
        } else if (depth == 0) {
            after_colon |= c == ':' && taken->index == 0;
            taken->index += c == ',';
        }
    }
    return false;
}

char frl_enclosing_bracket(const char *json, const char *at) {
    step taken;
    bool in_object;
    return step_out(json, &at, &taken, &in_object) ? *at : '\0';
}

/* Returns the pointer's length. With a line, also writes it backwards, so that it ends at `line->len`. */
static size_t walk(const frl_line *line, const frl_error *error, const char *json, const char *at) {
    bool blames_name = error->status == FRL_DUPLICATE_KEY || error->status == FRL_SCHEMA_VALIDATION;
    size_t total = 0;
    step taken;
    bool in_object;
    for (const char *from = at; step_out(json, &at, &taken, &in_object); from = at) {
        if (in_object && !taken.name && blames_name && *from == '"') taken.name = from;
        if (in_object && !taken.name) continue;
        frl_pointer_step named = {.name.escaped = true, .index = taken.index};
        if (taken.name) {
            const char *end = named.name.at = taken.name + 1;
            while (*end != '"') end += *end == '\\' ? 2 : 1;
            named.name.len = (size_t)(end - named.name.at);
        }
        total += frl_pointer_step_before(line, total, &named);
    }
    return total;
}

void frl_line_pointer(frl_line *line, const frl_error *error, const char *json, size_t len) {
    if (error->has_pointer) frl_line_text(line, error->pointer);
    if (error->has_pointer || error->offset == 0 || error->offset > len) return;
    const char *at = json + error->offset;
    const char *quote = frl_enclosing_string(json, at);
    if (quote) at = quote;
    line->len += walk(NULL, error, json, at);
    walk(line, error, json, at);
}

size_t frl_error_pointer(char *out, size_t cap, const frl_error *error, const char *json, size_t len) {
    frl_line line = {out, cap, 0};
    frl_line_pointer(&line, error, json, len);
    return frl_line_end(&line);
}
