/* Threads share one store on a file system that is not thread-safe. TSan watches the port's mutex. */
#define _DEFAULT_SOURCE

#include "simulated_flash.h"

#include <pthread.h>

enum { THREADS = 4, ROUNDS = 5 };

static pthread_mutex_t mutex;
static session shared;
static sample samples[THREADS][ROUNDS];

static void lock(void *user) {
    pthread_mutex_lock(&mutex);
    flash_lock(user);
}

static void unlock(void *user) {
    flash_unlock(user);
    pthread_mutex_unlock(&mutex);
}

static void *work(void *own_samples) {
    char memory[16 << 10];
    frl_job job = {.store = shared.job.store, .memory = memory, .memory_size = sizeof memory};
    const sample *own = own_samples;
    for (size_t i = 0; i < ROUNDS; i++) {
        EXPECT(FRL_OK, put_record(&job, own[i].record.json));
        if (i > 0) EXPECT(FRL_OK, frl_store_tombstone(&job, own[i - 1].id));
        EXPECT(FRL_OK, collect(&job, NULL));
        EXPECT(FRL_OK, get_record(&job, own[i].id, own[i].record.json));
    }
    return NULL;
}

int main(void) {
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&mutex, &recursive);
    simulated_flash.lock = lock;
    simulated_flash.unlock = unlock;
    for (unsigned i = 0; i < THREADS * ROUNDS; i++)
        make_sample(&samples[i / ROUNDS][i % ROUNDS], i, text_of("a"), text_of("b"));
    EXPECT(FRL_OK, begin_session(&shared, &on_flash.medium, "store", FRL_STORE_CREATE));

    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, work, samples[i]) == 0, "thread %zu", i);
    for (size_t i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);

    frl_census census = census_of(&shared.job);
    CHECK(census.parts[FRL_PART_BODY] == THREADS && census.orphaned == 0, "%u bodies stay",
          (unsigned)census.parts[FRL_PART_BODY]);
    end_session(&shared);
}
