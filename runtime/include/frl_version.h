/* The runtime's release, and the generated code that it serves. */
#ifndef FRL_VERSION_H
#define FRL_VERSION_H

#define FRL_VERSION_MAJOR 0
#define FRL_VERSION_MINOR 1
#define FRL_VERSION_PATCH 0
#define FRL_VERSION_STRING "0.1.0"

/* For #if: release 1.2.3 is 10203. */
#define FRL_VERSION (FRL_VERSION_MAJOR * 10000 + FRL_VERSION_MINOR * 100 + FRL_VERSION_PATCH)

/* A digest of the headers that generated code includes, written by `make regen`. Generated code states the
 * value that it was written for, and a mismatch stops the compiler. */
#define FRL_GEN_ABI 0x99b9e589

#endif
