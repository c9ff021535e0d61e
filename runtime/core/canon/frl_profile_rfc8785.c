/* The profile that admits doubles. It has a file of its own, so that the others link no floating point. */
#include "frl_canon.h"
#include "internal/frl_double.h"

#include <string.h>

/* A double keeps any 15 digits, so the usual short decimal is its own canonical spelling. That has no
 * exponent and no trailing zero, and is not below 0.000001. */
FRL_INLINE bool is_short_decimal(const frl_number *number) {
    if (number->exponent >= 0 || number->digits >= UINT64_C(1000000000000000)) return false;
    const char *last = number->text + number->len - 1;
    const char *point = last;
    while (*point >= '0' && *point <= '9' && point > number->text) point--;
    return *point == '.' && *last != '0' && (number->text[number->negative] != '0' || number->exponent >= -6);
}

static size_t write_number(char *out, const frl_number *number) {
    if (frl_number_is_safe_integer(number) || (FRL_FOR_SPEED && is_short_decimal(number))) {
        memcpy(out, number->text, number->len);
        return number->len;
    }
    double value = 0;
    (void)frl_number_to_double(number, &value); /* The profile has admitted it. */
    return frl_double_write(out, value);
}

const frl_profile frl_profile_rfc8785 = {"jcs-rfc8785-v1", frl_number_is_rfc8785, write_number};

static bool is_named(const frl_profile *profile, const char *name, size_t len) {
    size_t same = 0;
    while (same < len && profile->name[same] && profile->name[same] == name[same]) same++;
    return same == len && !profile->name[same];
}

const frl_profile *frl_profile_named(const char *name, size_t len) {
    static const frl_profile *const profiles[] = {&frl_profile_safe_integer, &frl_profile_integer64,
                                                  &frl_profile_rfc8785, NULL};
    const frl_profile *const *found = profiles;
    while (*found && !is_named(*found, name, len)) found++;
    return *found;
}
