/* Checks values that no schema looks into. */
#include "internal/frl_check.h"

/* One open object. The arrays between two objects need only a count. */
typedef struct level {
    frl_names names;
    struct level *outer;
    size_t outer_arrays;
} level;

_Static_assert(FRL_ALIGNED(sizeof(level)) <= FRL_LEVEL_MEMORY, "the memory macros are too small");

FRL_TINY const char *skip_container(frl_scan *s, const char *p) {
    level *object = NULL; /* The innermost open object. */
    size_t arrays = 0;    /* Open arrays inside it. */
    bool more;
    frl_text name;

value:
    if (*p == '"') {
        FRL_TRY(p = frl_skip_string(s, p));
    } else if (*p == '{') {
        p = frl_first(s, p, '}', &more);
        if (more) {
            level *opened = frl_push(s, p, sizeof *opened);
            FRL_TRY(opened);
            opened->outer = object;
            opened->outer_arrays = arrays;
            frl_names_open(s, &opened->names);
            object = opened;
            arrays = 0;
            goto member;
        }
        FRL_TRY(p);
    } else if (*p == '[') {
        p = frl_first(s, p, ']', &more);
        if (more) {
            arrays++;
            goto value;
        }
        FRL_TRY(p);
    } else {
        FRL_TRY(p = frl_is_boolean(*p) ? frl_boolean(s, p) : frl_skip_number(s, p));
    }

after_value:
    for (; arrays > 0; arrays--) {
        p = frl_next(s, p, ']', &more);
        if (more) goto value;
        FRL_TRY(p);
    }
    if (!object) return p;
    p = frl_next(s, p, '}', &more);
    if (!more) {
        FRL_TRY(p && frl_names_close(s, &object->names));
        s->top = (unsigned char *)object;
        arrays = object->outer_arrays;
        object = object->outer;
        goto after_value;
    }

member:
    FRL_TRY(p = frl_name(s, p, &name));
    FRL_TRY(frl_names_add(s, &object->names, name, FRL_STRIDE(0)));
    FRL_TRY(p = frl_colon(s, p));
    goto value;
}

const char *frl_skip_container(frl_scan *s, const char *p) {
    const frl_names *outer = s->wide;
    p = skip_container(s, p);
    /* A repeat that a wide object has not yet noticed came before the fault. See note [wide objects]. */
    while (FRL_UNLIKELY(!p) && s->wide != outer) frl_names_close_wide(s, s->wide);
    return p;
}

frl_status frl_json_validate(frl_context *cx, const char *json, size_t len) {
    frl_scan s;
    const char *p = frl_begin(&s, cx, json, len);
    return frl_finish(&s, p ? frl_skip(&s, p) : NULL);
}
