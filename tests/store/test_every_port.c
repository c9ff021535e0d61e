/* The suite and the model, on the POSIX port and on ports of the two other sorts. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for nftw. */

#include "memory_medium.h"
#include "posix_medium.h"
#include "store_model.h"
#include "store_suite.h"

static void set_mishaps(uint64_t seed) {
    memory_deliver_late(true);
    memory.mishaps = seed;
}

static void test_on_posix(void) {
    run_store_suite(&ON_POSIX);
    run_store_duels(&ON_POSIX);
    run_store_model(&ON_POSIX, 12, NULL);
}

int main(void) {
    run_store_suite(&WITH_ONE_LOCK);
    run_store_suite(&WITHOUT_LOCKS);
    run_store_duels(&WITH_ONE_LOCK);
    run_store_duels(&WITHOUT_LOCKS);
    run_store_model(&WITH_ONE_LOCK, 20, NULL);
    run_store_model(&WITHOUT_LOCKS, 40, NULL);
    run_store_model(&WITHOUT_LOCKS, 80, set_mishaps);
    in_scratch_folder(test_on_posix);
}
