/* The machine's loop, and all that it does for plain tables. */
#include "frl_run.h"

#include "internal/frl_token.h"

FRL_INLINE const frl_logic *logic_of(const frl_table *table) {
    return ((const frl_logic_table *)table)->logic;
}

FRL_INLINE frl_action fail_syntax(frl_machine *m, const char *p) {
    frl_fail(&m->scan, p, FRL_INVALID_JSON);
    return FRL_DO_FAIL;
}

/* What was read of a number such as 007 or 12px, or of one that was cut short, is not its value. */
FRL_INLINE bool ends_number(const frl_machine *m, const char *p) {
    if (p == m->scan.end) return m->scan.depth_left == m->scan.cx->max_depth;
    return *p == ',' || (*p | 0x20) == '}' || !frl_is_visible(*p);
}

/* Reads a scalar, or an opening bracket. */
FRL_INLINE bool read_token(frl_machine *m, const char *p) {
    frl_scan *s = &m->scan;
    const char first = m->first = *p;
    m->at = frl_offset_of(s, p);
    if (first == '"') {
        p = frl_string(s, p, &m->token.text);
        m->is_verbatim = !m->token.text.escaped;
    } else if ((first | 0x20) == '{') {
        p++;
    } else if (first == 'n' || frl_is_boolean(first)) {
        p = first == 'n' ? frl_null(s, p) : frl_boolean(s, p);
    } else {
        p = frl_read_number(s, p, &m->token.number);
        if (p && !ends_number(m, p)) p = frl_fail(s, p, FRL_INVALID_JSON);
    }
    if (p) m->p = p;
    return p != NULL;
}

FRL_INLINE bool store_whole(frl_machine *m, const frl_scalar_table *table) {
    /* Shifted by half its range, a signed value fits exactly where an unsigned one does. */
    const frl_number *number = &m->token.number;
    const unsigned unused_bits = 64U - 8U * table->size;
    int64_t value = 0;
    uint64_t bits = 0;
    uint64_t half = 0;
    bool fits;
    if (table->head.form == FRL_FORM_SIGNED) {
        fits = frl_number_to_int64(number, &value);
        bits = (uint64_t)value;
        half = (UINT64_C(1) << 63) >> unused_bits;
    } else {
        fits = frl_number_to_uint64(number, &bits);
    }
    if (!fits || bits + half > UINT64_MAX >> unused_bits)
        return frl_no_space(&m->scan, number->text, FRL_CAUSE_INTEGER_RANGE);
    frl_store_integer(m->out, table->size, bits);
    return true;
}

/* Runs the tests of a string or a number, and stores it. */
FRL_INLINE frl_action finish_scalar(frl_machine *m, const frl_scalar_table *table, uint32_t capacity) {
    for (size_t i = 0; i < table->test_count; i++) {
        const frl_test *test = &table->tests[i];
        bool holds = test->holds(m, test->operand);
        if (FRL_UNLIKELY(m->scan.cx->error.status == FRL_NO_SPACE)) return FRL_DO_FAIL;
        if (FRL_UNLIKELY(holds != test->expected)) return frl_reject(m, test->keyword, test);
    }
    bool is_stored = true;
    if (!m->out) return FRL_DO_LEAVE;
    if (table->head.form <= FRL_FORM_UNSIGNED)
        is_stored = store_whole(m, table);
    else if (capacity)
        is_stored = frl_store_inline(&m->scan, &m->token.text, m->out, capacity + 1);
    else
        is_stored = m->decoders[table->codec](&m->scan, m->out, &m->token, table->setting);
    return is_stored ? FRL_DO_LEAVE : FRL_DO_FAIL;
}

FRL_INLINE frl_action visit_enum(frl_machine *m, const frl_enum_table *table) {
    const frl_lexicon values = FRL_LEXICON(table, values, table->count);
    size_t found = frl_look_up(m, &values, 0);
    if (found == table->count) return frl_reject(m, table->keyword, table);
    if (m->out) frl_store_integer(m->out, table->size, found);
    return FRL_DO_LEAVE;
}

