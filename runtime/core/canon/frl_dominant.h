/* Note [dominant item]. Nested arrays under uniqueItems would have their text read again at each level. But
 * an item that is far larger than all the others equals none of them, so it can be left unread. What is still
 * read again lies in an item of at most a fixed share of its array, which bounds the work by n log n. */
#ifndef FRL_DOMINANT_H
#define FRL_DOMINANT_H

#include "frl_core.h"

/* Looks among the `count` items of the accepted array from `start` to `end` for an array or object that is
 * too large to equal any other item. Gives its text, from one separator to the next, or no text. */
frl_str frl_dominant_item(const char *start, const char *end, size_t count);

#endif
