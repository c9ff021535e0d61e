/* Raw text, for dedicated encoders. It is checked and minified in one pass. */
#include "internal/frl_output.h"

#include "../value/frl_plain_text.h"
#include "internal/frl_names.h"
#include "internal/frl_token.h"

/* The source's cursor and the output's. Either is NULL after a failure. */
typedef struct two_cursors {
    const char *p;
    char *out;
} two_cursors;

/* The output has room for all of the source, and its slack besides. */
FRL_TINY char *copy_token(const frl_scan *s, char *out, const char *start, const char *end) {
    enum { CHUNK = 32 };
    const size_t len = (size_t)(end - start);
    if (FRL_LIKELY(len <= CHUNK && s->end - start >= CHUNK))
        memcpy(out, start, CHUNK);
    else
        memcpy(out, start, len);
    return out + len;
}

static two_cursors copy_container(frl_scan *s, const char *p, char *out);

/* NOLINTBEGIN(misc-no-recursion): the depth limit bounds it, as it does dedicated code. */
FRL_TINY two_cursors copy_value(frl_scan *s, const char *p, char *out) {
    if ((*p | 0x20) == '{') return copy_container(s, p, out);
    const char *end = *p == '"'            ? frl_skip_string(s, p)
                      : frl_is_boolean(*p) ? frl_boolean(s, p)
                                           : frl_skip_number(s, p);
    return (two_cursors){end, end ? copy_token(s, out, p, end) : NULL};
}

static two_cursors copy_container(frl_scan *s, const char *p, char *out) {
    const two_cursors failed = {NULL, NULL};
    const bool is_object = *p == '{';
    char *start = out;
    frl_names names;
    bool more;
    if (is_object) frl_names_open(s, &names);
    for (p = frl_first(s, p, is_object ? '}' : ']', &more); more;
         p = frl_next(s, p, is_object ? '}' : ']', &more)) {
        *out++ = ',';
        if (is_object) {
            frl_text name;
            const char *end = frl_name(s, p, &name);
            if (!end || !frl_names_add(s, &names, name, FRL_STRIDE(0))) return failed;
            out = copy_token(s, out, p, end);
            *out++ = ':';
            if (!(p = frl_colon(s, end))) return failed;
        }
        const two_cursors after = copy_value(s, p, out);
        if (!after.p) return failed;
        p = after.p;
        out = after.out;
    }
    if (!p || (is_object && !frl_names_close(s, &names))) return failed;
    return (two_cursors){p, frl_out_close(start, out, is_object ? "{}" : "[]")};
}
/* NOLINTEND(misc-no-recursion) */

FRL_NOINLINE static char *write_any_json(frl_output *o, char *out, frl_json json, uint32_t depth) {
    frl_scan s;
    const char *p = *json.text == '\xef' ? NULL : frl_begin(&s, o->cx, json.text, json.len);
    FRL_TRY(p);
    s.depth_left = depth;
    const two_cursors after = copy_value(&s, p, out);
    return after.p && frl_finish(&s, after.p) == FRL_OK ? after.out : NULL;
}

char *frl_out_json(frl_output *o, char *p, frl_json json, uint32_t depth) {
    const char *text = json.text;
    const size_t len = json.len;
    if (FRL_UNLIKELY(!text || len == 0 || len > FRL_MAX_SIZE)) return NULL;
    if (FRL_UNLIKELY((ptrdiff_t)len > o->limit - p)) return frl_out_full(o);
    if (*text == '"' && len >= 2 && text[len - 1] == '"' && frl_copy_if_plain(p + 1, text + 1, len - 2)) {
        p[0] = p[len - 1] = '"';
        return p + len;
    }
    const bool is_literal = frl_is_text(text, len, "true", 4) || frl_is_text(text, len, "false", 5) ||
                            frl_is_text(text, len, "null", 4);
    if (is_literal || (frl_is_number(*text) && frl_number_skip(text, text + len) == text + len)) {
        frl_copy_if_plain(p, text, len);
        return p + len;
    }
    return write_any_json(o, p, json, depth);
}

char *frl_out_members(frl_output *o, char *p, const frl_members *members, frl_declared_names declared,
                      uint32_t depth) {
    FRL_TRY(FRL_IS_SOUND(*members));
    FRL_NEED_ROOM(o, p);
    for (size_t i = 0; i < members->count; i++) {
        const frl_member *member = &members->items[i];
        *p++ = ',';
        FRL_TRY(p = frl_out_string(o, p, member->name.text, member->name.len));
        *p++ = ':';
        FRL_TRY(p = frl_out_json(o, p, member->value, depth));
    }
    FRL_PROVE(o, frl_names_are_new(members->items, members->count, sizeof *members->items, declared));
    return p;
}
