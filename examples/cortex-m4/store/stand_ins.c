#include "stand_ins.h"

/* From the start of 2026, a millisecond at each reading. */
static bool tick(void *user, int64_t *unix_ms) {
    (void)user;
    static uint32_t readings;
    *unix_ms = INT64_C(1767225600000) + readings++;
    return true;
}

static bool count_up(void *user, uint8_t *bytes, size_t len) {
    (void)user;
    static uint8_t next;
    for (size_t i = 0; i < len; i++) bytes[i] = next++;
    return true;
}

const frl_clock_port stand_in_clock = {.now = tick};
const frl_entropy_port stand_in_entropy = {.fill = count_up};
