/* Compares two JSON texts as values, with no memory. One cursor goes straight through the first text. The
 * other follows it in the second, and jumps where an object has its members in another order. */
#include "frl_json.h"

#include "frl_span.h"
#include "internal/frl_string.h"
#include "internal/frl_token.h"

/* The next byte of a string without its escapes. `pending` holds the rest of an escaped character. */
typedef struct string_reader {
    const char *p, *end;
    char pending[4];
    size_t taken, count;
} string_reader;

static int next_byte(string_reader *r) {
    if (r->taken == r->count) {
        if (r->p >= r->end) return -1;
        if (*r->p != '\\') return (unsigned char)*r->p++;
        char escape[sizeof "\\ud83d\\ude00"] = ""; /* A copy, since a broken escape may be shorter. */
        const char *after = memcpy(escape, r->p, FRL_LESSER(sizeof escape, (size_t)(r->end - r->p)));
        r->count = frl_put_utf8(r->pending, frl_decode(&after));
        r->taken = 0;
        r->p += FRL_LESSER(after - escape, r->end - r->p);
    }
    return (unsigned char)r->pending[r->taken++];
}

/* Each is given with its quotes. */
static bool same_strings(const char *a, const char *a_end, const char *b, const char *b_end) {
    if (frl_same_text(a, (size_t)(a_end - a), b, (size_t)(b_end - b))) return true;
    string_reader first = {.p = a, .end = a_end};
    string_reader second = {.p = b, .end = b_end};
    for (int byte; (byte = next_byte(&first)) == next_byte(&second);)
        if (byte < 0) return true;
    return false;
}

static bool same_tokens(const char *a, const char *a_end, const char *b, const char *b_end) {
    frl_number number;
    if (!frl_is_number(*a) || !frl_is_number(*b)) return same_strings(a, a_end, b, b_end);
    return frl_number_read(&number, b, b_end) == b_end && number.len > 0 &&
           frl_number_read(&number, a, a_end) == a_end && number.len > 0 &&
           frl_number_compare_text(&number, b, (size_t)(b_end - b)) == 0;
}

static size_t count_members(const char *p, const char *end) {
    size_t count = 0;
    for (frl_span_member member; frl_next_member(&member, p, end); count++)
        p = frl_pass_value(member.value, end);
    return count;
}

/* The opening brace of the object in which `p` is, between two members. */
static const char *object_start(const char *start, const char *p) {
    for (size_t depth = 0; p > start;) {
        const char c = *--p;
        if (c == '"') /* No backslash can come before an opening quote. */
            while (p > start && (*--p != '"' || (p > start && p[-1] == '\\'))) continue;
        depth += c == '}' || c == ']';
        if ((c == '{' || c == '[') && depth-- == 0) break;
    }
    return p;
}

/* The value of the member named like `wanted`: the first after `p`, or else from the object's start. */
static const char *value_named_like(frl_json json, const char *p, const frl_span_member *wanted) {
    const char *end = json.text + json.len;
    for (int round = 0; round < 2; round++, p = object_start(json.text, p))
        for (frl_span_member member; frl_next_member(&member, p, end); p = frl_pass_value(member.value, end))
            if (same_strings(wanted->name, wanted->name_end, member.name, member.name_end))
                return member.value;
    return NULL;
}

typedef struct cursors {
    const char *a, *a_end, *b, *b_end;
} cursors;

/* Both are at a value. Passes two scalars or empty arrays, and enters other arrays. In objects both stay at
 * the opening brace. `*at_value` tells whether they are at a value again. */
static bool compare_value(cursors *c, bool *at_value) {
    const char *a = c->a;
    const char *b = c->b;
    *at_value = false;
    if (*a == '[' || *a == '{' ? *b != *a : *b == '[' || *b == '{') return false;
    if (*a == '{') return count_members(a, c->a_end) == count_members(b, c->b_end);
    if (*a == '[') {
        c->a = frl_pass_space(a + 1, c->a_end);
        c->b = frl_pass_space(b + 1, c->b_end);
        *at_value = c->a < c->a_end && *c->a != ']';
        return true;
    }
    c->a = frl_pass_value(a, c->a_end);
    c->b = frl_pass_value(b, c->b_end);
    return same_tokens(a, c->a, b, c->b);
}

bool frl_json_equal(frl_json a, frl_json b) {
    if ((!a.text && a.len > 0) || (!b.text && b.len > 0)) return false;
    if (frl_same_text(a.text, a.len, b.text, b.len)) return true;
    if (a.len == 0 || b.len == 0) return false;
    cursors c = {a.text, a.text + a.len, b.text, b.text + b.len};
    for (bool at_value = true;;) {
        c.a = frl_pass_space(c.a, c.a_end);
        c.b = frl_pass_space(c.b, c.b_end);
        if (c.a == c.a_end || c.b == c.b_end) return c.a == c.a_end && c.b == c.b_end;
        frl_span_member member;
        if (at_value) {
            if (!compare_value(&c, &at_value)) return false;
        } else if (frl_next_member(&member, c.a, c.a_end)) {
            if (!(c.b = value_named_like(b, c.b, &member))) return false;
            c.a = member.value;
            at_value = true;
        } else if (*c.a == '}') {
            while (frl_next_member(&member, c.b, c.b_end)) c.b = frl_pass_value(member.value, c.b_end);
            c.b = frl_pass_space(c.b, c.b_end);
            if (c.b == c.b_end || *c.a++ != *c.b++) return false;
        } else { /* A comma between items, a closing bracket, or the brace of an empty object. */
            at_value = *c.a == ',';
            if (*c.a++ != *c.b++) return false;
        }
    }
}
