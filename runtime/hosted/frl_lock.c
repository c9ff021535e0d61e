/* A fork waits for the mutex, so that no child inherits it from a thread that the child does not have. */
#include "frl_hosted.h"

#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static uint64_t forks;

static void lock(void) {
    pthread_mutex_lock(&mutex);
}

static void unlock(void) {
    pthread_mutex_unlock(&mutex);
}

static void enter_child(void) {
    forks++;
    unlock();
}

static void watch_forks(void) {
    if (pthread_atfork(lock, unlock, enter_child) != 0) abort(); /* Going on could repeat IDs. */
}

static void acquire(void *user) {
    (void)user;
    pthread_once(&once, watch_forks);
    lock();
}

static void release(void *user) {
    (void)user;
    unlock();
}

static uint64_t generation(void *user) {
    (void)user;
    return forks;
}

const frl_lock_port frl_hosted_lock = {NULL, acquire, release, generation};
