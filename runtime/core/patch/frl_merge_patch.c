/* N_merge_patch: writes the value, merges the two texts, and parses the result. */
#include "frl_patcher.h"

#include "internal/frl_scratch.h"

/* An offset in the merged text, and the place in the patch that is to blame for it. */
typedef struct blame {
    size_t merged_offset;
    const char *in_patch;
} blame;

/* The next `len` bytes of output are those at `source` in the patch. */
static void remember_source(const frl_patcher *p, blame *b, const char *source, size_t len) {
    if (b->merged_offset - p->w.len < len) b->in_patch = source + (b->merged_offset - p->w.len);
}

static void merge_value(frl_patcher *p, blame *b, frl_json old, frl_json patch) {
    if (frl_is_object(patch)) {
        remember_source(p, b, patch.text, 1);
        frl_open_pair(p, old, patch);
    } else {
        remember_source(p, b, patch.text, patch.len);
        frl_put(&p->w, patch.text, patch.len);
    }
}

/* RFC 7396, section 2. */
static void merge_texts(frl_patcher *p, blame *b) {
    merge_value(p, b, p->read, p->indexed);
    while (p->pair && p->w.status == FRL_OK) {
        frl_paired_member member;
        if (!frl_next_of_pair(p, &member)) {
            frl_close_pair(p);
        } else if (!frl_is_null(member.indexed)) {
            /* A fault in what the patch left alone is blamed on the object that it changed. */
            if (b->merged_offset >= p->w.len) b->in_patch = p->pair->indexed_start;
            if (!member.read.text && b->merged_offset == p->w.len + (p->w.len > p->pair->contents))
                b->in_patch = member.name.text;
            frl_put_member_name(p, member.name);
            if (member.indexed.text)
                merge_value(p, b, member.read, member.indexed);
            else
                frl_put(&p->w, member.read.text, member.read.len);
        }
    }
}

static frl_status patch_in_scratch(frl_context *cx, void *value, frl_json old, frl_json patch,
                                   frl_parser *parse, size_t size) {
    /* The result is no longer than the two texts together. */
    char *merged = frl_scratch_take(cx, 1, old.len + patch.len);
    const char *end = patch.text + patch.len;
    const char *start = patch.text + (*patch.text == '\xef' ? 3 : 0); /* A byte-order mark. */
    start = frl_pass_space(start, end);
    const frl_patcher fresh = {frl_writer_of(cx, NULL, merged, old.len + patch.len),
                               old,
                               {start, (size_t)(frl_pass_value(start, end) - start)},
                               NULL};
    frl_patcher p = fresh;
    blame b = {SIZE_MAX, start};
    if (merged) merge_texts(&p, &b);
    const frl_mark before_result = frl_context_mark(cx);
    void *result = merged && p.w.status == FRL_OK ? frl_scratch_take(cx, 1, size) : NULL;
    if (!result) {
        cx->error = (frl_error){.status = FRL_NO_SPACE, .cause = FRL_CAUSE_MEMORY};
    } else if (parse(cx, result, merged, p.w.len) == FRL_OK) {
        memcpy(value, result, size);
    } else {
        /* The caller has only the patch, so the error must point into that. */
        frl_scratch_release(cx, before_result);
        p = fresh;
        b = (blame){cx->error.offset, start};
        merge_texts(&p, &b);
        cx->error.offset = (size_t)(b.in_patch - patch.text);
    }
    return cx->error.status;
}

frl_status frl_merge_patch(frl_context *cx, void *value, const char *patch, size_t len,
                           const frl_table *table, const frl_encoding *encoding, frl_parser *parse,
                           size_t size) {
    const frl_mark mark = frl_context_mark(cx);
    frl_json old;
    frl_status status = frl_json_validate(cx, patch, len);
    if (status != FRL_OK) return status;
    status = frl_draft_in_scratch(cx, &old, value, table, encoding);
    if (status == FRL_OK)
        status = patch_in_scratch(cx, value, old, (frl_json){patch, len}, parse, size);
    else
        cx->error.offset = 0;
    frl_scratch_release(cx, mark);
    return status;
}
