#include "frl_hosted.h"

#include <time.h>

static bool now(void *user, int64_t *unix_ms) {
    (void)user;
    struct timespec reading;
    if (timespec_get(&reading, TIME_UTC) != TIME_UTC) return false;
    *unix_ms = (int64_t)reading.tv_sec * 1000 + reading.tv_nsec / 1000000;
    return true;
}

const frl_clock_port frl_hosted_clock = {NULL, now};
