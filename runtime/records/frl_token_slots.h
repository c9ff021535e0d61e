/* A provider's unspent tokens. Only these calls take its lock. */
#ifndef FRL_TOKEN_SLOTS_H
#define FRL_TOKEN_SLOTS_H

#include "frl_capability.h"
#include "frl_time.h"

/* Mints a token, and keeps it with a copy of the grant. `token` is written only on success. */
frl_status frli_slots_add(frl_provider *provider, char token[FRL_TOKEN_SIZE], frl_json grant, frl_time expiry,
                          frl_time now);

/* Forgets the token and moves its grant to `grant`, in one step. Returns the grant's length, or 0 if the
 * token is unknown or spent. */
size_t frli_slots_spend(frl_provider *provider, char *grant, frl_str token);

#endif
