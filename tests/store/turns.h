/* Runs threads one at a time on any port, and switches between them at seeded calls of the port. A seed
 * therefore always gives the same race, and what the threads share needs no lock. */
#ifndef TURNS_H
#define TURNS_H

#include "medium.h"

#include <pthread.h>
#include <semaphore.h>

enum { ACTORS = 5, MOST_HELD = 4 * ACTORS, PAUSE_ODDS = 12, LONGEST_PAUSE = 500 };

static struct turns {
    frl_storage_port real; /* Only its functions are used. */
    uint64_t random, clock;
    uint64_t only_pause; /* If not 0: the one call, counted from 1, at which a thread waits for the others. */
    bool is_running;
    size_t current;
    struct actor {
        sem_t wake;
        uint64_t due; /* UINT64_MAX once it has finished. */
    } actors[ACTORS];
    /* Waiting inside the real port would stop every thread, so they wait here. */
    struct held_lock {
        const void *object;
        char name[FRL_NAME_SIZE];
    } held[MOST_HELD];
    void (*act)(size_t actor);
} turns;

static inline unsigned choose(size_t count) {
    return (unsigned)(next_random(&turns.random) % count);
}

static void pause_until(uint64_t due) {
    size_t self = turns.current;
    turns.actors[self].due = due;
    for (size_t i = 0; i < ACTORS; i++)
        if (turns.actors[i].due < turns.actors[turns.current].due) turns.current = i;
    size_t next = turns.current;
    if (turns.actors[next].due > turns.clock) turns.clock = turns.actors[next].due;
    if (next == self) return;
    sem_post(&turns.actors[next].wake);
    if (due != UINT64_MAX) sem_wait(&turns.actors[self].wake);
}

static void maybe_pause(void) {
    turns.clock++;
    if (!turns.is_running) return;
    if (turns.only_pause == turns.clock) pause_until(turns.clock + LONGEST_PAUSE);
    if (!turns.only_pause && choose(PAUSE_ODDS) == 0)
        pause_until(turns.clock + choose(1 + choose(LONGEST_PAUSE)));
}

static frl_status turn_to_list(void *user, const char *folder, frl_visitor *visit, void *visitor) {
    maybe_pause();
    return turns.real.list(user, folder, visit, visitor);
}

static frl_status turn_to_find(void *user, frl_object_facts *facts, frl_place place) {
    maybe_pause();
    return turns.real.find(user, facts, place);
}

static frl_status turn_to_remove(void *user, frl_place place) {
    maybe_pause();
    return turns.real.remove(user, place);
}

static frl_status turn_to_open(void *user, void *object, frl_object_facts *facts, frl_place place) {
    maybe_pause();
    frl_status status = turns.real.open(user, object, facts, place);
    maybe_pause();
    return status;
}

static frl_status turn_to_publish(void *object) {
    maybe_pause();
    return turns.real.publish(object);
}

static frl_status turn_to_replace(void *object, const frl_object_tag *old) {
    maybe_pause();
    return turns.real.replace(object, old);
}

static bool is_held(const char *name) {
    for (size_t i = 0; i < MOST_HELD; i++)
        if (turns.held[i].object && (turns.real.has_one_lock || strcmp(turns.held[i].name, name) == 0))
            return true;
    return false;
}

static frl_status turn_to_lock(void *user, void *object, frl_place place) {
    maybe_pause();
    for (unsigned waits = 0; is_held(place.name); waits++) {
        CHECK(turns.is_running && waits < 100000, "a deadlock");
        pause_until(turns.clock + 40);
    }
    frl_status status = turns.real.lock(user, object, place);
    struct held_lock *slot = turns.held;
    while (slot->object) slot++;
    if (status == FRL_OK) slot->object = object;
    snprintf(slot->name, sizeof slot->name, "%s", place.name);
    return status;
}

static void close_in_turn(void *object) {
    turns.real.close(object);
    for (size_t i = 0; i < MOST_HELD; i++)
        if (turns.held[i].object == object) turns.held[i].object = NULL;
}

static inline void take_turns_on(frl_storage_port *storage) {
    turns.real = *storage;
    storage->list = turn_to_list;
    storage->find = turn_to_find;
    storage->remove = turn_to_remove;
    storage->open = turn_to_open;
    storage->publish = turn_to_publish;
    storage->replace = turn_to_replace;
    storage->close = close_in_turn;
    if (storage->lock) storage->lock = turn_to_lock;
}

static void *run_actor(void *self) {
    sem_wait(&((struct actor *)self)->wake);
    turns.act(turns.current);
    pause_until(UINT64_MAX);
    return NULL;
}

static inline void run_in_turns(void (*act)(size_t actor), uint64_t seed) {
    pthread_t threads[ACTORS];
    turns.act = act;
    turns.random = seed;
    turns.clock = turns.current = 0;
    turns.is_running = true;
    for (size_t i = 0; i < ACTORS; i++) {
        turns.actors[i].due = 0;
        CHECK(sem_init(&turns.actors[i].wake, 0, 0) == 0 &&
                  pthread_create(&threads[i], NULL, run_actor, &turns.actors[i]) == 0,
              "thread %zu", i);
    }
    sem_post(&turns.actors[0].wake);
    for (size_t i = 0; i < ACTORS; i++) pthread_join(threads[i], NULL);
    turns.is_running = false;
}

#endif
