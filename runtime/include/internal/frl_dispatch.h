/* Serves the calls that pick one of a library's messages at run time. */
#ifndef FRL_DISPATCH_H
#define FRL_DISPATCH_H

#include "../frl_value.h"

/* The position of the name that is `text` followed by `ending`, or `count`. */
FRL_INLINE size_t frl_find_message(const frl_str *names, size_t count, const char *text, size_t len,
                                   const char *ending) {
    size_t ending_len = strlen(ending);
    for (size_t i = 0; i < count; i++) {
        const char *name = names[i].text;
        if (names[i].len < len || names[i].len - len != ending_len) continue;
        if ((len == 0 || memcmp(name, text, len) == 0) && memcmp(name + len, ending, ending_len) == 0)
            return i;
    }
    return count;
}

/* For a variant that names none of the messages. */
FRL_INLINE frl_status frl_refuse_variant(frl_context *cx) {
    cx->error = (frl_error){.status = FRL_UNKNOWN_KIND};
    return FRL_UNKNOWN_KIND;
}

#endif
