/* All that generated parsers call. Each function that can fail records the error and gives NULL or false. */
#ifndef FRL_PARSE_H
#define FRL_PARSE_H

#include "../frl_value.h"
#include "frl_check.h"
#include "frl_double.h"
#include "frl_machine.h"

/* Ends a parse. On success the arena keeps what was stored; otherwise it is as it was, and `out` is zeroed.
 */
frl_status frl_finish_parse(frl_scan *s, const char *p, void *out, size_t size);

/* Zeroed memory from the arena. `at` is the place to blame, here and below. */
void *frl_take(frl_scan *s, const char *at, size_t size);

/* The calls that take a text in parts get it in registers, where a struct would go through memory. */
bool frl_store_spelt(frl_scan *s, const char *at, size_t len, bool escaped, frl_str *out);

FRL_TINY bool frl_store_string(frl_scan *s, const frl_text *text, frl_str *out) {
    return frl_store_spelt(s, text->at, text->len, text->escaped, out);
}

frl_decoder frl_decode_string;

/* Reads the string at `p`, and stores it. */
const char *frl_parse_string(frl_scan *s, const char *p, frl_str *out);

/* Copies bytes that have no escapes. They may lie in free memory. */
bool frl_store_text(frl_scan *s, const char *at, const char *text, size_t len, frl_str *out);

/* `string` is an FRL_STRING whose text has `size` bytes. */
bool frl_store_inline(frl_scan *s, const frl_text *text, void *string, size_t size);

bool frl_store_json(frl_scan *s, const char *start, const char *end, frl_json *out);

/* For an integer that may outgrow its field. */
FRL_INLINE bool frl_fits(frl_scan *s, const frl_number *number, bool fits) {
    return FRL_LIKELY(fits) || frl_no_space(s, number->text, FRL_CAUSE_INTEGER_RANGE);
}

/* For an integer whose bounds have been checked, and fit 32 bits. */
FRL_INLINE int64_t frl_narrow(const frl_number *number) {
    uint32_t magnitude = (uint32_t)number->digits;
    for (int power = (int)(number->exponent & 15); FRL_UNLIKELY(power > 0); power--) magnitude *= 10;
    return number->negative ? -(int64_t)magnitude : magnitude;
}

/* The items of a list in the arena collect in scratch from `items` up, and move at its closing bracket. This
 * gives the zeroed place of the item at `index`. */
FRL_INLINE void *frl_add_item(frl_scan *s, const char *at, unsigned char *items, size_t index, size_t size) {
    unsigned char *item = items + index * size;
    const size_t end = FRL_ALIGNED(index * size + size);
    if (FRL_UNLIKELY(end > (size_t)(s->arena - items))) {
        frl_no_space(s, at, FRL_CAUSE_MEMORY);
        return NULL;
    }
    s->top = items + end;
    return memset(item, 0, size);
}

/* The items' new place may overlap their old one, so a list needs its size only once. */
void frl_keep_items(frl_scan *s, void *list, unsigned char *items, size_t count, size_t size);

/* So do the entries for undeclared members, each behind its key. An entry starts with its name. */
void *frl_add_spelt_entry(frl_scan *s, frl_names *names, const char *at, size_t len, bool escaped,
                          size_t size);

FRL_TINY void *frl_add_entry(frl_scan *s, frl_names *names, const frl_text *name, size_t size) {
    return frl_add_spelt_entry(s, names, name->at, name->len, name->escaped, size);
}

bool frl_move_entries(frl_scan *s, frl_names *names, void *list, size_t size);

FRL_INLINE bool frl_keep_entries(frl_scan *s, frl_names *names, void *list, size_t size) {
    return s->top == (unsigned char *)names->keys || frl_move_entries(s, names, list, size);
}

/* Note [probing]. A union of several objects, or several arrays, is read twice. The first reading checks it,
 * and leaves a memo of the variant of each such union in it, in the order of the text. The second stores from
 * those memos. */
typedef struct frl_memo {
    uint32_t offset, type, variant;
} frl_memo;

typedef struct frl_probe {
    unsigned char *top, *arena;
} frl_probe;

/* Memos collect in the arena, which a probe does not otherwise use, and then move to scratch. */
frl_probe frl_probe_begin(frl_scan *s);
frl_memo *frl_add_memo(frl_scan *s, const char *at, uint32_t type);
void frl_probe_end(frl_scan *s, frl_probe probe);

/* The variant of the union at `p`, which lies at or after the one last asked for. */
FRL_INLINE uint32_t frl_memoized(frl_scan *s, const char *p, uint32_t type) {
    uint32_t offset = (uint32_t)(p - s->start);
    while (s->memo->offset < offset || s->memo->type != type) s->memo--;
    return s->memo->variant;
}

#endif
