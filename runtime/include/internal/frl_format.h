/* The constraints of formats that a DFA holds poorly. Each function takes text that has passed its format's
 * grammar. They are inline so that a program links only those of the formats it asserts. */
#ifndef FRL_FORMAT_H
#define FRL_FORMAT_H

#include <stdbool.h>
#include <stddef.h>

#include "../frl_time.h"

/* "hh:mm" in minutes. */
FRL_INLINE int frl_clock_minutes(const char *clock) {
    return ((clock[0] - '0') * 10 + (clock[1] - '0')) * 60 + (clock[3] - '0') * 10 + (clock[4] - '0');
}

/* A 60th second exists only in the last minute of a UTC day. */
FRL_INLINE bool frl_time_is_possible(const char *text, size_t len) {
    if (FRL_LIKELY(text[sizeof "hh:mm:" - 1] != '6')) return true;
    int minute = frl_clock_minutes(text);
    if (text[len - 1] != 'Z' && text[len - 1] != 'z') {
        const char *offset = text + len - (sizeof "+hh:mm" - 1);
        minute += offset[0] == '+' ? -frl_clock_minutes(offset + 1) : frl_clock_minutes(offset + 1);
    }
    return minute == -1 || minute == 24 * 60 - 1;
}

/* The lengths that DNS allows a name and each of its labels. */
FRL_INLINE bool frl_hostname_fits(const char *text, size_t len) {
    const size_t longest_name = 253, longest_label = 63;
    if (len <= longest_label) return true;
    if (len > longest_name) return false;
    size_t label_len = 0;
    for (size_t at = 0; at < len; at++) {
        label_len = text[at] == '.' ? 0 : label_len + 1;
        if (label_len > longest_label) return false;
    }
    return true;
}

#endif
