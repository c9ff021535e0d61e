/* Numbers as whole counts of their last decimal, exactly. */
#include "internal/frl_convert.h"
#include "internal/frl_parse.h"

typedef enum scaling { SCALED_EXACTLY, SCALED_ROUNDED, SCALED_TOO_LARGE } scaling;

/* Gives the number's magnitude times 10^decimals, rounded half up. */
static scaling scale_magnitude(uint64_t *out, const frl_number *number, unsigned decimals) {
    uint64_t magnitude = number->digits;
    int64_t shift = number->exponent + decimals;
    bool is_exact = number->tail_count == 0;
    unsigned dropped = 0; /* The first digit that is lost. */
    if (!is_exact) dropped = (unsigned)(number->tail[*number->tail == '.'] - '0');
    for (; shift > 0 && magnitude > 0; shift--) {
        if (magnitude > UINT64_MAX / 10 || !is_exact) return SCALED_TOO_LARGE;
        magnitude *= 10;
    }
    for (; shift < 0 && (magnitude > 0 || dropped > 0); shift++) {
        dropped = (unsigned)(magnitude % 10);
        is_exact = is_exact && dropped == 0;
        magnitude /= 10;
    }
    if (magnitude > INT64_MAX) return SCALED_TOO_LARGE;
    *out = magnitude + (dropped >= 5);
    if (*out > INT64_MAX) return SCALED_TOO_LARGE;
    return is_exact ? SCALED_EXACTLY : SCALED_ROUNDED;
}

FRL_INLINE bool fits_fixed_point(int64_t value, const frl_fixed_point *format) {
    const unsigned bits = 8U * format->size - format->is_signed;
    if (value < 0 && !format->is_signed) return false;
    return bits >= 63 || (uint64_t)(value < 0 ? ~value : value) >> bits == 0;
}

bool frl_decode_fixed_point(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    const frl_fixed_point *format = setting;
    const frl_number *number = &token->number;
    uint64_t magnitude;
    const scaling outcome = scale_magnitude(&magnitude, number, format->decimals);
    if (outcome == SCALED_TOO_LARGE) return frl_no_space(s, number->text, FRL_CAUSE_FIXED_RANGE);
    if (outcome == SCALED_ROUNDED && !format->rounds)
        return frl_no_space(s, number->text, FRL_CAUSE_DECIMALS);
    int64_t value = number->negative ? -(int64_t)magnitude : (int64_t)magnitude;
    if (value < format->least) value = format->least;
    if (value > format->most) value = format->most;
    if (!fits_fixed_point(value, format)) return frl_no_space(s, number->text, FRL_CAUSE_FIXED_RANGE);
    switch (format->size) {
    case 1: *(uint8_t *)out = (uint8_t)value; break;
    case 2: *(uint16_t *)out = (uint16_t)value; break;
    case 4: *(uint32_t *)out = (uint32_t)value; break;
    default: *(uint64_t *)out = (uint64_t)value; break;
    }
    return true;
}

/* Returns the magnitude. */
FRL_INLINE uint64_t load_fixed_point(bool *is_negative, const void *value, const frl_fixed_point *format) {
    const unsigned unused_bits = 64 - 8U * format->size;
    const uint64_t bits = format->size == 1   ? *(const uint8_t *)value
                          : format->size == 2 ? *(const uint16_t *)value
                          : format->size == 4 ? *(const uint32_t *)value
                                              : *(const uint64_t *)value;
    *is_negative = format->is_signed && (bits << unused_bits) >> 63;
    return *is_negative ? (0 - bits) << unused_bits >> unused_bits : bits;
}

/* The text is canonical: it has no trailing zero, and below a millionth it has an exponent. */
bool frl_encode_fixed_point(frl_writer *w, const void *value, const void *setting) {
    static const char leading[] = "0.00000";
    const frl_fixed_point *format = setting;
    char digits[FRL_NUMBER_TEXT_MAX];
    bool is_negative;
    const uint64_t magnitude = load_fixed_point(&is_negative, value, format);
    size_t count = frl_uint64_write(digits, magnitude);
    int whole = magnitude > 0 ? (int)count - format->decimals : 1; /* Digits before the point. */
    while (count > 1 && (int)count > whole && digits[count - 1] == '0') count--;

    const int exponent = whole < -5 ? whole - 1 : 0;
    if (exponent < 0) whole = 1;
    if (is_negative) frl_put(w, "-", 1);
    const size_t before = whole > 0 ? (size_t)whole : 0;
    if (whole > 0) frl_put(w, digits, before);
    if (whole <= 0) frl_put(w, leading, (size_t)(2 - whole));
    if (whole > 0 && count > before) frl_put(w, ".", 1);
    frl_put(w, digits + before, count - before);
    if (exponent < 0) {
        frl_put(w, "e-", 2);
        frl_put(w, digits, frl_uint64_write(digits, (uint64_t)-exponent));
    }
    return true;
}
