/* Exponents of any length, worked on as text. */
#include "frl_decimal.h"

frl_long_exponent frl_long_exponent_of(const frl_number *n) {
    const char *p = n->text;
    const char *end = p + n->len;
    while (p < end && (*p | 0x20) != 'e') p++;
    int sign = p < end && p[1] == '-' ? -1 : 1;
    while (p < end && (*p < '0' || *p > '9')) p++;
    int64_t clamped = 0;
    for (const char *digit = p; digit < end; digit++) clamped = frl_exponent_append(clamped, *digit - '0');
    return (frl_long_exponent){p, (size_t)(end - p), sign, n->exponent - sign * clamped};
}

/* Places count from 1 at the right. */
static int signed_digit(const frl_long_exponent *exponent, size_t place) {
    return place > exponent->count ? 0 : exponent->sign * (exponent->digits[exponent->count - place] - '0');
}

int64_t frl_long_exponent_gap(const frl_long_exponent *a, const frl_long_exponent *b) {
    int64_t gap = 0;
    /* Once the gap is large, further digits only make it larger. */
    for (size_t place = a->count > b->count ? a->count : b->count;
         place > 0 && gap > -FRL_EXPONENT_CLAMP && gap < FRL_EXPONENT_CLAMP; place--)
        gap = gap * 10 + signed_digit(a, place) - signed_digit(b, place);
    return gap + a->offset - b->offset;
}
