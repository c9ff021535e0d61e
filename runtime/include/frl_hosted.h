/* Ports for POSIX systems, in the library ferrule::hosted. Each links only if it is named. */
#ifndef FRL_HOSTED_H
#define FRL_HOSTED_H

#include "frl_ports.h"

#ifdef __cplusplus
extern "C" {
#endif

extern const frl_hash_port frl_hosted_blake2b_256; /* libb2 */
extern const frl_hash_port frl_hosted_sha256;      /* libmd, or OpenSSL under FERRULE_OPENSSL */
extern const frl_hash_port frl_hosted_sha1;        /* libmd */
extern const frl_clock_port frl_hosted_clock;
extern const frl_entropy_port frl_hosted_entropy;
extern const frl_lock_port frl_hosted_lock;       /* One mutex for the process, which a fork leaves free. */
extern const frl_unicode_port frl_hosted_unicode; /* utf8proc, which uses the heap */

/* All of the above. */
extern const frl_ports frl_hosted_ports;

#ifdef __cplusplus
}
#endif

#endif
