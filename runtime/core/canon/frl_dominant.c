/* Walks into an array from both ends, until all the other items lie behind. See note [dominant item]. */
#include "frl_dominant.h"

#include "../number/frl_arithmetic.h"
#include "internal/frl_scan.h"

/* Equal values have as many brackets and separators, and as many bytes in their strings once those are
 * unescaped. A weight counts both, in sixths, since an escape can take six bytes to spell one. */
enum { MARK_WEIGHT = 6, SHORTEST_ARRAY = 128, MANY_ITEMS = 64 };

typedef struct walker {
    const char *at; /* The next byte. */
    const char
        *boundary;   /* The last of the array's own commas that it passed, or else the array's bracket. */
    ptrdiff_t depth; /* Zero between items. */
    size_t weight;   /* Of what it has seen of this item. */
    bool in_string, in_container;
} walker;

typedef struct items_passed {
    size_t count;
    size_t longest_container;
} items_passed;

FRL_INLINE bool holds_byte(uint64_t word, unsigned char byte) {
    word ^= FRL_EACH_BYTE(byte);
    return ((word - FRL_EACH_BYTE(1)) & ~word & FRL_EACH_BYTE(0x80)) != 0;
}

/* Most arrays hold no other, and need no walk. */
static bool may_hold_array(const char *start, const char *end) {
    for (const char *p = start + 1; end - p > 8; p += 8)
        if (holds_byte(frl_load64(p), '[')) return true;
    return false;
}

FRL_INLINE void walk_string(walker *w, ptrdiff_t direction) {
    uint64_t word = frl_load64(direction > 0 ? w->at : w->at - 7);
    ptrdiff_t taken = 1;
    if (!holds_byte(word, '"') && !holds_byte(word, '\\'))
        taken = 8;
    else if (direction > 0 && *w->at == '\\')
        taken = 2;
    else if (*w->at == '"' && (direction > 0 || w->at[-1] != '\\'))
        w->in_string = false;
    w->at += taken * direction;
    if (w->in_string) w->weight += (size_t)taken;
}

/* `direction` is 1 or -1. */
FRL_INLINE void walk_on(walker *w, ptrdiff_t direction, items_passed *passed) {
    if (w->in_string) {
        walk_string(w, direction);
        return;
    }
    char byte = *w->at;
    if (byte == ',' && w->depth == 0) {
        size_t len = (size_t)((w->at - w->boundary) * direction);
        if (w->in_container && len > passed->longest_container) passed->longest_container = len;
        passed->count++;
        *w = (walker){.at = w->at, .boundary = w->at};
    } else if (byte == ',' || byte == ':') {
        w->weight += MARK_WEIGHT;
    } else if ((byte | 0x20) == '{' || (byte | 0x20) == '}') {
        w->depth += (byte | 0x20) == '{' ? 1 : -1;
        w->weight += MARK_WEIGHT;
        w->in_container = true;
    } else {
        w->in_string = byte == '"';
    }
    w->at += direction;
}

frl_str frl_dominant_item(const char *start, const char *end, size_t count) {
    const frl_str none = {NULL, 0};
    size_t len = (size_t)(end - start);
    if (len < SHORTEST_ARRAY || !may_hold_array(start, end)) return none;
    walker front = {.at = start + 1, .boundary = start};
    walker back = {.at = end - 2, .boundary = end - 1};
    items_passed passed = {0, 0};
    while (passed.count + 1 < count || !front.in_container ||
           front.weight / MARK_WEIGHT + back.weight / MARK_WEIGHT <= passed.longest_container) {
        /* Each item that is still to be passed takes at least two bytes. */
        if ((size_t)(back.at - front.at) < len / 2 + 2 * (count - passed.count)) return none;
        /* Among many items of a like size, the first eighth shows that the walk would be in vain. */
        size_t unpassed = (size_t)(back.boundary - front.boundary);
        if (count >= MANY_ITEMS && passed.count <= count / 8 && unpassed < len - len / 16) return none;
        walk_on(&front, 1, &passed);
        walk_on(&back, -1, &passed);
    }
    return (frl_str){front.boundary + 1, (size_t)(back.boundary - front.boundary - 1)};
}
