#include "frl_patcher.h"

#include "internal/frl_scratch.h"

static const char *name_of(const frl_patcher *p, frl_indexed_member member) {
    return p->indexed.text + member.name + 1;
}

static void sift_down(const frl_patcher *p, frl_indexed_member *heap, size_t at, size_t count) {
    const frl_indexed_member sinking = heap[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count &&
                 frl_compare_strings(name_of(p, heap[child]), name_of(p, heap[child + 1])) < 0;
        if (frl_compare_strings(name_of(p, sinking), name_of(p, heap[child])) >= 0) break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

static void sort_members(const frl_patcher *p, frl_indexed_member *members, size_t count) {
    for (size_t at = count / 2; at-- > 0;) sift_down(p, members, at, count);
    while (count-- > 1) {
        const frl_indexed_member last = members[count];
        members[count] = members[0];
        members[0] = last;
        sift_down(p, members, 0, count);
    }
}

static frl_indexed_member *look_up_member(const frl_patcher *p, const char *name) {
    for (size_t low = 0, high = p->pair->count; low < high;) {
        const size_t middle = (low + high) / 2;
        const int order = frl_compare_strings(name + 1, name_of(p, p->pair->members[middle]));
        if (order == 0) return &p->pair->members[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

static frl_json value_at(const char *value, frl_json whole) {
    return (frl_json){value, (size_t)(frl_pass_value(value, whole.text + whole.len) - value)};
}

/* Reads the member after `*cursor`, and moves past it. At the end of the object the cursor becomes NULL. */
static bool read_member(const char **cursor, frl_json whole, frl_str *name, frl_json *value) {
    frl_span_member member;
    if (!*cursor || !frl_next_member(&member, *cursor, whole.text + whole.len)) {
        *cursor = NULL;
        return false;
    }
    *name = (frl_str){member.name, (size_t)(member.name_end - member.name)};
    *value = value_at(member.value, whole);
    *cursor = value->text + value->len;
    return true;
}

void frl_open_pair(frl_patcher *p, frl_json read, frl_json indexed) {
    const char *start = frl_is_object(indexed) ? indexed.text : NULL;
    frl_str name;
    frl_json value;
    size_t count = 0;
    for (const char *cursor = start; read_member(&cursor, p->indexed, &name, &value);) count++;
    frl_object_pair *pair = frl_scratch_take(p->w.cx, 1, sizeof *pair + count * sizeof *pair->members);
    if (!pair) {
        frl_writer_fail(&p->w, FRL_NO_SPACE, FRL_CAUSE_MEMORY);
        return;
    }
    *pair =
        (frl_object_pair){p->pair, frl_is_object(read) ? read.text : NULL, start, start, 0, p->w.len + 1, 0};
    for (const char *cursor = start; read_member(&cursor, p->indexed, &name, &value);)
        pair->members[pair->count++] =
            (frl_indexed_member){(uint32_t)(name.text - p->indexed.text) & FRL_MAX_SIZE, 0};
    sort_members(p, pair->members, count);
    p->pair = pair;
    frl_put_char(&p->w, '{');
}

bool frl_next_of_pair(frl_patcher *p, frl_paired_member *member) {
    *member = (frl_paired_member){{NULL, 0}, {NULL, 0}, {NULL, 0}};
    if (read_member(&p->pair->read, p->read, &member->name, &member->read)) {
        frl_indexed_member *found = look_up_member(p, member->name.text);
        if (!found) return true;
        const char *end = p->indexed.text + p->indexed.len;
        const char *colon = frl_pass_space(frl_pass_string(p->indexed.text + found->name, end), end);
        member->indexed = value_at(frl_pass_space(colon + 1, end), p->indexed);
        found->is_taken = true;
        return true;
    }
    while (read_member(&p->pair->indexed, p->indexed, &member->name, &member->indexed))
        if (!look_up_member(p, member->name.text)->is_taken) return true;
    return false;
}

void frl_put_member_name(frl_patcher *p, frl_str name) {
    if (p->w.len > p->pair->contents) frl_put_char(&p->w, ',');
    frl_put(&p->w, name.text, name.len);
    frl_put_char(&p->w, ':');
}

void frl_close_pair(frl_patcher *p) {
    if (p->pair->undo > 0 && p->w.len == p->pair->contents)
        p->w.len = p->pair->undo;
    else
        frl_put_char(&p->w, '}');
    frl_scratch_release(p->w.cx, (frl_mark){(unsigned char *)p->pair, NULL});
    p->pair = p->pair->outer;
}
