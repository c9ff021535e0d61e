/* Reads strings. See note [cursor].
 *
 * Note [stops]. Finding a closing quote is the scanner's longest chain of dependent steps. So the vector unit
 * runs ahead and marks, one bit per byte of a window of input, each byte that a string cannot simply pass: a
 * quote, a backslash, a control character, or UTF-8 that it could not vouch for. Most strings then end at the
 * next set bit, and generated code holds no vector instruction. */
#ifndef FRL_STRING_H
#define FRL_STRING_H

#include "frl_scan.h"

/* A string as the input spells it, between its quotes. */
typedef struct frl_text {
    const char *at;
    size_t len;
    bool escaped;
} frl_text;

/* From a character boundary inside a string to its closing quote. Sets s->escaped. */
const char *frl_string_end(frl_scan *s, const char *p);

#if FRL_VECTOR
/* The stops of at least 56 bytes from `p + skipped` on, the first lowest. `p` must lie in the window. */
FRL_TINY uint64_t frl_stops_from(const frl_scan *s, const char *p, unsigned skipped) {
    const void *bits =
        (const void *)(s->stops_base + (uintptr_t)p / 8); /* NOLINT(performance-no-int-to-ptr) */
    return frl_load64(bits) >> ((uintptr_t)p % 8 + skipped);
}
#endif

/* `*p` is the opening quote. Passes a string that ends at the next stop, as most do; else gives NULL. */
FRL_INLINE const char *frl_short_string(const frl_scan *s, const char *p, size_t *len) {
#if FRL_VECTOR && FRL_FOR_SPEED
    if (FRL_UNLIKELY((size_t)(p - s->window) >= s->window_len)) return NULL;
    const uint64_t stops = frl_stops_from(s, p, 1);
    const char *after_empty = p + 2;
    __asm__("" : "+r"(after_empty)); /* Keeps this addition from waiting for the length. */
    if (FRL_UNLIKELY(!stops)) return NULL;
    *len = (unsigned)__builtin_ctzll(stops);
    const char *after = after_empty + *len;
    if (!after) __builtin_unreachable();
    if (FRL_LIKELY((after_empty - 1)[*len] == '"')) return after;
#else
    (void)s, (void)p, (void)len;
#endif
    return NULL;
}

/* The same for any string. */
FRL_INLINE const char *frl_string(frl_scan *s, const char *p, frl_text *text) {
    const char *after = frl_short_string(s, p, &text->len);
    text->at = p + 1;
    text->escaped = false;
    if (FRL_LIKELY(after)) return after;
    p = frl_string_end(s, p + 1);
    text->len = p ? (size_t)(p - text->at) : 0;
    text->escaped = s->escaped;
    return p ? p + 1 : NULL;
}

FRL_INLINE const char *frl_skip_string(frl_scan *s, const char *p) {
    frl_text text;
    return frl_string(s, p, &text);
}

/* A member's name. */
FRL_INLINE const char *frl_name(frl_scan *s, const char *p, frl_text *name) {
    if (FRL_LIKELY(*p == '"')) return frl_string(s, p, name);
    if (FRL_FOR_SPEED) *name = (frl_text){p, 0, false}; /* Unread, but at -O1 GCC cannot tell. */
    return frl_fail(s, p, FRL_INVALID_JSON);
}

/* The functions below take text that the scanner has accepted. */

/* Returns the code point at `*p`, escaped or not, and moves past it. */
uint32_t frl_decode(const char **p);

/* The same in text that may have no escapes, where a backslash stands for itself. */
FRL_INLINE uint32_t frl_next_character(const char **p, bool escaped) {
    return **p == '\\' && !escaped ? (unsigned char)*(*p)++ : frl_decode(p);
}

/* Writes up to four bytes of UTF-8 and returns how many. */
size_t frl_put_utf8(char *out, uint32_t code_point);

/* Writes up to six bytes that spell the code point in a string as RFC 8785 does, and returns how many. */
size_t frl_put_escaped(char *out, uint32_t code_point);

/* Returns the whole length, which is at most `len`. It may write to any of the `cap` bytes, and to no more.
 */
size_t frl_unescape(char *out, size_t cap, const char *at, size_t len);

/* The same for text that may have no escapes. */
size_t frl_copy_plain(char *out, size_t cap, const frl_text *text);

size_t frl_count_code_points(const char *at, size_t len);

/* Orders two strings, given after their opening quotes, by UTF-16 code units as RFC 8785 does. */
int frl_compare_strings(const char *a, const char *b);

FRL_INLINE bool frl_has_length(frl_text text, size_t code_points) {
    enum { LONGEST_SPELLING = sizeof "\\ud83d\\ude00" - 1 };
    if (text.len < code_points) return false;
    if (code_points <= 1 || text.len / LONGEST_SPELLING >= code_points) return true;
    return frl_count_code_points(text.at, text.len) >= code_points;
}

/* Gives frl_plain a place on the stack, so that short text needs no memory from the context. */
FRL_TINY void frl_lend_buffer(frl_scan *s, char *buffer, uint16_t size) {
    s->buffer = buffer;
    s->buffer_size = size;
}

frl_str frl_unescape_aside(frl_scan *s, const char *at, size_t len);

/* The text without its escapes, valid until memory is next taken. If neither the entry point's buffer nor the
 * free memory holds it, `text` is NULL and `len` is still right. */
FRL_INLINE frl_str frl_plain(frl_scan *s, frl_text text) {
    if (FRL_UNLIKELY(text.escaped)) return frl_unescape_aside(s, text.at, text.len);
    return (frl_str){text.at, text.len};
}

/* Whether a pattern has room to work at `top`, beside plain text of `len` bytes. If not, this is a failure.
 */
bool frl_can_work(frl_scan *s, const char *at, size_t len, size_t fixed, size_t per_byte);

#endif
