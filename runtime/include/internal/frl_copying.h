/* All that dedicated code calls to copy and to compare. A copy starts as the struct's own bytes, in scratch,
 * and each pointer in it then gets a block of its own. After a failure nothing has changed, and the tables
 * find out what is wrong. */
#ifndef FRL_COPYING_H
#define FRL_COPYING_H

#include "../frl_json.h"
#include "frl_output.h"

/* The free memory. */
typedef struct frl_copier {
    unsigned char *low, *arena;
} frl_copier;

/* Gives the bytes to work on, or NULL. */
FRL_TINY void *frl_copy_begin(frl_copier *c, const frl_context *cx, const void *in, size_t size) {
    if (FRL_ALIGNED(size) > (size_t)(cx->arena - cx->low)) return NULL;
    *c = (frl_copier){cx->low + FRL_ALIGNED(size), cx->arena};
    return memcpy(cx->low, in, size);
}

FRL_TINY frl_status frl_copy_end(const frl_copier *c, frl_context *cx, void *out, size_t size) {
    memcpy(out, cx->low, size);
    frl_track_room(cx, (size_t)(c->arena - c->low));
    cx->arena = c->arena;
    cx->error = (frl_error){.status = FRL_OK};
    return FRL_OK;
}

/* Each gives NULL or false if there is no room, or if the original is not sound. */
void *frl_own_block(frl_copier *c, const void *block, size_t size);
bool frl_own_list(frl_copier *c, void *list, size_t item_size);
bool frl_own_text(frl_copier *c, void *string); /* An frl_str or an frl_json. */
bool frl_own_members(frl_copier *c, frl_members *members);

/* What is absent or null keeps no pointer, since a setter could bring it back after the original is gone. */
#define FRL_CLEAR(value) (memset(&(value), 0, sizeof(value)), true)

bool frl_same_bytes(const char *a, const char *b, size_t len);

#define FRL_SAME_TEXT(a, b) ((a).len == (b).len && frl_same_bytes((a).text, (b).text, (a).len))
#define FRL_SAME_INLINE_TEXT(a, b) ((a).len < sizeof(a).text && FRL_SAME_TEXT(a, b))
#define FRL_SAME_JSON(a, b) (FRL_SAME_TEXT(a, b) || frl_json_equal(a, b))
#define FRL_SAME_BITS(a, b) (memcmp(&(a), &(b), sizeof(a)) == 0)

/* The entry that has the name of `wanted`, or NULL. That is mostly the one at `index`. */
const void *frl_same_entry(const void *entries, size_t count, size_t size, size_t index,
                           const frl_str *wanted);

bool frl_same_members(const frl_members *a, const frl_members *b);

#endif
