/* How a lease gets its secret. */
#ifndef FRL_LEASE_H
#define FRL_LEASE_H

#include "frl_capability.h"

/* Copies the secret into the arena. Fails only with FRL_NO_SPACE. */
frl_status frli_lease_seal(frl_context *cx, frl_lease *lease, frl_str secret);

#endif
