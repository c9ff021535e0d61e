/* UUIDv7 (RFC 9562). Within a millisecond, the 74 random bits count up. */
#include "frl_id_text.h"

#include "internal/layers/frl_result.h"

#define TIME_LIMIT (UINT64_C(1) << 48)
#define LOW_MASK ((UINT64_C(1) << 62) - 1)
#define HIGH_MASK 0xfffU

/* Takes the low 74 bits of ten bytes, read as one big-endian number. */
static bool draw(frl_id_generator *next) {
    const frl_entropy_port *entropy = next->ports->entropy;
    uint8_t bytes[10];
    if (!entropy || !entropy->fill(entropy->user, bytes, sizeof bytes)) return false;
    uint64_t low = 0;
    for (size_t i = 2; i < sizeof bytes; i++) low = low << 8 | bytes[i];
    next->random_low = low & LOW_MASK;
    next->random_high =
        (uint16_t)(((uint64_t)bytes[0] << 10 | (uint64_t)bytes[1] << 2 | low >> 62) & HIGH_MASK);
    return true;
}

static void count_up(frl_id_generator *next) {
    next->random_low = (next->random_low + 1) & LOW_MASK;
    if (next->random_low > 0) return;
    next->random_high = (uint16_t)((next->random_high + 1U) & HIGH_MASK);
    if (next->random_high == 0) next->unix_ms++;
}

static frl_status advance(frl_id_generator *next) {
    const frl_clock_port *clock = next->ports->clock;
    const frl_lock_port *lock = next->ports->lock;
    int64_t reading;
    if (!clock || !clock->now(clock->user, &reading) || reading < 0) return FRL_CLOCK_RANGE;
    uint64_t generation = lock && lock->generation ? lock->generation(lock->user) : 0;

    bool is_later = !next->has_last || (uint64_t)reading > next->unix_ms;
    if (is_later || generation != next->generation) {
        /* A forked process draws new random bits, and takes the next millisecond to stay above its parent's
         * IDs. */
        next->unix_ms = is_later ? (uint64_t)reading : next->unix_ms + 1;
        if (!draw(next)) return FRL_ENTROPY_RANGE;
    } else {
        count_up(next);
    }
    next->has_last = true;
    next->generation = generation;
    return next->unix_ms < TIME_LIMIT ? FRL_OK : FRL_CLOCK_RANGE;
}

static frl_uuid uuid_of(const frl_id_generator *state) {
    frl_uuid uuid;
    uint64_t high = state->unix_ms << 16 | state->random_high;
    for (int i = 0; i < 8; i++) {
        uuid.bytes[i] = (uint8_t)(high >> (56 - 8 * i));
        uuid.bytes[8 + i] = (uint8_t)(state->random_low >> (56 - 8 * i));
    }
    return uuid;
}

/* Leaves `ports` alone, since other threads read it before they take the lock. */
static void keep(frl_id_generator *generator, const frl_id_generator *next) {
    generator->has_last = true;
    generator->random_high = next->random_high;
    generator->random_low = next->random_low;
    generator->unix_ms = next->unix_ms;
    generator->generation = next->generation;
}

frl_status frl_id_new(frl_id_generator *generator, char *out, size_t cap, const char *prefix) {
    FRL_REQUIRE(frli_id_prepare(cap, prefix));
    const frl_lock_port *lock = generator->ports->lock;
    if (lock) lock->acquire(lock->user);
    frl_id_generator next = *generator;
    frl_status status = advance(&next);
    if (status == FRL_OK) keep(generator, &next);
    if (lock) lock->release(lock->user);
    if (status == FRL_OK) frli_id_write(out, prefix, uuid_of(&next), FRL_NATIVE);
    return status;
}
