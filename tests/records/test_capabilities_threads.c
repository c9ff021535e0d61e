/* Of the threads that race to spend one token, one wins. */
#define _POSIX_C_SOURCE 200809L

#include "capability_fixture.h"

#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 8, ROUNDS = 200 };

static fixture f;
static pthread_barrier_t barrier;
static char tokens[ROUNDS][FRL_TOKEN_SIZE];
static atomic_uint winners[ROUNDS];

/* The barrier singles out one thread in each round, which issues the token. */
static void *race(void *unused) {
    char memory[1 << 15];
    frl_context cx;
    for (size_t round = 0; round < ROUNDS; round++) {
        frl_context_init(&cx, memory, sizeof memory);
        if (pthread_barrier_wait(&barrier) != 0) EXPECT(FRL_OK, issue_at(&cx, tokens[round], &f, in_time));
        pthread_barrier_wait(&barrier);
        frl_lease lease;
        frl_status status = frl_capability_resolve(&cx, &lease, &f.provider, frl_str_of(tokens[round]),
                                                   &granted_use, in_time);
        CHECK(status == FRL_OK || status == FRL_CAPABILITY_INVALID, "%s", frl_status_name(status));
        winners[round] += status == FRL_OK;
        frl_lease_release(&lease);
    }
    return unused;
}

int main(void) {
    open_fixture(&f);
    CHECK(pthread_barrier_init(&barrier, NULL, THREADS) == 0, "the barrier");
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, race, NULL) == 0, "thread %zu", i);
    for (size_t i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    for (size_t round = 0; round < ROUNDS; round++)
        CHECK(winners[round] == 1, "round %zu has %u winners", round, winners[round]);
    return 0;
}
