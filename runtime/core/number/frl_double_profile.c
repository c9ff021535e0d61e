/* The profile that admits doubles. */
#include "internal/frl_double.h"

bool frl_number_is_rfc8785(const frl_number *n) {
    /* Far from both ends of the range, only a plain integer beyond 2^53 can be refused. */
    if (FRL_FOR_SPEED && n->exponent > -300 && n->exponent < 280 && (!n->plain || n->digits >> 53 == 0))
        return true;
    double value;
    return frl_number_to_double(n, &value);
}
