/* Feeds each piece to the machine, and joins the tokens that pieces cut in two. See note [split tokens]. */
#include "frl_pieces.h"

#include "internal/frl_handlers.h"
#include "internal/frl_skim.h"
#include "internal/frl_token.h"

/* Text in memory, and how much of it has been read. */
typedef struct stretch {
    const char *p, *end;
    uint32_t end_offset;  /* The offset of `end` in the document. */
    const char *safe_end; /* Past here a number or a literal might go on in the next piece. */
} stretch;

FRL_TINY uint32_t offset_in(const stretch *text) {
    return text->end_offset - (uint32_t)(text->end - text->p);
}

static bool is_delimiter(char c) {
    return !frl_is_visible(c) || c == '"' || c == ',' || c == ':' || (c | 0x20) == '{' || (c | 0x20) == '}';
}

void frl_set_stream_error(frl_stream_state *st, uint32_t offset, frl_status status) {
    frl_scan *s = &st->m.scan;
    frl_aim(s, "", 0, offset); /* The scanner may still point into an earlier piece, which is gone. */
    frl_set_error(s, s->start, status);
}

/* Whether the scanner has failed only because its text has ended. That is then no error. */
static bool wants_more(frl_scan *s) {
    frl_error *error = &s->cx->error;
    if (error->status != FRL_INVALID_JSON || error->offset != frl_offset_of(s, s->end)) return false;
    error->status = FRL_OK;
    return true;
}

static bool check_blank(frl_stream_state *st) {
    frl_scan *s = &st->m.scan;
    st->mode = FRL_AFTER_VALUE;
    st->m.p = frl_seek_token(s, st->m.p);
    if (st->m.p) return frl_fail(s, st->m.p, FRL_INVALID_JSON);
    return wants_more(s);
}

/* Runs the machine from its cursor, on text that ends between tokens or at the document's end. */
static bool run_to_end(frl_stream_state *st) {
    st->mode = FRL_AT_TOKENS;
    return frl_machine_run(&st->m) == FRL_DO_FINISH ? check_blank(st) : wants_more(&st->m.scan);
}

static bool run_whole(frl_stream_state *st, const char *text, size_t len, uint32_t offset) {
    frl_aim(&st->m.scan, text, len, offset);
    st->m.p = text;
    st->m.is_partial = false;
    const bool is_fine = run_to_end(st);
    if (is_fine) st->m.is_partial = true;
    return is_fine;
}

/* Kept text. */

FRL_TINY bool is_in_scratch(const frl_stream_state *st) {
    return st->kept != st->text.buffer + 1;
}

FRL_TINY unsigned char *kept_base(const frl_stream_state *st) {
    return (unsigned char *)st->kept - FRL_KEPT_MARGIN;
}

static void start_keeping(frl_stream_state *st, frl_stream_mode mode, uint32_t offset) {
    st->mode = (uint8_t)mode;
    st->start = offset;
    st->kept = st->text.buffer + 1;
    st->kept_len = 0;
}

/* Returns the place for `len` more bytes, or NULL after a failure. */
static char *make_room(frl_stream_state *st, size_t len) {
    frl_scan *s = &st->m.scan;
    const size_t total = st->kept_len + len;
    if (total > FRL_KEPT_BYTES || is_in_scratch(st)) {
        unsigned char *base = is_in_scratch(st) ? kept_base(st) : s->top;
        if (FRL_ALIGNED(FRL_KEPT_MARGIN + total) > (size_t)(s->arena - base)) {
            frl_set_stream_error(st, st->start, FRL_NO_SPACE);
            return NULL;
        }
        if (!is_in_scratch(st)) st->kept = memmove(base + FRL_KEPT_MARGIN, st->kept, st->kept_len);
        s->top = base + FRL_ALIGNED(FRL_KEPT_MARGIN + total);
    }
    return st->kept + st->kept_len;
}

static bool keep_bytes(frl_stream_state *st, const char *bytes, size_t len) {
    char *to = make_room(st, len);
    if (!to) return false;
    memmove(to, bytes, len);
    st->kept_len += (uint32_t)len;
    return true;
}

static bool run_kept(frl_stream_state *st) {
    const bool is_fine = run_whole(st, st->kept, st->kept_len, st->start);
    /* If the value had a frame below the kept text, popping that frame has freed the text already. */
    if (is_fine && is_in_scratch(st) && kept_base(st) < st->m.scan.top)
        frl_release(&st->m.scan, kept_base(st));
    return is_fine;
}

/* Bare tokens: numbers and literals. */

