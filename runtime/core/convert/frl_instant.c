/* RFC 3339 times as Unix milliseconds. */
#include "internal/frl_convert.h"
#include "internal/frl_parse.h"

/* It allows 22 decimals. A stream keeps more than this of any string without taking memory. */
enum { LONGEST_INSTANT = 48 };

FRL_INLINE bool is_whole_ms(frl_time time) {
    bool is_whole = time.nanoseconds < 1000000000 && time.nanoseconds % 1000000 == 0;
    for (size_t i = 0; i < time.finer.len; i++) is_whole = is_whole && time.finer.text[i] == '0';
    return is_whole;
}

static bool store_instant(frl_scan *s, int64_t *out, const frl_text *text, bool rounds) {
    char plain[LONGEST_INSTANT];
    const frl_str spelt = {text->escaped ? plain : text->at,
                           text->escaped ? frl_copy_plain(plain, sizeof plain, text) : text->len};
    frl_time time;
    if (spelt.len > sizeof plain || frl_time_parse(&time, spelt) != FRL_OK)
        return frl_no_space(s, text->at - 1, FRL_CAUSE_NOT_A_TIME);
    if (!rounds && !is_whole_ms(time)) return frl_no_space(s, text->at - 1, FRL_CAUSE_FINER_TIME);
    *out = frl_time_to_ms(time);
    return (*out >= FRL_TIME_MS_MIN && *out <= FRL_TIME_MS_MAX) ||
           frl_no_space(s, text->at - 1, FRL_CAUSE_TIME_RANGE);
}

bool frl_decode_instant(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    (void)setting;
    return store_instant(s, out, &token->text, false);
}

bool frl_decode_rounded_instant(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    (void)setting;
    return store_instant(s, out, &token->text, true);
}

bool frl_encode_instant(frl_writer *w, const void *value, const void *setting) {
    char text[1 + FRL_TIME_MS_SIZE] = "\"";
    (void)setting;
    if (frl_time_format_ms(text + 1, *(const int64_t *)value) != FRL_OK)
        return frl_writer_fail(w, FRL_SCHEMA_VALIDATION, FRL_CAUSE_TIME_RANGE);
    const size_t len = text[FRL_TIME_SIZE] == '\0' ? FRL_TIME_SIZE : FRL_TIME_MS_SIZE;
    text[len] = '"';
    frl_put(w, text, len + 1);
    return true;
}