/* For FRL_FORM_NULLABLE and FRL_FORM_BOXED. */
FRL_INLINE frl_action unwrap(frl_machine *m, const frl_wrapper_table *table) {
    m->table = table->inner;
    if (!m->out) return FRL_DO_VISIT;
    if (table->head.form == FRL_FORM_BOXED) {
        char *box = frl_take(&m->scan, frl_byte_at(&m->scan, m->at), table->size);
        memcpy(m->out, &box, sizeof box);
        return (m->out = box) ? FRL_DO_VISIT : FRL_DO_FAIL;
    }
    if (m->first == 'n') {
        m->out[table->size] = true;
        if (table->inner->form == FRL_FORM_BOXED) m->out = NULL;
    }
    return FRL_DO_VISIT;
}

FRL_INLINE frl_action visit(frl_machine *m) {
    const frl_table *table = m->table;
    const char first = m->first;
    uint32_t capacity = 0;
    if (FRL_UNLIKELY(!table)) { /* See begin_item. */
        frl_pop_frame(m);
        return frl_reject(m, FRL_KW_MAX_ITEMS, NULL);
    }
    switch (table->form) {
    case FRL_FORM_BOOLEAN:
        if (!frl_is_boolean(first)) break;
        if (m->out) *m->out = first == 't';
        return FRL_DO_LEAVE;
    case FRL_FORM_STRING:
    case FRL_FORM_CODED_STRING: {
        const frl_string_table *string = (const frl_string_table *)table;
        if (first != '"') break;
        /* A count of bytes tells as much where the bounds are loose. */
        size_t length = m->token.text.len + m->dropped;
        if (length > string->max || string->min > 1) length = frl_token_length(m);
        if (length < string->min) return frl_reject(m, FRL_KW_MIN_LENGTH, NULL);
        if (length > string->max) return frl_reject(m, FRL_KW_MAX_LENGTH, NULL);
        capacity = string->capacity;
        goto scalar;
    }
    case FRL_FORM_SIGNED:
    case FRL_FORM_UNSIGNED:
    case FRL_FORM_CODED_NUMBER:
        if (!frl_is_number(first)) break;
        if (((const frl_scalar_table *)table)->is_integer && !frl_number_is_integer(&m->token.number)) break;
    scalar:
        return finish_scalar(m, (const frl_scalar_table *)table, capacity);
    case FRL_FORM_ENUM:
        if (first != '"') break;
        return visit_enum(m, (const frl_enum_table *)table);
    case FRL_FORM_OBJECT:
        if (first != '{') break;
        return frl_open_container(m, ((const frl_struct_table *)table)->count / 32U + 1);
    case FRL_FORM_ARRAY:
        if (first != '[') break;
        return frl_open_container(m, 1);
    case FRL_FORM_LOGIC: return logic_of(table)->visit(m);
    default: return unwrap(m, (const frl_wrapper_table *)table);
    }
    return first == 'n' && table->or_null ? FRL_DO_LEAVE : frl_reject(m, table->keyword, NULL);
}

FRL_INLINE frl_action begin_member(frl_machine *m) {
    frl_frame *frame = m->frame;
    if (frame->table->form == FRL_FORM_LOGIC) return logic_of(frame->table)->child(m);
    const frl_struct_table *object = (const frl_struct_table *)frame->table;
    const frl_lexicon names = FRL_LEXICON(object, slots, object->count);
    /* Members mostly come in the order of the schema. */
    size_t found = frl_look_up(m, &names, frame->member);
    frame->member = found & FRL_MEMBER_MASK;
    if (found == object->count) {
        if (object->extras) return object->extras->logic->child(m);
        m->table = frame->table;
        return frl_reject(m, object->keyword, object);
    }
    const frl_slot *slot = &object->slots[found];
    frame->count += !slot->has;
    m->table = slot->table;
    return frl_enter_member(m, found, slot->offset, slot->has);
}

FRL_INLINE frl_action begin_item(frl_machine *m) {
    frl_frame *frame = m->frame;
    if (frame->table->form == FRL_FORM_LOGIC) return logic_of(frame->table)->child(m);
    const frl_array_table *array = (const frl_array_table *)frame->table;
    const uint32_t index = frame->count++;
    /* One item too many is refused only once it has proved to be a value, and not bad text. */
    m->table = index < array->max ? array->item : NULL;
    m->out = NULL;
    return !frame->out || !m->table || frl_place_item(m, array, frame->out, index) ? FRL_DO_VALUE
                                                                                   : FRL_DO_FAIL;
}

