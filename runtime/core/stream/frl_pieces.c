/* Feeds each piece to the machine, and joins the tokens that pieces cut in two. See note [split tokens].
 *
 * Its parts are headers of static functions, since calls between objects would pass the streams' flash limit.
 */
#include "frl_pieces.h"

#include "frl_held_value.h"
#include "frl_split_string.h"

void frl_set_stream_error(frl_stream_state *st, uint32_t offset, frl_status status) {
    frl_scan *s = &st->m.scan;
    frl_aim(s, "", 0, offset); /* The scanner may still point into an earlier piece, which is gone. */
    frl_set_error(s, s->start, status);
}

static bool is_delimiter(char c) {
    return !frl_is_visible(c) || c == '"' || c == ',' || c == ':' || (c | 0x20) == '{' || (c | 0x20) == '}';
}

/* A bare token is a number or a literal. */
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
