/* Checks a string: its escapes and its UTF-8. */
#include "internal/frl_string.h"

#include "frl_escape.h"
#include "frl_stops.h"

/* The first byte from `p` on that needs a look, or `end`. */
#if FRL_VECTOR
FRL_INLINE const char *next_stop(frl_scan *s, const char *p) {
    while (p < s->end) {
        if ((size_t)(p - s->window) >= s->window_len) frl_mark_stops(s, p);
        for (const char *limit = s->window + s->window_len;; p += 56) {
            const uint64_t stops = frl_stops_from(s, p, 0);
            if (stops) return p + __builtin_ctzll(stops);
            if (limit - p <= 56) break;
        }
        p = s->window + s->window_len;
    }
    return p;
}

/* Most texts are ASCII, so the vector unit checks UTF-8 only from the first byte that is not. */
FRL_INLINE bool starts_marking_utf8(frl_scan *s, const char *p) {
    if (s->marks_utf8) return false;
    s->marks_utf8 = true;
    frl_mark_stops(s, p);
    return true;
}
#else
#define starts_marking_utf8(s, p) false

FRL_INLINE const char *next_stop(const frl_scan *s, const char *p) {
    /* Flipping bit 1 swaps the quote with the space, which puts it right above the control characters. */
    const size_t ones = SIZE_MAX / 255;
    for (size_t word; FRL_FOR_SPEED && (size_t)(s->end - p) >= sizeof word; p += sizeof word) {
        memcpy(&word, p, sizeof word);
        if ((word | ((word ^ ones * 2) - ones * 0x21) | ((word ^ ones * '\\') - ones)) & ones * 0x80) break;
    }
    for (const char *end = s->end; p < end; p++) {
        const int c = *(const signed char *)p;
        if (c > '"' ? c == '\\' : c == '"' || c < ' ') break;
    }
    return p;
}
#endif

/* Text that only stops too early is blamed on the end of the input, not on the sequence at `p`. */
static const char *fail_sequence(frl_scan *s, const char *p, const char *fault, frl_status status) {
    s->cut = (uint8_t)(fault - p);
    return fault == s->end ? frl_fail(s, fault, FRL_INVALID_JSON) : frl_fail(s, p, status);
}

/* Unicode, table 3-7. */
FRL_INLINE const char *pass_utf8(frl_scan *s, const char *p) {
    unsigned lead = (unsigned char)*p;
    if (lead < 0xc2 || lead > 0xf4) return frl_fail(s, p, FRL_INVALID_JSON);
    unsigned low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    unsigned high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    const char *tail = p + 1;
    for (; lead & 0x40; lead <<= 1, tail++, low = 0x80, high = 0xbf)
        if (tail == s->end || (unsigned char)*tail < low || (unsigned char)*tail > high)
            return fail_sequence(s, p, tail, FRL_INVALID_JSON);
    return tail;
}

/* Whether the four bytes at `p` are hex digits. */
FRL_INLINE bool are_hex(const char *p) {
    const uint32_t ones = 0x01010101;
    uint32_t word = frl_load32(p);
    uint32_t lower = word | ones * 0x20;
    uint32_t digits = (word + ones * (0x80 - '0')) & ~(word + ones * (0x7f - '9'));
    uint32_t letters = (lower + ones * (0x80 - 'a')) & ~(lower + ones * (0x7f - 'f'));
    return ((digits | letters) & ~word & ones * 0x80) == ones * 0x80;
}

/* Returns the first byte that does not fit \uXXXX: six bytes on, if all do. */
static const char *follow_unit(const char *p, const char *end, uint32_t *unit) {
    *unit = 0;
    if (FRL_FOR_SPEED && end - p >= 6 && p[0] == '\\' && p[1] == 'u' && are_hex(p + 2)) {
        *unit = frl_unit_at(p);
        return p + 6;
    }
    for (int i = 0; i < 6 && p < end; i++, p++) {
        if (i < 2 ? *p != "\\u"[i] : !frl_is_hex(*p)) break;
        if (i >= 2) *unit = *unit << 4 | frl_hex_value(*p);
    }
    return p;
}

FRL_INLINE const char *pass_escape(frl_scan *s, const char *p) {
    if (FRL_FOR_SPEED && s->end - p >= 6 && p[1] == 'u' && are_hex(p + 2) && (p[2] | 0x20) != 'd')
        return p + 6;
    if (s->end - p >= 2 && frl_short_escape(p[1])) return p + 2;
    uint32_t unit;
    const char *after = follow_unit(p, s->end, &unit);
    if (after - p < 6) return fail_sequence(s, p, after, FRL_INVALID_JSON);
    if (frl_is_low_surrogate(unit)) return frl_fail(s, p, FRL_INVALID_UNICODE);
    if (!frl_is_high_surrogate(unit)) return after;

    after = follow_unit(after, s->end, &unit);
    if (after - p < 12) return fail_sequence(s, p, after, FRL_INVALID_UNICODE);
    return frl_is_low_surrogate(unit) ? after : frl_fail(s, p, FRL_INVALID_UNICODE);
}

const char *frl_string_end(frl_scan *s, const char *p) {
    s->escaped = false;
    while ((p = next_stop(s, p)) < s->end) {
        if (*p == '"') return p;
        if (*p == '\\') {
            s->escaped = true;
            FRL_TRY(p = pass_escape(s, p));
        } else if (!starts_marking_utf8(s, p)) {
            FRL_TRY(p = pass_utf8(s, p)); /* A control character is no lead byte, and fails there. */
        }
    }
    return frl_fail(s, p, FRL_INVALID_JSON);
}
