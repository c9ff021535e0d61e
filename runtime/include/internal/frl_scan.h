/* The scanner's state, its failures and its memory. For generated code and the runtime.
 *
 * Note [cursor]. A function that reads a value takes `p` at the value's first byte, which is never whitespace
 * and lies before `end`. It returns the byte after the value, or records an error and returns NULL. */
#ifndef FRL_SCAN_H
#define FRL_SCAN_H

#include "../frl_core.h"
#include "frl_number.h"

#include <string.h>

#define FRL_TRY(cursor)                                                                                      \
    do {                                                                                                     \
        if (FRL_UNLIKELY(!(cursor))) return NULL;                                                            \
    } while (0)

#define FRL_WINDOW 2048 /* Bytes of input that one `stops` covers. */

typedef bool frl_number_test(const frl_number *number);

typedef struct frl_scan frl_scan;
struct frl_scan {
    const char *start, *end;
    const char *roomy;  /* Three bytes can be read at any cursor before this one. */
    unsigned char *top; /* Memory from here to `arena` is free. */
    uint32_t origin;    /* The offset of `start` in the document: 0, unless this is a stream. */
    uint32_t depth_left;
    unsigned char
        *arena;   /* Apart from `top`, or compilers copy both at once, which waits for earlier stores. */
    bool escaped; /* Second result of frl_string_end. */
    uint8_t cut;  /* If that meets the end inside a character: how many of its bytes it has read. */
    uint16_t buffer_size;
    char *buffer; /* On the entry point's stack, for frl_plain. */
    frl_number_test *admits;
    /* NULL without a profile. A pointer keeps the check out of programs that have none. */
    const char *(*check_number)(frl_scan *s, const char *p, const frl_number *number, const char *after);
    /* The first inexact number's offset plus one; 0 if none can be confirmed. See note [rounding]. */
    uint32_t rounded_at;
    struct frl_names *wide; /* See note [wide objects]. */
    struct frl_memo *memo;  /* See note [probing]. */
    frl_context *cx;
#if FRL_VECTOR_TARGET
    const char *window; /* See note [stops]. */
    size_t window_len;
    uintptr_t stops_base; /* Plus a byte's address over 8, it is the address of that byte's bit. */
    bool marks_utf8;      /* The text has proved to hold more than ASCII. */
    uint64_t stops[FRL_WINDOW / 64 + 2];
#endif
};

/* The two halves of frl_begin, for a stream: takes the context's memory; and turns to some text. */
void frl_scan_init(frl_scan *s, frl_context *cx);
void frl_aim(frl_scan *s, const char *text, size_t len, uint32_t origin);

/* Starts a document: returns the cursor at its value, or NULL. */
const char *frl_begin(frl_scan *s, frl_context *cx, const char *json, size_t len);

/* Admits only the numbers of a profile from here on. */
void frl_restrict(frl_scan *s, frl_number_test *admits);

/* Ends a document, given what the reader of its value returned. */
frl_status frl_finish(frl_scan *s, const char *p);

FRL_COLD void frl_set_error(frl_scan *s, const char *at, frl_status status);

/* Each of these records an error and returns NULL or false, in a way that lets the compiler see it. */
FRL_TINY const char *frl_fail(frl_scan *s, const char *at, frl_status status) {
    frl_set_error(s, at, status);
    return NULL;
}

FRL_TINY bool frl_no_space(frl_scan *s, const char *at, frl_cause cause) {
    frl_set_error(s, at, FRL_NO_SPACE);
    s->cx->error.cause = cause;
    return false;
}

FRL_INLINE size_t frl_room(const frl_scan *s) {
    return (size_t)(s->arena - s->top);
}

/* Counts the memory in use, and `borrowed` bytes of what is free, toward frl_context_peak. */
FRL_TINY void frl_track_peak(frl_scan *s, size_t borrowed) {
    frl_track_room(s->cx, (size_t)(s->arena - s->top) - borrowed);
}

/* Gives back the scratch from `top` up. */
FRL_INLINE void frl_release(frl_scan *s, unsigned char *top) {
    frl_track_peak(s, 0);
    s->top = top;
}

#define FRL_ALIGNED(size) (((size) + 7U) & ~(size_t)7)

/* Takes scratch, which the caller gives back with frl_release. `at` is the place to blame. */
FRL_INLINE void *frl_push(frl_scan *s, const char *at, size_t size) {
    unsigned char *taken = s->top;
    if (FRL_UNLIKELY(frl_room(s) < FRL_ALIGNED(size))) {
        frl_fail(s, at, FRL_NO_SPACE);
        return NULL;
    }
    s->top = taken + FRL_ALIGNED(size);
    return taken;
}

/* These read in the machine's byte order, at any alignment. */
FRL_INLINE uint32_t frl_load32(const void *p) {
    uint32_t word;
    memcpy(&word, p, sizeof word);
    return word;
}

FRL_INLINE uint64_t frl_load64(const void *p) {
    uint64_t word;
    memcpy(&word, p, sizeof word);
    return word;
}

#endif