static bool begin_bare_token(frl_stream_state *st, uint32_t offset) {
    /* An array's item must get its place in scratch before a long number is kept there. Fed a lone quote, the
     * machine makes that place and then stops for lack of text. */
    const unsigned action = st->m.action;
    const bool is_item = action == FRL_DO_ITEM || (action == FRL_DO_FIRST && st->m.frame->closer == ']');
    if (is_item && !run_whole(st, "\"", 1, offset)) return false;
    start_keeping(st, FRL_IN_BARE_TOKEN, offset);
    return true;
}

static bool read_bare_token(frl_stream_state *st, stretch *text) {
    enum { LONGEST_LITERAL = sizeof "-Infinity" };
    for (; text->p < text->end; text->p++) {
        const char c = *text->p;
        if (is_delimiter(c)) {
            /* The machine must see that the token has ended, but must not consume the delimiter. */
            const bool is_fitting = c == ',' || (c | 0x20) == '}' || !frl_is_visible(c);
            return keep_bytes(st, is_fitting ? " " : &c, 1) && run_kept(st);
        }
        if (!keep_bytes(st, &c, 1)) return false;
        const bool is_numeric = frl_is_number(c) || c == '.' || c == '+' || (c | 0x20) == 'e';
        if (!is_numeric && st->kept_len > LONGEST_LITERAL) return run_kept(st); /* It is sure to fail. */
    }
    return true;
}

/* Strings. */

FRL_INLINE const frl_table *unwrapped(const frl_table *table) {
    while (table->form >= FRL_FORM_NULLABLE && table->form <= FRL_FORM_CONSTANT)
        table = ((const frl_wrapper_table *)table)->inner;
    return table;
}

/* The table of the string that is about to be read, if its pieces go to a handler. */
static const frl_handed_table *handed_string(const frl_machine *m) {
    if (m->action == FRL_DO_NAME || !m->table) return NULL;
    const frl_handed_table *table = (const frl_handed_table *)unwrapped(m->table);
    return table->base.head.form == FRL_FORM_LOGIC && table->base.logic->piece ? table : NULL;
}

FRL_INLINE uint32_t bytes_that_matter(const frl_machine *m, const frl_handed_table *handed) {
    if (m->action == FRL_DO_NAME) return m->frame->table->tests_text ? FRL_MAX_SIZE : 0;
    const frl_table *table = handed ? handed->inner : m->table;
    if (!table || !(table->tests_text || (table->stores_text && m->out))) return 0;
    const frl_string_table *string = (const frl_string_table *)unwrapped(table);
    if (string->scalar.head.form != FRL_FORM_STRING && string->scalar.head.form != FRL_FORM_CODED_STRING)
        return FRL_MAX_SIZE;
    const uint32_t longest = string->max < FRL_MAX_SIZE / 4 ? 4 * string->max : FRL_MAX_SIZE;
    return !table->tests_text && string->capacity && string->capacity < longest ? string->capacity : longest;
}

static void begin_string(frl_stream_state *st, uint32_t offset) {
    const frl_handed_table *handed = handed_string(&st->m);
    st->handed = st->m.out ? handed : NULL;
    st->m.at = offset;
    /* One character past the bound is kept, which shows that the string is too long. */
    const uint32_t limit = bytes_that_matter(&st->m, handed) + 4;
    start_keeping(st, FRL_IN_STRING, offset);
    st->limit = limit > FRL_KEPT_BYTES ? limit : FRL_KEPT_BYTES;
    st->partial_len = 0;
}

/* Takes whole characters that the scanner has accepted. Keeps them up to `limit`, and counts the rest. */
static bool keep_characters(frl_stream_state *st, const char *at, const char *end, bool escaped) {
    const frl_handed_table *handed = st->handed;
    if (handed &&
        !handed->base.logic->piece(&st->m, &handed->base.head, &(frl_text){at, (size_t)(end - at), escaped}))
        return false;
    if (FRL_FOR_SPEED && !escaped && !st->m.dropped && (size_t)(end - at) <= st->limit - st->kept_len)
        return keep_bytes(st, at, (size_t)(end - at));
    while (at < end && !(FRL_FOR_SPEED && st->m.dropped)) {
        char bytes[4];
        const size_t len = frl_put_utf8(bytes, frl_decode(&at));
        if (st->m.dropped || len > st->limit - st->kept_len)
            st->m.dropped++;
        else if (!keep_bytes(st, bytes, len))
            return false;
    }
    if (FRL_FOR_SPEED) st->m.dropped += (uint32_t)frl_count_code_points(at, (size_t)(end - at));
    return true;
}

