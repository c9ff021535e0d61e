/* The profile that admits doubles. It has a file of its own, so that the others link no floating point. */
#include "frl_double.h"
#include "frl_value.h"

static size_t write_number(char *out, const frl_number *number) {
    if (frl_number_is_safe_integer(number)) {
        memcpy(out, number->text, number->len);
        return number->len;
    }
    double value = 0;
    (void)frl_number_to_double(number, &value); /* The profile has admitted it. */
    return frl_double_write(out, value);
}

const frl_profile frl_profile_rfc8785 = {"jcs-rfc8785-v1", frl_number_is_rfc8785, write_number};

const frl_profile *frl_profile_named(const char *name, size_t len) {
    static const frl_profile *const profiles[] = {&frl_profile_safe_integer, &frl_profile_integer64,
                                                  &frl_profile_rfc8785, NULL};
    const frl_profile *const *found = profiles;
    while (*found && !frl_same_text((*found)->name, strlen((*found)->name), name, len)) found++;
    return *found;
}