FRL_INLINE frl_action close_frame(frl_machine *m) {
    frl_frame *frame = m->frame;
    const void *missing = NULL;
    unsigned broken = FRL_KW_NONE;
    if (frame->table->form == FRL_FORM_LOGIC) return logic_of(frame->table)->close(m);
    if (frame->table->form == FRL_FORM_ARRAY) {
        const frl_array_table *array = (const frl_array_table *)frame->table;
        if (frame->count < array->min) broken = FRL_KW_MIN_ITEMS;
        if (frame->out) frl_keep_list(m, array, frame->out, frame->count);
    } else {
        const frl_struct_table *object = (const frl_struct_table *)frame->table;
        if (FRL_UNLIKELY(frame->count < object->required_count)) {
            size_t slot = 0;
            while (object->slots[slot].has || frl_bit(frl_words_of(frame), slot)) slot++;
            missing = &object->slots[slot];
            broken = FRL_KW_REQUIRED;
        }
        if (frame->used) object->extras->logic->close(m);
    }
    frl_pop_frame(m);
    return broken ? frl_reject(m, broken, missing) : FRL_DO_LEAVE;
}

/* Moves the cursor to the next token, or fails with `action` as the place to resume. */
#define SEEK(resumed)                                                                                        \
    do {                                                                                                     \
        m->action = (resumed);                                                                               \
        p = m->p;                                                                                            \
        if (FRL_UNLIKELY(p == m->scan.end || !frl_is_visible(*p)) && !(p = skip_space(m)))                   \
            return FRL_DO_FAIL;                                                                              \
    } while (0)

static const char *skip_space(frl_machine *m) {
    const char *p = frl_seek_token(&m->scan, m->p);
    m->p = p ? p : m->scan.end;
    return p;
}

/* The usual next action follows each one in the text below, and is reached without the switch. */
frl_action frl_machine_run(frl_machine *m) { /* NOLINT(readability-function-cognitive-complexity) */
    const char *p;
    for (frl_action action = (frl_action)m->action;;) {
        switch (action) {
        case FRL_DO_FIRST:
            SEEK(FRL_DO_FIRST);
            if (*p == (char)m->frame->closer) goto next;
        child:
            if (m->frame->closer == ']') goto item;
            /* fall through */
        case FRL_DO_NAME:
            SEEK(FRL_DO_NAME);
            if (*p != '"') return fail_syntax(m, p);
            if (!FRL_FOR_SPEED) goto token;
            if (!read_token(m, p)) return FRL_DO_FAIL;
            /* fall through */
        case FRL_DO_MEMBER:
        member:
            if ((action = begin_member(m)) != FRL_DO_COLON) break;
            /* fall through */
        case FRL_DO_COLON:
            SEEK(FRL_DO_COLON);
            if (*p != ':') return fail_syntax(m, p);
            m->p++;
            /* fall through */
        case FRL_DO_VALUE:
        value:
            SEEK(FRL_DO_VALUE);
        token:
            if (!read_token(m, p)) return FRL_DO_FAIL;
            if (!FRL_FOR_SPEED && m->action == FRL_DO_NAME) goto member;
            /* fall through */
        case FRL_DO_VISIT:
            if ((action = visit(m)) != FRL_DO_LEAVE) break;
            /* fall through */
        case FRL_DO_LEAVE:
            if (m->frame == m->last) return m->scan.cx->error.status ? FRL_DO_FAIL : FRL_DO_FINISH;
            if (m->frame->table->form == FRL_FORM_LOGIC) {
                action = logic_of(m->frame->table)->resume(m);
                break;
            }
            /* fall through */
        case FRL_DO_NEXT:
        next:
            SEEK(FRL_DO_NEXT);
            if (*p == ',') {
                m->p++;
                goto child;
            }
            if (*p != (char)m->frame->closer) return fail_syntax(m, p);
            m->p++;
            action = close_frame(m);
            break;
        case FRL_DO_ITEM:
        item:
            SEEK(FRL_DO_ITEM);
            if ((action = begin_item(m)) == FRL_DO_VALUE) goto value;
            break;
        default: return action;
        }
    }
}
