/* The profiles that admit only integers, whose spelling is then already canonical. */
#include "frl_canon.h"
#include "internal/frl_number.h"

const frl_profile frl_profile_safe_integer = {"jcs-rfc8785-integer-v1", frl_number_is_safe_integer, NULL};
const frl_profile frl_profile_integer64 = {"jcs-integer64-v1", frl_number_is_integer64, NULL};
