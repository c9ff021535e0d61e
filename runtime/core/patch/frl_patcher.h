/* What applying and making a merge patch (RFC 7396) share: both go through two objects side by side, and into
 * the members that are objects in both. All their texts have been checked. */
#ifndef FRL_PATCHER_H
#define FRL_PATCHER_H

#include "../encode/frl_writer.h"
#include "../value/frl_span.h"

/* A member of the indexed object. */
typedef struct frl_indexed_member {
    uint32_t name : 31; /* The offset of its opening quote. */
    uint32_t is_taken : 1;
} frl_indexed_member;

/* Two open objects, in scratch. One is read in order, and the members of the other are looked up by name. */
typedef struct frl_object_pair {
    struct frl_object_pair *outer;
    const char *read;    /* The cursor in the first; NULL once it has ended, or if there is no such object. */
    const char *indexed; /* The cursor in the second, for those of its members that the first lacks. */
    const char *indexed_start;
    size_t count;
    size_t contents; /* Where the output is after the opening brace. */
    size_t undo;     /* Where it returns to if there are no contents; 0 to keep the empty object. */
    frl_indexed_member members[]; /* Sorted by name. */
} frl_object_pair;

typedef struct frl_patcher {
    frl_writer w;
    frl_json read, indexed;
    frl_object_pair *pair; /* The innermost. */
} frl_patcher;

/* A member of the innermost pair. A value is NULL in the object that lacks it. */
typedef struct frl_paired_member {
    frl_str name; /* With its quotes. */
    frl_json read, indexed;
} frl_paired_member;

FRL_TINY bool frl_is_object(frl_json value) {
    return value.text && *value.text == '{';
}

FRL_TINY bool frl_is_null(frl_json value) {
    return value.text && *value.text == 'n';
}

/* Writes an opening brace. A value that is no object counts as an empty one. */
void frl_open_pair(frl_patcher *p, frl_json read, frl_json indexed);

/* The members of the first object in their order, then the rest of the second's. False after the last. */
bool frl_next_of_pair(frl_patcher *p, frl_paired_member *member);

/* Writes the name and its colon, after a comma if need be. */
void frl_put_member_name(frl_patcher *p, frl_str name);

/* Writes a closing brace, or takes an empty object back. */
void frl_close_pair(frl_patcher *p);

#endif
