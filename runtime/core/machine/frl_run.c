/* The machine's loop, and all that it does for plain tables. */
#include "frl_run.h"

#include "frl_shortcut.h"
#include "internal/frl_token.h"

FRL_INLINE const frl_logic *logic_of(const frl_table *table) {
    return ((const frl_logic_table *)table)->logic;
}

FRL_INLINE frl_action fail_syntax(frl_machine *m, const char *p, frl_action expected) {
    m->action = expected;
    m->p = p;
    frl_fail(&m->scan, p, FRL_INVALID_JSON);
    return FRL_DO_FAIL;
}

/* What was read of a number such as 007 or 12px, or of one that was cut short, is not its value. */
FRL_INLINE bool ends_number(const frl_machine *m, const char *p) {
    if (p == m->scan.end) return m->scan.depth_left == m->scan.cx->max_depth;
    return *p == ',' || (*p | 0x20) == '}' || !frl_is_visible(*p);
}

/* Reads a scalar, or an opening bracket. Returns the byte after it. */
FRL_INLINE const char *read_token(frl_machine *m, const char *p) {
    frl_scan *s = &m->scan;
    const char first = *p;
    m->first = (unsigned char)first;
    if (first == '"') {
        p = frl_string(s, p, &m->token.text);
        m->is_verbatim = !m->token.text.escaped;
        return p;
    }
    if ((first | 0x20) == '{') return p + 1;
    if (first == 'n') return frl_null(s, p);
    if (frl_is_boolean(first)) return frl_boolean(s, p);
    p = frl_read_number(s, p, &m->token.number);
    return !p || ends_number(m, p) ? p : frl_fail(s, p, FRL_INVALID_JSON);
}

/* Whether a value is below 2^bits. Shifts of 32 bits are far cheaper on a microcontroller. */
FRL_TINY bool has_bits(uint64_t value, unsigned bits) {
    const uint32_t high = (uint32_t)(value >> 32);
    const uint32_t top = bits > 32 ? high : (uint32_t)value;
    return (bits > 32 || !high) && top >> (bits - 1) % 32 <= 1;
}

FRL_INLINE bool store_whole(frl_machine *m, const frl_scalar_table *table) {
    frl_number *number = &m->token.number;
    const bool is_signed = table->head.form == FRL_FORM_SIGNED;
    const bool is_negative = number->negative && number->digits;
    uint64_t magnitude;
    number->negative = false;
    if (!frl_number_to_uint64(number, &magnitude) || is_negative > is_signed ||
        !has_bits(magnitude - is_negative, 8U * table->size - is_signed))
        return frl_no_space(&m->scan, number->text, FRL_CAUSE_INTEGER_RANGE);
    frl_store_integer(m->out, table->size, is_negative ? 0 - magnitude : magnitude);
    return true;
}

