/* Writes containers by following their tables. */
#include "frl_writer.h"

#include "../value/frl_list.h"

bool frl_writer_fail(frl_writer *w, frl_status status, frl_keyword keyword) {
    w->cx->error = (frl_error){.status = status, .keyword = keyword};
    return false;
}

/* Flags are read as bytes, since a stray value in a bool would be undefined. */
FRL_INLINE bool is_present(const frl_field *field, const char *holder) {
    return field->has == FRL_ABSENT || holder[field->has];
}

FRL_INLINE bool write_field(frl_writer *w, const frl_field *field, const char *holder) {
    if (field->is_null != FRL_ABSENT && holder[field->is_null]) {
        frl_put(w, "null", 4);
        return true;
    }
    const char *value = holder + field->offset;
    if (field->boxed) {
        memcpy(&value, holder + field->offset, sizeof(void *));
        if (!value) return frl_writer_fail(w, FRL_SCHEMA_VALIDATION, FRL_KW_REQUIRED);
    }
    return field->type->write(w, field->type, value);
}

/* Each item is written behind a comma. close_container turns the first comma into the opening bracket. */
static bool write_items(frl_writer *w, const frl_type *type, const char *value) {
    frl_list list;
    const char *items = value + type->fields->offset;
    if (type->count > 0) {
        memcpy(&list.count, value, sizeof list.count);
        if (list.count > type->count) return frl_writer_fail(w, FRL_SCHEMA_VALIDATION, FRL_KW_MAX_ITEMS);
    } else {
        memcpy(&list, value, sizeof list);
        items = list.items;
        bool is_past_capacity = list.count > list.capacity && (list.capacity > 0 || !items);
        if (is_past_capacity) return frl_writer_fail(w, FRL_SCHEMA_VALIDATION, FRL_KW_MAX_ITEMS);
    }
    if (!frl_writer_admits(w, list.count)) return false;
    const frl_type *item = type->fields->type;
    for (size_t i = 0; i < list.count; i++) {
        frl_put_char(w, ',');
        if (!item->write(w, item, items + i * type->size) || !frl_writer_admits(w, 0)) return false;
    }
    return true;
}

/* The depth limit also ends a value that leads back to itself. */
FRL_INLINE bool open_container(frl_writer *w) {
    if (w->depth_left == 0) return frl_writer_fail(w, FRL_LIMIT_EXCEEDED, FRL_KW_NONE);
    w->depth_left--;
    return true;
}

FRL_INLINE bool close_container(frl_writer *w, size_t start, const char brackets[2]) {
    if (w->len == start) w->len++;
    if (start < w->cap) w->out[start] = brackets[0];
    frl_put_char(w, brackets[1]);
    w->depth_left++;
    return frl_writer_admits(w, 0);
}

bool frl_write_array(frl_writer *w, const frl_type *type, const char *value) {
    size_t start = w->len;
    return open_container(w) && write_items(w, type, value) && close_container(w, start, "[]");
}

FRL_INLINE bool write_struct(frl_writer *w, const frl_type *type, const char *value, const char brackets[2]) {
    size_t start = w->len;
    if (!open_container(w)) return false;
    for (uint32_t i = 0; i < type->count; i++) {
        const frl_field *field = &type->fields[i];
        if (!is_present(field, value)) continue;
        frl_put(w, field->label.text, field->label.len);
        if (!write_field(w, field, value)) return false;
    }
    if (type->extra && !write_items(w, type->extra->type, value + type->extra->offset)) return false;
    return close_container(w, start, brackets);
}

bool frl_write_object(frl_writer *w, const frl_type *type, const char *value) {
    return write_struct(w, type, value, "{}");
}

static bool has_items(const frl_type *type, const char *value) {
    size_t count;
    memcpy(&count, value + (type->count > 0 ? 0 : offsetof(frl_list, count)), sizeof count);
    return count > 0;
}

bool frl_write_tuple(frl_writer *w, const frl_type *type, const char *value) {
    /* After a gap, items would be written in the wrong positions. */
    bool later = type->extra && has_items(type->extra->type, value + type->extra->offset);
    for (uint32_t i = type->count; i-- > 0;) {
        if (later && !is_present(&type->fields[i], value))
            return frl_writer_fail(w, FRL_SCHEMA_VALIDATION, FRL_KW_PREFIX_ITEMS);
        later = is_present(&type->fields[i], value);
    }
    return write_struct(w, type, value, "[]");
}

bool frl_write_untyped(frl_writer *w, const frl_type *type, const char *value) {
    const frl_json *other_type = (const frl_json *)(const void *)value;
    return other_type->len > 0 ? frl_write_json(w, type, value) : frl_write_object(w, type, value);
}

bool frl_write_wrapped(frl_writer *w, const frl_type *type, const char *value) {
    return write_field(w, type->fields, value);
}

bool frl_write_entry(frl_writer *w, const frl_type *type, const char *value) {
    if (!frl_write_string(w, type, value)) return false;
    frl_put_char(w, ':');
    return write_field(w, type->fields, value);
}

bool frl_write_union(frl_writer *w, const frl_type *type, const char *value) {
    uint64_t variant = frl_load_unsigned(value, type->size);
    if (variant >= type->count) return frl_writer_fail(w, FRL_SCHEMA_VALIDATION, FRL_KW_ONE_OF);
    return write_field(w, &type->fields[variant], value);
}

bool frl_writer_run(frl_context *cx, const frl_type *type, const void *value, char *out, size_t cap,
                    size_t *len) {
    frl_writer w = {out, cap, 0, cx->max_depth, cx};
    bool written = type->write(&w, type, value) && frl_writer_admits(&w, 0);
    *len = written ? w.len : 0;
    return written && (w.len <= cap || frl_writer_fail(&w, FRL_NO_SPACE, FRL_KW_NONE));
}

frl_status frl_encode(frl_context *cx, const frl_type *type, frl_validator *validate, const void *value,
                      char *buf, size_t cap, size_t *len) {
    return frl_writer_run(cx, type, value, buf, cap, len) ? validate(cx, buf, *len) : cx->error.status;
}
