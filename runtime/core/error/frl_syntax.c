/* Tells what is wrong with text that is not JSON. */
#include "frl_describe.h"
#include "frl_locate.h"

#include "internal/frl_token.h"

static bool is_letter(char c) {
    return (unsigned char)((c | 0x20) - 'a') < 26;
}

static bool expects_token(char mark) {
    return mark == '\0' || mark == '{' || mark == '[' || mark == ',' || mark == ':';
}

/* For a fault between strings, with `left` bytes from `at` on. */
static const char *token_cause(const char *json, const char *at, size_t left) {
    if (*at == '/' || *at == '#') return "JSON has no comments";
    if (*at == '\'') return "strings take double quotes";
    if (left >= 3 && memcmp(at, "\xe2\x80\x9c", 3) == 0) return "strings take straight double quotes";
    if ((left >= 3 && memcmp(at, "NaN", 3) == 0) || (left >= 8 && memcmp(at, "Infinity", 8) == 0))
        return "JSON has no NaN or Infinity";
    if (at > json && at[-1] == '0' && *at >= '0' && *at <= '9') return "a number cannot have a leading zero";

    /* A bare token that starts like a literal is blamed only where the two part. */
    const char *token = at;
    while (is_letter(*at) && token > json && is_letter(token[-1])) token--;
    char before = frl_mark_before(json, token);
    char bracket = frl_enclosing_bracket(json, token);
    if (before == ',' && (*at == '}' || *at == ']')) return "JSON allows no trailing comma";
    if (expects_token(before)) {
        if (!is_letter(*at)) return "unexpected character";
        return bracket == '{' && before != ':' ? "a member name needs double quotes"
                                               : "a word other than true, false or null needs double quotes";
    }
    bool follows_value =
        before == '"' || before == '}' || before == ']' || frl_is_space(token[-1]) || *at == '"';
    if (!follows_value) return "unexpected character";
    return bracket ? "unexpected text; a comma, colon or bracket may be missing"
                   : "more text follows the document";
}

const char *frl_syntax_cause(const char *json, size_t len, size_t offset) {
    if (len >= 2 && offset < 2 && (!json[0] || !json[1] || (unsigned char)json[0] >= 0xfe))
        return "the text looks like UTF-16 or UTF-32; save it as UTF-8";
    if (len == 0) return "the input is empty";
    if (offset >= len) return "the text ends too early";

    const char *at = json + offset;
    unsigned char byte = (unsigned char)*at;
    if (frl_enclosing_string(json, at))
        return byte == '\\'  ? "bad escape"
               : byte < 0x20 ? "a control character in a string must be escaped"
                             : "ill-formed UTF-8";
    return token_cause(json, at, len - offset);
}