static bool deliver_string(frl_stream_state *st) {
    frl_machine *m = &st->m;
    frl_scan *s = &m->scan;
    const bool is_name = m->action == FRL_DO_NAME;
    /* Text that is only moved to the arena may be overwritten on the way, and so needs its room just once. */
    if (!is_name && is_in_scratch(st) && m->table->form == FRL_FORM_STRING && !m->table->tests_text)
        frl_release(s, kept_base(st));
    frl_aim(s, st->kept - 1, st->kept_len + 1, st->start);
    m->p = s->end;
    m->first = '"';
    m->token.text = (frl_text){st->kept, st->kept_len, false};
    m->is_verbatim = false;
    m->action = is_name ? FRL_DO_MEMBER : FRL_DO_VISIT;
    if (!run_to_end(st)) {
        if (!is_name) m->action = FRL_DO_VALUE;
        return false;
    }
    m->dropped = 0;
    if (is_in_scratch(st)) frl_release(s, is_name ? m->frame->base + m->frame->used : kept_base(st));
    return true;
}

static bool read_string(frl_stream_state *st, stretch *text) {
    frl_scan *s = &st->m.scan;
    const char *at = text->p;
    size_t len = (size_t)(text->end - at);
    if (st->partial_len > 0) { /* A character that was cut in two is completed a byte at a time. */
        st->partial[st->partial_len] = *at;
        at = st->partial;
        len = st->partial_len + 1U;
    }
    frl_aim(s, at, len, offset_in(text) - st->partial_len);
    st->m.p = at;
    s->cut = 0;
    const char *quote = frl_string_end(s, at);
    if (!quote && !wants_more(s)) return false;
    const char *whole_end = quote ? quote : s->end - s->cut;
    if (!keep_characters(st, at, whole_end, s->escaped)) return false;
    text->p += (quote ? quote + 1 : s->end) - at - st->partial_len;
    if (quote) return deliver_string(st);
    st->partial_len = (uint8_t)(s->end - whole_end);
    memmove(st->partial, whole_end, st->partial_len);
    return true;
}

/* Held values. */

static void begin_hold(frl_stream_state *st, uint32_t offset) {
    const frl_machine *m = &st->m;
    start_keeping(st, FRL_IN_HELD_VALUE, offset);
    st->skimmer = (frl_skimmer){0};
    st->limit = 0;
    /* Text held only to improve an error must not cause FRL_NO_SPACE, so it gets just a share of memory. */
    if (m->hold == FRL_HOLD_TO_EXPLAIN)
        st->limit = (uint32_t)FRL_LESSER(frl_room(&m->scan) / (st->has_given_up ? 16 : 2), FRL_MAX_SIZE);
}

/* Frees replayed text at the end of its value. Until then, frames lie above it in scratch. */
static frl_action free_replayed(frl_machine *m) {
    frl_pop_frame(m);
    frl_release(&m->scan, (unsigned char *)m->out);
    return FRL_DO_LEAVE;
}

/* Stops holding: what has been held is read first, and the rest of the value as it comes. */
static bool begin_replay(frl_stream_state *st, stretch *replay) {
    static const frl_logic logic = {.resume = free_replayed};
    static const frl_logic_table table = {.head = {.form = FRL_FORM_LOGIC}, .logic = &logic};
    frl_machine *m = &st->m;
    st->mode = FRL_AT_TOKENS;
    if (st->kept_len == 0) return true;
    *replay = (stretch){st->kept, st->kept + st->kept_len, st->start + st->kept_len, NULL};
    frl_aim(&m->scan, st->kept, st->kept_len, st->start);
    m->at = st->start;
    frl_frame *frame = frl_push_frame(m, 1);
    if (!frame) return false;
    frame->table = &table.head;
    frame->out = (char *)kept_base(st);
    return true;
}

/* Whether enough is held for the table's `visit` to go on, as when a union's tag has arrived. It tries again
 * only when the text has doubled, which keeps the cost linear however small the pieces are. */
static bool is_ready(frl_stream_state *st) {
    frl_machine *m = &st->m;
    if (st->kept_len < st->limit) return false;
    st->limit = st->kept_len < FRL_MAX_SIZE / 2 ? 2 * st->kept_len : FRL_MAX_SIZE;
    frl_aim(&m->scan, st->kept, st->kept_len, st->start);
    m->at = st->start;
    return ((const frl_logic_table *)m->table)->logic->visit(m) != FRL_DO_HOLD;
}

