/* The questions that a table can ask about a string or a number. */
#include "frl_frames.h"

bool frl_test_bound(frl_machine *m, const frl_test *test) {
    return frl_reaches_bound(&m->token.number, test);
}

bool frl_test_integer(frl_machine *m, const frl_test *test) {
    (void)test;
    return frl_number_is_integer(&m->token.number);
}

bool frl_test_length(frl_machine *m, const frl_test *test) {
    const size_t least = (size_t)test->small;
    return m->token.text.len + m->dropped >= least && frl_token_length(m) >= least;
}

bool frl_test_among(frl_machine *m, const frl_test *test) {
    const frl_enum_table *listed = test->operand;
    const frl_lexicon values = FRL_LEXICON(listed, values, listed->count);
    return frl_look_up(m, &values, 0) < listed->count;
}

const char *frl_short_token(frl_machine *m, char *buffer, size_t size, size_t *len) {
    const frl_text *text = &m->token.text;
    *len = text->escaped ? frl_unescape(buffer, size, text->at, text->len) : text->len;
    return *len > size ? NULL : text->escaped ? buffer : text->at;
}

const char *frl_long_token(frl_machine *m, size_t *len) {
    const frl_str plain = frl_plain(&m->scan, m->token.text);
    if (!plain.text) frl_fail_token(m, FRL_NO_SPACE);
    *len = plain.len;
    return plain.text;
}
