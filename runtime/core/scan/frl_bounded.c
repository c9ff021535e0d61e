#include "internal/frl_bounded.h"

const char *frl_check_number(frl_scan *s, const char *p, frl_number *number, const frl_number_rule *rule) {
    if (!frl_is_number(*p)) return frl_refuse_unread(s, p, FRL_KW_TYPE, rule->site);
    const char *after = frl_read_number(s, p, number);
    FRL_TRY(after);
    if (rule->integer && !frl_number_is_integer(number)) return frl_refuse(s, p, FRL_KW_TYPE, rule->site);
    if (rule->min_keyword && frl_number_compare(number, rule->min, 0) < (rule->min_keyword != FRL_KW_MINIMUM))
        return frl_refuse(s, p, (frl_keyword)rule->min_keyword, rule->site + 1);
    if (rule->max_keyword &&
        frl_number_compare(number, rule->max, 0) >= (rule->max_keyword == FRL_KW_MAXIMUM))
        return frl_refuse(s, p, (frl_keyword)rule->max_keyword, rule->site + 2);
    return after;
}

const char *frl_check_string(frl_scan *s, const char *p, frl_text *text, const frl_string_rule *rule) {
    if (*p != '"') return frl_refuse_unread(s, p, FRL_KW_TYPE, rule->site);
    const char *after = frl_string(s, p, text);
    FRL_TRY(after);
    /* A count of bytes tells as much where the bounds are loose. */
    size_t count =
        text->len <= rule->max && rule->min <= 1 ? text->len : frl_count_code_points(text->at, text->len);
    if (count < rule->min) return frl_refuse(s, p, FRL_KW_MIN_LENGTH, rule->site + 1);
    return count > rule->max ? frl_refuse(s, p, FRL_KW_MAX_LENGTH, rule->site + 2) : after;
}
