/* The profile that admits doubles. */
#include "frl_binary.h"
#include "internal/frl_double.h"

bool frl_number_is_rfc8785(const frl_number *n) {
    if (FRL_FOR_SPEED && frl_surely_fits_double(n)) return true;
    double value;
    return frl_number_to_double(n, &value);
}
