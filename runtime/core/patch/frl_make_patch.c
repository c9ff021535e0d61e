/* N_make_patch: writes both values, and then what differs between their texts. */
#include "frl_patcher.h"

#include "frl_json.h"
#include "internal/frl_machine.h"
#include "internal/frl_scratch.h"

/* The new text is the one that is read in order. */
static void write_difference(frl_patcher *p) {
    if (frl_is_object(p->read))
        frl_open_pair(p, p->read, p->indexed);
    else
        frl_put(&p->w, p->read.text, p->read.len);
    while (p->pair && p->w.status == FRL_OK) {
        frl_paired_member member;
        if (!frl_next_of_pair(p, &member)) {
            frl_close_pair(p);
        } else if (frl_is_object(member.read) && frl_is_object(member.indexed)) {
            const size_t before = p->w.len;
            frl_put_member_name(p, member.name);
            frl_open_pair(p, member.read, member.indexed);
            p->pair->undo = before;
        } else if (!frl_json_equal(member.read, member.indexed)) {
            frl_put_member_name(p, member.name);
            if (frl_is_object(member.read))
                frl_open_pair(p, member.read, member.indexed);
            else if (frl_is_null(member.read))
                frl_writer_fail(&p->w, FRL_SCHEMA_VALIDATION, FRL_CAUSE_NULL_IN_PATCH);
            else if (member.read.text)
                frl_put(&p->w, member.read.text, member.read.len);
            else
                frl_put_text(&p->w, "null");
        }
    }
}

frl_status frl_make_patch(frl_context *cx, const void *from, const void *to, char *buf, size_t cap,
                          size_t *len, const frl_table *table, const frl_encoding *encoding) {
    const frl_mark mark = frl_context_mark(cx);
    frl_patcher p = {.w = frl_writer_of(cx, NULL, buf, cap)};
    *len = 0;
    if (frl_draft_in_scratch(cx, &p.indexed, from, table, encoding) == FRL_OK &&
        frl_json_validate(cx, p.indexed.text, p.indexed.len) == FRL_OK &&
        frl_draft_in_scratch(cx, &p.read, to, table, encoding) == FRL_OK &&
        frl_machine_validate(cx, p.read.text, p.read.len, table) == FRL_OK) {
        write_difference(&p);
        frl_finish_draft(&p.w, len);
    } else {
        cx->error.offset = 0; /* It is one in a text that the caller never sees. */
    }
    frl_scratch_release(cx, mark);
    return cx->error.status;
}
