#define _DEFAULT_SOURCE

#include "frl_hosted.h"

/* C libraries differ in which of these declares getentropy. */
#include <sys/random.h>
#include <unistd.h>

static bool fill(void *user, uint8_t *bytes, size_t len) {
    (void)user;
    return getentropy(bytes, len) == 0;
}

const frl_entropy_port frl_hosted_entropy = {NULL, fill};
