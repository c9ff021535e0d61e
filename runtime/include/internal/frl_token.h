/* Reads punctuation, literals and numbers. See note [cursor]. */
#ifndef FRL_TOKEN_H
#define FRL_TOKEN_H

#include "frl_scan.h"

/* The general forms, which the inline functions below only shorten. */
const char *frl_seek_token(frl_scan *s, const char *p);
const char *frl_seek_colon(frl_scan *s, const char *p);
const char *frl_seek_first(frl_scan *s, const char *p, char closer, bool *more);
const char *frl_seek_next(frl_scan *s, const char *p, char closer, bool *more);
const char *frl_read_literal(frl_scan *s, const char *p);

FRL_INLINE bool frl_is_space(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

FRL_INLINE bool frl_is_visible(char c) {
    return (unsigned char)c > ' ';
}

FRL_INLINE bool frl_is_number(char c) {
    /* A sign is hard to predict, so it gets no branch of its own. '.' and '/' lie between it and the digits.
     */
    return (unsigned char)(c - '-') <= '9' - '-' && (c | 1) != '/';
}

FRL_INLINE bool frl_is_boolean(char c) {
    return (c - 't') * (c - 'f') == 0; /* Compilers turn two comparisons into two branches. */
}

/* Passes the line feed at `p` and the indentation after it. Each place in the code mostly meets one depth, so
 * these branches are guessed well, and nothing waits for them as it would for a count of the spaces. */
FRL_INLINE const char *frl_pass_indentation(const frl_scan *s, const char *p) {
    for (p++; s->end - p > 4 && frl_load32(p) == frl_load32("    ");) p += 4;
    return p < s->roomy && memcmp(p, "  ", 2) == 0 ? p + 2 : p;
}

/* Passes one space, or a line feed and its indentation, if `p` is at either. */
FRL_INLINE const char *frl_pass_usual_space(const frl_scan *s, const char *p) {
    if (*p == ' ') return p + 1;
    return *p == '\n' ? frl_pass_indentation(s, p) : p;
}

/* From a line feed to the next token. */
FRL_INLINE const char *frl_pass_line(frl_scan *s, const char *p) {
    p = frl_pass_indentation(s, p);
    return FRL_LIKELY(p < s->end && frl_is_visible(*p)) ? p : frl_seek_token(s, p);
}

/* From the end of a member's name to its value. */
FRL_INLINE const char *frl_colon(frl_scan *s, const char *p) {
    if (FRL_FOR_SPEED && FRL_LIKELY(p < s->roomy && *p == ':')) {
        if (frl_is_visible(p[1])) return p + 1;
        if (FRL_LIKELY(p[1] == ' ' && frl_is_visible(p[2]))) return p + 2;
    }
    return frl_seek_colon(s, p);
}

/* frl_first and frl_next drive the loop over an array or object. While `*more`, the cursor is at an item or a
 * member. After that it is past the closing bracket, or NULL. */
FRL_INLINE const char *frl_first(frl_scan *s, const char *p, char closer, bool *more) {
    if (!FRL_FOR_SPEED) return frl_seek_first(s, p, closer, more);
    if (FRL_LIKELY(p < s->roomy && s->depth_left > 0 && (frl_is_visible(p[1]) || p[1] == '\n'))) {
        *more = false;
        if (*++p == '\n') FRL_TRY(p = frl_pass_line(s, p));
        if (*p == closer) return p + 1;
        s->depth_left--;
        *more = true;
        return p;
    }
    bool found; /* Keeps the caller's flag in a register. */
    p = frl_seek_first(s, p, closer, &found);
    *more = found;
    return p;
}

FRL_INLINE const char *frl_next(frl_scan *s, const char *p, char closer, bool *more) {
    if (!FRL_FOR_SPEED) return frl_seek_next(s, p, closer, more);
    if (FRL_LIKELY(p < s->roomy) && *p == ',') {
        *more = true;
        if (frl_is_visible(p[1])) return p + 1;
        if (p[1] == ' ' && FRL_LIKELY(frl_is_visible(p[2]))) return p + 2;
        p = FRL_LIKELY(p[1] == '\n') ? frl_pass_line(s, p + 1) : frl_seek_token(s, p + 1);
        *more = p != NULL;
        return p;
    }
    *more = false;
    if (FRL_LIKELY(p < s->end)) {
        if (*p == '\n') FRL_TRY(p = frl_pass_line(s, p));
        if (FRL_LIKELY(*p == closer)) {
            s->depth_left++;
            return p + 1;
        }
    }
    bool found;
    p = frl_seek_next(s, p, closer, &found);
    *more = found;
    return p;
}

/* `*p` is 't' or 'f'. Which one is hard to predict, so this does not branch on it. */
FRL_INLINE const char *frl_boolean(frl_scan *s, const char *p) {
    size_t is_false = (unsigned char)*p < 't';
    if (FRL_FOR_SPEED &&
        FRL_LIKELY(s->end - p >= 5 && frl_load32(p + is_false) == frl_load32(&"truealse"[4 * is_false])))
        return p + 4 + is_false;
    return frl_read_literal(s, p);
}

FRL_INLINE const char *frl_null(frl_scan *s, const char *p) {
    if (FRL_FOR_SPEED && FRL_LIKELY(s->end - p >= 4 && memcmp(p, "null", 4) == 0)) return p + 4;
    return frl_read_literal(s, p);
}

/* Passes the commonest number, a few plain digits, which every profile admits. Gives NULL for all else. */
FRL_INLINE const char *frl_pass_digits(const frl_scan *s, const char *p) {
#if FRL_VECTOR && FRL_FOR_SPEED
    const uint64_t ones = UINT64_MAX / 255;
    if (FRL_UNLIKELY(s->end - p < 8)) return NULL;
    if (frl_is_lone_digit(p)) return p + 1;
    uint64_t word = frl_load64(p) ^ ones * '0';
    uint64_t others = (word | (word + ones * (0x80 - 10))) & ones * 0x80;
    size_t len = others ? (unsigned)__builtin_ctzll(others) / 8 : 0;
    bool is_whole = (len > 0) & (p[len] != '.') & ((p[len] | 0x20) != 'e') & ((*p != '0') | (len == 1));
    if (FRL_LIKELY(is_whole)) return p + len;
#else
    (void)s, (void)p;
#endif
    return NULL;
}

FRL_INLINE const char *frl_read_number(frl_scan *s, const char *p, frl_number *number) {
    const char *after = frl_number_read(number, p, s->end);
    if (FRL_UNLIKELY(s->check_number)) return s->check_number(s, p, number, after);
    return FRL_LIKELY(number->len > 0) ? after : frl_fail(s, after, FRL_INVALID_JSON);
}

/* Any value that is no array or object, or else a syntax error. */
const char *frl_skip_scalar(frl_scan *s, const char *p);

/* A number, or else what frl_skip_scalar takes. */
FRL_INLINE const char *frl_skip_number(frl_scan *s, const char *p) {
    const char *after = frl_pass_digits(s, p);
    if (FRL_FOR_SPEED && !after && !s->check_number) after = frl_number_skip(p, s->end);
    return FRL_LIKELY(after) ? after : frl_skip_scalar(s, p);
}

/* An array or object. It needs scratch for the objects inside, and does not recurse. */
const char *frl_skip_container(frl_scan *s, const char *p);

/* Any value. */
FRL_INLINE const char *frl_skip(frl_scan *s, const char *p) {
    return *p == '{' || *p == '[' ? frl_skip_container(s, p) : frl_skip_scalar(s, p);
}

#endif
