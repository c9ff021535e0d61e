/* A hash port for a board without a hash unit. One that has a unit, or mbedTLS, would call that instead. */
#ifndef SHA256_H
#define SHA256_H

#include "frl_ports.h"

extern const frl_hash_port sha256_port;

#endif
