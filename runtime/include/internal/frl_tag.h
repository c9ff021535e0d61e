/* Finds the tag of a union before the union is read.
 *
 * Note [tags]. Once its tag is known, a union is one plain object or tuple, which is checked and stored in
 * one pass and which a stream need not hold. So the reader first skims to the tag, and passes the members
 * before it by their brackets and quotes alone. A recursive union would skim each byte once for each level
 * above it, so there the search gives up at the first array or object. */
#ifndef FRL_TAG_H
#define FRL_TAG_H

#include "frl_tables.h"
#include "frl_token.h"

typedef struct frl_tag {
    const char *name;  /* Of the member; NULL in a tuple... */
    uint32_t position; /* ...where the tag is this item. */
    bool passes_containers;
    const frl_enum_table *strings; /* Its values: these strings, if any, and then these integers. */
    const int32_t *numbers;
    uint32_t number_count;
} frl_tag;

enum {
    FRL_TAG_ABSENT, /* Or the text is bad before it. */
    FRL_TAG_OTHER,
    FRL_TAG_UNFOUND, /* The search has given up. */
    FRL_TAG_LISTED,  /* The first of the tag's values. The others follow. */
    FRL_TAG_CUT_SHORT = -1
};

/* `p` is at the opening bracket. It records no error. */
int32_t frl_find_tag(frl_scan *s, const char *p, const frl_tag *tag);

/* Dedicated code first tries to spot a tag that is a string, and looks that up by itself. Both functions give
 * the value of the member whose name is spelt `quoted_name`, or NULL if that takes frl_find_tag. Bad text may
 * mislead them, but every variant refuses it. The name must start with a character, such as a letter,
 * that cannot follow a closing quote. */
const char *frl_spot_later_tag(const frl_scan *s, const char *p, const char *quoted_name, size_t len);

/* The string after the name at `p`, if its colon has at most one space after it. */
FRL_INLINE const char *frl_tag_after(const char *p, size_t len) {
    if (p[len] != ':') return NULL;
    if (p[len + 1] == '"') return p + len + 1;
    return p[len + 1] == ' ' && p[len + 2] == '"' ? p + len + 2 : NULL;
}

FRL_INLINE const char *frl_spot_tag(const frl_scan *s, const char *p, const char *quoted_name, size_t len) {
    FRL_TRY(p < s->roomy);
    p = frl_pass_usual_space(s, p + 1);
    FRL_TRY((size_t)(s->end - p) >= len + 3);
    return memcmp(p, quoted_name, len) == 0 ? frl_tag_after(p, len)
                                            : frl_spot_later_tag(s, p, quoted_name, len);
}

#endif
