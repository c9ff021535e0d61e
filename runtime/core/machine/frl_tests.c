/* The questions that a table can ask about a string or a number. */
#include "frl_frames.h"

FRL_INLINE int compare_with(const frl_machine *m, const frl_bound *bound) {
    return frl_number_compare(&m->token.number, bound->digits, bound->exponent);
}

bool frl_test_at_least(frl_machine *m, const void *bound) {
    return compare_with(m, bound) >= 0;
}

bool frl_test_above(frl_machine *m, const void *bound) {
    return compare_with(m, bound) > 0;
}

bool frl_test_number(frl_machine *m, const void *check) {
    return ((const frl_number_check *)check)->holds(&m->token.number);
}

bool frl_test_integer(frl_machine *m, const void *unused) {
    (void)unused;
    return frl_number_is_integer(&m->token.number);
}

bool frl_test_length(frl_machine *m, const void *least) {
    const size_t bound = *(const uint32_t *)least;
    return m->token.text.len + m->dropped >= bound && frl_token_length(m) >= bound;
}

bool frl_test_among(frl_machine *m, const void *table) {
    const frl_enum_table *listed = table;
    const frl_lexicon values = FRL_LEXICON(listed, values, listed->count);
    return frl_look_up(m, &values, 0) < listed->count;
}

bool frl_test_short_pattern(frl_machine *m, const void *matcher) {
    /* The generator has seen to it that no longer text gets here, or else that none matches. */
    char buffer[FRL_SHORT_TEXT];
    frl_text text = m->token.text;
    if (text.escaped)
        text = (frl_text){buffer, frl_unescape(buffer, sizeof buffer, text.at, text.len), false};
    return text.len <= sizeof buffer && ((const frl_matcher *)matcher)->matches(text.at, text.len);
}

FRL_INLINE frl_str plain_text(frl_machine *m, char buffer[FRL_LONG_TEXT]) {
    frl_lend_buffer(&m->scan, buffer, FRL_LONG_TEXT);
    const frl_str plain = frl_plain(&m->scan, m->token.text);
    frl_lend_buffer(&m->scan, NULL, 0);
    return plain;
}

bool frl_test_pattern(frl_machine *m, const void *matcher) {
    const frl_matcher *pattern = matcher;
    char buffer[FRL_LONG_TEXT];
    const frl_str plain = plain_text(m, buffer);
    if (plain.len > pattern->longest) return false;
    if (!plain.text) return frl_no_space(&m->scan, m->token.text.at - 1, FRL_CAUSE_MEMORY);
    return pattern->matches(plain.text, plain.len);
}

bool frl_test_working_pattern(frl_machine *m, const void *matcher) {
    const frl_working_matcher *pattern = matcher;
    const char *quote = m->token.text.at - 1;
    char buffer[FRL_LONG_TEXT];
    const frl_str plain = plain_text(m, buffer);
    if (!plain.text) return frl_no_space(&m->scan, quote, FRL_CAUSE_MEMORY);
    return frl_can_work(&m->scan, quote, plain.len, pattern->fixed, pattern->per_byte) &&
           pattern->matches(plain.text, plain.len, m->scan.top);
}
