#include "internal/frl_pick.h"

#include "internal/frl_string.h"
#include "internal/frl_token.h"

/* FRL_EQUALS would need strlen, which the core does without. */
FRL_INLINE bool is_wanted_name(frl_str name, const char *wanted) {
    size_t same = 0;
    while (same < name.len && wanted[same] && wanted[same] == name.text[same]) same++;
    return same == name.len && !wanted[same];
}

static frl_pick *pick_named(frl_pick *picks, size_t count, frl_str name) {
    for (frl_pick *pick = picks; pick < picks + count; pick++)
        if (!pick->at && is_wanted_name(name, pick->name)) return pick;
    return NULL;
}

static const char *pick_from(frl_scan *s, const char *p, frl_pick *picks, size_t count, size_t *others) {
    if (*p != '{') {
        FRL_TRY(*p == '[' || frl_skip_scalar(s, p)); /* Bad text is reported as such. */
        frl_fail(s, p, FRL_SCHEMA_VALIDATION);
        s->cx->error.keyword = FRL_KW_TYPE;
        return NULL;
    }
    size_t missing = count;
    bool more;
    for (p = frl_first(s, p, '}', &more); more && (missing > 0 || others); p = frl_next(s, p, '}', &more)) {
        const char *at = p;
        frl_text spelt;
        FRL_TRY(p = frl_name(s, p, &spelt));
        frl_str name = frl_plain(s, spelt);
        if (!name.text) return frl_fail(s, at, FRL_NO_SPACE);
        frl_pick *pick = pick_named(picks, count, name);

        const char *value = frl_colon(s, p);
        FRL_TRY(value);
        FRL_TRY(p = frl_skip(s, value));
        if (pick) {
            *pick = (frl_pick){pick->name, at, {value, (size_t)(p - value)}};
            missing--;
        } else if (others) {
            ++*others;
        }
    }
    return p;
}

frl_status frl_pick_members(frl_context *cx, frl_pick *picks, size_t count, size_t *others, frl_json object) {
    for (size_t i = 0; i < count; i++) picks[i] = (frl_pick){.name = picks[i].name};
    if (others) *others = 0;
    frl_scan s;
    const char *p = frl_begin(&s, cx, object.text, object.len);
    return p && pick_from(&s, p, picks, count, others) ? FRL_OK : cx->error.status;
}

frl_status frl_pick_string(frl_context *cx, frl_str *out, const frl_pick *pick) {
    *out = (frl_str){NULL, 0};
    if (!pick->at || *pick->value.text != '"') return FRL_OK;
    frl_str spelt = {pick->value.text + 1, pick->value.len - 2};
    bool is_escaped = false;
    for (size_t i = 0; i < spelt.len; i++) is_escaped |= spelt.text[i] == '\\';
    if (!is_escaped) {
        *out = spelt;
        return FRL_OK;
    }
    char *plain = frl_allocate(cx, spelt.len);
    if (!plain) {
        cx->error = (frl_error){.status = FRL_NO_SPACE};
        return FRL_NO_SPACE;
    }
    *out = (frl_str){plain, frl_unescape(plain, spelt.len, spelt.text, spelt.len)};
    return FRL_OK;
}

/* NULL if there is no such item. */
static const char *pick_item(frl_context *cx, frl_json array, size_t index) {
    frl_scan s;
    const char *p = frl_begin(&s, cx, array.text, array.len);
    if (!p || *p != '[') return NULL;
    bool more;
    for (p = frl_first(&s, p, ']', &more); more && index > 0; p = frl_next(&s, p, ']', &more), index--)
        FRL_TRY(p = frl_skip(&s, p));
    return more ? p : NULL;
}

frl_status frl_fail_at_member(frl_context *cx, frl_status status, frl_json object, const char *member,
                              size_t index) {
    frl_pick pick = {.name = member};
    const char *at =
        member && frl_pick_members(cx, &pick, 1, NULL, object) == FRL_OK ? pick.value.text : NULL;
    if (at && index != FRL_NO_INDEX) at = pick_item(cx, pick.value, index);
    cx->error = (frl_error){.status = status, .offset = at ? (size_t)(at - object.text) : 0};
    return status;
}
