#include "internal/frl_skim.h"

enum { UNQUOTED, QUOTED, AFTER_BACKSLASH };

FRL_TINY const char *next_bracket_or_quote(const char *p, const char *end) {
    static const bool matters[256] = {
        ['"'] = true, ['\\'] = true, ['['] = true, [']'] = true, ['{'] = true, ['}'] = true};
    while (p < end && !matters[(unsigned char)*p]) p++;
    return p;
}

const char *frl_skim(frl_skimmer *restrict k, const char *p, const char *end) {
    while (p < end) {
        const char c = *p++;
        if (k->quoting == AFTER_BACKSLASH)
            k->quoting = QUOTED;
        else if (c == '"')
            k->quoting ^= QUOTED;
        else if (k->quoting == UNQUOTED)
            k->depth += (uint32_t)((c | 0x20) == '{') - ((c | 0x20) == '}');
        else if (c == '\\')
            k->quoting = AFTER_BACKSLASH;
        if (frl_is_outside(k)) return p;
        if (FRL_FOR_SPEED && k->quoting != AFTER_BACKSLASH) p = next_bracket_or_quote(p, end);
    }
    return NULL;
}
