#include "frl_span.h"

#include "internal/frl_skim.h"
#include "internal/frl_token.h"

const char *frl_pass_space(const char *p, const char *end) {
    while (p < end && frl_is_space(*p)) p++;
    return p;
}

const char *frl_pass_string(const char *p, const char *end) {
    for (p++; p < end; p += *p == '\\' && end - p > 1 ? 2 : 1)
        if (*p == '"') return p + 1;
    return NULL;
}

static bool ends_bare_token(char c) {
    return c == ',' || c == ']' || c == '}' || frl_is_space(c);
}

const char *frl_pass_value(const char *p, const char *end) {
    frl_skimmer k = {0};
    do {
        if (!(p = frl_skim(&k, p, end))) return end;
    } while (p < end && !ends_bare_token(*p));
    return p;
}

bool frl_next_member(frl_span_member *member, const char *p, const char *end) {
    p = frl_pass_space(p, end);
    if (p == end || (*p != '{' && *p != ',')) return false;
    member->name = p = frl_pass_space(p + 1, end);
    if (p == end || *p != '"' || !(member->name_end = p = frl_pass_string(p, end))) return false;
    p = frl_pass_space(p, end);
    if (p == end || *p != ':') return false;
    member->value = frl_pass_space(p + 1, end);
    return member->value < end;
}
