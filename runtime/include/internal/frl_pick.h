/* Picks members out of an object's text, with no index and no copy. */
#ifndef FRL_PICK_H
#define FRL_PICK_H

#include "../frl_value.h"

typedef struct frl_pick {
    const char *name; /* Set by the caller. */
    const char *at;   /* The opening quote of the member's name; NULL if it is absent. */
    frl_json value;   /* Points into the object's text. */
} frl_pick;

/* Fills in each pick. With `others`, it reads on to the end and counts the members that nobody asked for;
 * without, it stops once all are found. FRL_SCHEMA_VALIDATION if the text is no object. This is no
 * validation: it overlooks repeated names at the top. It needs FRL_JSON_MEMORY(object.len), and keeps none.
 */
FRL_NODISCARD frl_status frl_pick_members(frl_context *cx, frl_pick *picks, size_t count, size_t *others,
                                          frl_json object);

/* The value without quotes and escapes, and with no NUL; `text` is NULL if it is absent or no string. It
 * points into the object's text, or into the arena if it had escapes. Fails only with FRL_NO_SPACE. */
FRL_NODISCARD frl_status frl_pick_string(frl_context *cx, frl_str *out, const frl_pick *pick);

#define FRL_NO_INDEX SIZE_MAX

/* Sets the context's error to `status` at a member of the object, or at an item of that member unless `index`
 * is FRL_NO_INDEX, and returns `status`. If `member` is NULL or absent, the error is at the whole object. */
frl_status frl_fail_at_member(frl_context *cx, frl_status status, frl_json object, const char *member,
                              size_t index);

#endif
