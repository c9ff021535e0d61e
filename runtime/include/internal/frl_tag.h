/* Finds the tag of a union before the union is read.
 *
 * Note [tags]. Once its tag is known, a union is one plain object or tuple, which is checked and stored in
 * one pass and which a stream need not hold. So the reader first skims to the tag, and passes the members
 * before it by their brackets and quotes alone. A recursive union would skim each byte once for each level
 * above it, so there the search gives up at the first array or object. */
#ifndef FRL_TAG_H
#define FRL_TAG_H

#include "frl_tables.h"

typedef struct frl_tag {
    const char *name;  /* Of the member; NULL in a tuple... */
    uint32_t position; /* ...where the tag is this item. */
    bool passes_containers;
    const frl_enum_table *words; /* Its values: these strings, if any, and then these integers. */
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

#endif