/* Runs the tests of a string or a number, and stores it. */
FRL_INLINE frl_action finish_scalar(frl_machine *m, const frl_scalar_table *table, uint32_t capacity) {
    const frl_test *test = table->tests;
    for (size_t left = table->test_count; left > 0; left--, test++) {
        const bool is_bound = FRL_FOR_SPEED && test->holds == frl_test_bound;
        const bool holds = is_bound ? frl_reaches_bound(&m->token.number, test) : test->holds(m, test);
        /* A test that lacks memory gives false. Only a program can expect that of such a test. */
        if (FRL_UNLIKELY(holds != test->expected))
            return m->scan.cx->error.status == FRL_NO_SPACE ? FRL_DO_FAIL
                                                            : frl_reject(m, test->keyword, test);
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

/* For FRL_FORM_NULLABLE, FRL_FORM_BOXED and FRL_FORM_CONSTANT. */
FRL_INLINE frl_action unwrap(frl_machine *m, const frl_wrapper_table *table) {
    m->table = table->inner;
    if (!m->out) return FRL_DO_VISIT;
    if (table->head.form == FRL_FORM_BOXED)
        return m->decoders[FRL_NEW_BOX](&m->scan, m->out, NULL, table) ? FRL_DO_VISIT : FRL_DO_FAIL;
    if (m->first == 'n' && table->head.form == FRL_FORM_NULLABLE) {
        m->out[table->size] = true;
        if (table->inner->form == FRL_FORM_BOXED) m->out = NULL;
    }
    return FRL_DO_VISIT;
}

FRL_TINY frl_action open_frame(frl_machine *m, size_t words) {
    return FRL_FOR_SPEED ? frl_open_container_inline(m, words) : frl_open_container(m, words);
}

FRL_INLINE frl_action visit(frl_machine *m) {
    const frl_table *table = m->table;
    const char first = (char)m->first;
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
        /* Where the bounds are loose, the length in bytes settles them without counting code points. */
        size_t length = m->token.text.len + m->dropped;
        const bool may_be_short =
            string->min > 1 && !(FRL_FOR_SPEED && m->is_verbatim && length / 4 >= string->min);
        if (length > string->max || may_be_short) length = frl_token_length(m);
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
        return open_frame(m, ((const frl_struct_table *)table)->count / 32U + 1);
    case FRL_FORM_ARRAY:
        if (first != '[') break;
        return open_frame(m, 1);
    case FRL_FORM_LOGIC: return logic_of(table)->visit(m);
    default: return unwrap(m, (const frl_wrapper_table *)table);
    }
    return first == 'n' && table->or_null ? FRL_DO_LEAVE : frl_reject(m, table->keyword, NULL);
}

/* Members mostly come in the order of the schema. Matching the next one also finds the end of its name. */
FRL_INLINE const char *pass_expected_name(frl_machine *m, const char *p) {
    frl_frame *frame = m->frame;
    const frl_struct_table *object = (const frl_struct_table *)frame->table;
    const size_t next = (size_t)frame->member + (frame->words[0] != 0);
    if (object->head.form != FRL_FORM_OBJECT || next >= object->count) return NULL;
    const char *after = frl_pass_known(object->slots[next].name, p + 1, m->scan.end);
    if (after) frame->member = (uint16_t)next;
    return after;
}

FRL_INLINE frl_action enter_slot(frl_machine *m) {
    frl_frame *frame = m->frame;
    const frl_slot *slot = &((const frl_struct_table *)frame->table)->slots[frame->member];
    frame->count += !slot->has;
    m->table = slot->table;
    return frl_enter_member(m, frame->member, slot->offset, slot->has);
}

/* Gives FRL_DO_SLOT if the token is the name of a declared member. */
FRL_INLINE frl_action find_member(frl_machine *m) {
    frl_frame *frame = m->frame;
    if (frame->table->form == FRL_FORM_LOGIC) return logic_of(frame->table)->child(m);
    const frl_struct_table *object = (const frl_struct_table *)frame->table;
    const frl_lexicon names = FRL_LEXICON(object, slots, object->count);
    const size_t found = frl_look_up(m, &names, frame->member);
    frame->member = (uint16_t)found;
    if (found < object->count) return FRL_DO_SLOT;
    if (object->is_extended) return frl_extras_of(object)->logic->child(m);
    m->table = frame->table;
    return frl_reject(m, object->keyword, object);
}

FRL_INLINE frl_action begin_item(frl_machine *m) {
    frl_frame *frame = m->frame;
    if (frame->table->form == FRL_FORM_LOGIC) return logic_of(frame->table)->child(m);
    const frl_array_table *array = (const frl_array_table *)frame->table;
    m->table = NULL;
    m->out = NULL;
    /* One item too many is refused only once it has proved to be a value, and not bad text. */
    if (frame->count++ >= array->max) return FRL_DO_VALUE;
    m->table = array->item;
    return !frame->out || frl_place_item(m, array, frame->out) ? FRL_DO_VALUE : FRL_DO_FAIL;
}

FRL_INLINE frl_action close_frame(frl_machine *m) {
    frl_frame *frame = m->frame;
    const frl_slot *missing = NULL;
    unsigned broken = FRL_KW_NONE;
    if (frame->table->form == FRL_FORM_LOGIC) return logic_of(frame->table)->close(m);
    if (frame->table->form == FRL_FORM_ARRAY) {
        const frl_array_table *array = (const frl_array_table *)frame->table;
        if (frame->used) frl_close_list(m, array, frame->out);
        if (frame->count < array->min) broken = FRL_KW_MIN_ITEMS;
    } else {
        const frl_struct_table *object = (const frl_struct_table *)frame->table;
        if (frame->used) frl_extras_of(object)->logic->close(m);
        if (FRL_UNLIKELY(frame->count < object->required_count)) {
            missing = object->slots;
            for (size_t slot = 0; missing->has || frl_bit(frl_words_of(frame), slot); slot++) missing++;
            broken = FRL_KW_REQUIRED;
        }
    }
    FRL_FOR_SPEED ? frl_pop_frame_inline(m) : frl_pop_frame(m);
    return broken ? frl_reject(m, broken, missing) : FRL_DO_LEAVE;
}

FRL_NOINLINE static const char *skip_space(frl_machine *m, const char *p, frl_action resumed) {
    m->action = resumed;
    m->p = m->scan.end;
    return frl_seek_token(&m->scan, p);
}

/* Finds the next token. If there is none, `resumed` is where a stream goes on. */
FRL_TINY bool seek(frl_machine *m, const char **p, frl_action resumed) {
    if (FRL_LIKELY(*p != m->scan.end && frl_is_visible(**p))) return true;
    const char *after = FRL_FOR_SPEED && *p < m->scan.roomy ? frl_pass_usual_space(&m->scan, *p) : *p;
    const bool is_found = FRL_FOR_SPEED && FRL_LIKELY(after != m->scan.end && frl_is_visible(*after));
    *p = is_found ? after : skip_space(m, after, resumed);
    return *p != NULL;
}

/* Saves where a stream goes on if the token at `p` is cut short. */
FRL_TINY bool take_token(frl_machine *m, const char **p, frl_action resumed) {
    m->action = resumed;
    m->p = *p;
    if (!(*p = read_token(m, *p))) return false;
    m->p = *p;
    return true;
}

/* Each case falls through or jumps to the action that usually follows it, so the switch seldom runs. */
frl_action frl_machine_run(frl_machine *m) { /* NOLINT(readability-function-cognitive-complexity) */
    unsigned spare_attempts = FRL_SPARE_ATTEMPTS;
    for (frl_action action = (frl_action)m->action;;) {
        const char *p = m->p;
        const char *after;
        switch (action) {
        case FRL_DO_FIRST:
        first:
            if (!seek(m, &p, FRL_DO_FIRST)) return FRL_DO_FAIL;
            if (*p == m->frame->closer) goto next;
        child:
            if (m->frame->closer == ']') goto item;
            /* fall through */
        case FRL_DO_NAME:
            if (!seek(m, &p, FRL_DO_NAME)) return FRL_DO_FAIL;
            if (*p != '"') return fail_syntax(m, p, FRL_DO_NAME);
            m->at = frl_offset_of(&m->scan, p);
            if ((after = pass_expected_name(m, p))) {
                p = after;
                goto slot;
            }
            if (!FRL_FOR_SPEED) {
                action = FRL_DO_NAME;
                goto token;
            }
            if (!take_token(m, &p, FRL_DO_NAME)) return FRL_DO_FAIL;
            /* fall through */
        case FRL_DO_MEMBER:
        member:
            if ((action = find_member(m)) != FRL_DO_SLOT) break;
        slot:
            if ((action = enter_slot(m)) != FRL_DO_COLON) break;
            /* fall through */
        case FRL_DO_COLON:
            if (!seek(m, &p, FRL_DO_COLON)) return FRL_DO_FAIL;
            if (*p != ':') return fail_syntax(m, p, FRL_DO_COLON);
            p++;
            /* fall through */
        case FRL_DO_VALUE:
        value:
            if (!seek(m, &p, FRL_DO_VALUE)) return FRL_DO_FAIL;
            action = FRL_DO_VALUE;
            m->at = frl_offset_of(&m->scan, p);
        token:
            if (!take_token(m, &p, action)) return FRL_DO_FAIL;
            if (!FRL_FOR_SPEED && action == FRL_DO_NAME) goto member;
            /* fall through */
        case FRL_DO_VISIT:
        visit:
            if (frl_take_shortcut(m, &spare_attempts)) {
                p = m->p;
                goto leave;
            }
            action = visit(m);
            if (FRL_FOR_SPEED && action != FRL_DO_LEAVE) {
                if (action == FRL_DO_VISIT) goto visit;
                p = m->p;
                if (action == FRL_DO_FIRST) goto first;
            }
            if (action != FRL_DO_LEAVE) break;
            /* fall through */
        case FRL_DO_LEAVE:
        leave:
            if (m->frame == m->last) return m->scan.cx->error.status ? FRL_DO_FAIL : FRL_DO_FINISH;
            if (m->frame->table->form == FRL_FORM_LOGIC) {
                action = logic_of(m->frame->table)->resume(m);
                break;
            }
            /* fall through */
        case FRL_DO_NEXT:
        next:
            if (!seek(m, &p, FRL_DO_NEXT)) return FRL_DO_FAIL;
            if (*p++ == ',') goto child;
            if (p[-1] != m->frame->closer) return fail_syntax(m, p - 1, FRL_DO_NEXT);
            m->action = FRL_DO_NEXT;
            m->p = p;
            action = close_frame(m);
            if (FRL_FOR_SPEED && action == FRL_DO_LEAVE && m->p == p) goto leave;
            break;
        case FRL_DO_ITEM:
        item:
            if (!seek(m, &p, FRL_DO_ITEM)) return FRL_DO_FAIL;
            m->action = FRL_DO_VALUE;
            m->p = p;
            if ((action = begin_item(m)) == FRL_DO_VALUE) goto value;
            break;
        default: return action;
        }
    }
}