static bool read_held(frl_stream_state *st, stretch *text, stretch *replay) {
    frl_machine *m = &st->m;
    const char *from = text->p;
    size_t len = (size_t)(text->end - from);
    /* A new hold takes all the text at hand, so one replay is used up before the next one starts. */
    if (m->hold == FRL_HOLD_UNTIL_READY && st->kept_len > 0) len = FRL_LESSER(len, st->limit - st->kept_len);
    const char *after = frl_skim(&st->skimmer, from, from + len);
    if (after) len = (size_t)(after - from);
    if (after && st->kept_len == 0) {
        text->p = after;
        return run_whole(st, from, len, st->start);
    }
    if (m->hold == FRL_HOLD_TO_EXPLAIN && st->kept_len + len + 2U * FRL_KEPT_MARGIN > st->limit) {
        st->has_given_up = m->skips_hold = true;
        return begin_replay(st, replay);
    }
    text->p += len;
    /* The buffer must stay free for the tokens of a replay. */
    if (m->hold != FRL_HOLD_WHOLE && !is_in_scratch(st)) st->kept = (char *)m->scan.top + FRL_KEPT_MARGIN;
    if (!keep_bytes(st, from, len)) return false;
    if (after) return run_kept(st);
    return m->hold != FRL_HOLD_UNTIL_READY || !is_ready(st) || begin_replay(st, replay);
}

/* The usual case: the machine reads the piece where it lies. */
static bool read_tokens(frl_stream_state *st, stretch *text) {
    frl_machine *m = &st->m;
    if (!text->safe_end)
        for (text->safe_end = text->end; text->safe_end > text->p && !is_delimiter(text->safe_end[-1]);)
            text->safe_end--;
    if (text->p >= text->safe_end) return begin_bare_token(st, offset_in(text));
    frl_aim(&m->scan, text->p, (size_t)(text->safe_end - text->p), offset_in(text));
    m->p = text->p;
    m->hold = FRL_HOLD_WHOLE;
    const frl_action action = frl_machine_run(m);
    if (action == FRL_DO_FAIL && !wants_more(&m->scan)) return false;
    text->p = action == FRL_DO_HOLD ? frl_byte_at(&m->scan, m->at) : m->p;
    if (action == FRL_DO_FINISH) {
        st->mode = FRL_AFTER_VALUE;
    } else if (text->p < text->safe_end) {
        const bool keeps_escapes = m->action == FRL_DO_VALUE && m->out && m->table->stores_spelling;
        if (action == FRL_DO_HOLD || keeps_escapes) {
            begin_hold(st, offset_in(text));
        } else {
            begin_string(st, offset_in(text));
            text->p++;
        }
    }
    return true;
}

static bool read_byte_order_mark(frl_stream_state *st, stretch *text) {
    const uint32_t offset = offset_in(text);
    const bool is_mark = *text->p == "\xef\xbb\xbf"[offset];
    text->p += is_mark;
    if (!is_mark || offset == 2) st->mode = FRL_AT_TOKENS;
    return is_mark || offset == 0 || run_whole(st, "\xef", 1, 0);
}

bool frl_read_piece(frl_stream_state *st, const char *bytes, size_t len) {
    stretch given = {bytes, bytes + len, st->fed, NULL};
    stretch replay = {0};
    for (bool is_fine = true; is_fine;) {
        stretch *text = replay.p != replay.end ? &replay : &given;
        if (text->p == text->end) return true;
        switch (st->mode) {
        case FRL_AT_START: is_fine = read_byte_order_mark(st, text); break;
        case FRL_AT_TOKENS: is_fine = read_tokens(st, text); break;
        case FRL_IN_BARE_TOKEN: is_fine = read_bare_token(st, text); break;
        case FRL_IN_STRING: is_fine = read_string(st, text); break;
        case FRL_IN_HELD_VALUE: is_fine = read_held(st, text, &replay); break;
        default:
            frl_aim(&st->m.scan, text->p, (size_t)(text->end - text->p), offset_in(text));
            st->m.p = text->p;
            return check_blank(st);
        }
    }
    return false;
}

bool frl_read_leftover(frl_stream_state *st) {
    if (st->mode == FRL_AT_START && st->fed > 0) return run_whole(st, "\xef", 1, 0);
    if ((st->mode == FRL_IN_BARE_TOKEN || st->mode == FRL_IN_HELD_VALUE) && !run_kept(st)) return false;
    if (st->mode == FRL_AFTER_VALUE) return true;
    frl_set_stream_error(st, st->fed, FRL_INVALID_JSON);
    return false;
}
