/* One generator, shared by threads and kept across forks. */
#define _POSIX_C_SOURCE 200809L

#include "check.h"
#include "frl_hosted.h"
#include "frl_id.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 8, EACH = 2000, CHILDREN = 16 };

typedef char id_text[FRL_ID_SIZE(1)];

static frl_id_generator generator;
static id_text ids[THREADS * EACH + CHILDREN];

/* With the clock at a standstill, a child that went on counting would repeat its parent. */
static bool stopped_clock(void *user, int64_t *unix_ms) {
    (void)user;
    *unix_ms = 1000;
    return true;
}

static void *mint_many(void *first) {
    id_text *own = first;
    for (size_t i = 0; i < EACH; i++) {
        CHECK(frl_id_new(&generator, own[i], sizeof *own, "t") == FRL_OK, "ID %zu", i);
        CHECK(i == 0 || strcmp(own[i - 1], own[i]) < 0, "%s does not rise", own[i]);
    }
    return NULL;
}

static void mint_in_child(id_text id) {
    id_text before;
    int ends[2];
    CHECK(frl_id_new(&generator, before, sizeof before, "t") == FRL_OK && pipe(ends) == 0, "before the fork");
    pid_t child = fork();
    if (child == 0) {
        alarm(20); /* Ends a child that inherited a held lock. */
        _exit(frl_id_new(&generator, id, sizeof before, "t") != FRL_OK ||
              write(ends[1], id, sizeof before) < 0);
    }
    close(ends[1]);
    CHECK(read(ends[0], id, sizeof before) == sizeof before && waitpid(child, NULL, 0) == child,
          "the child failed");
    close(ends[0]);
    CHECK(strcmp(before, id) < 0, "%s does not rise", id);
}

static int compare(const void *a, const void *b) {
    return strcmp(a, b);
}

int main(void) {
    frl_ports ports = frl_hosted_ports;
    ports.clock = &(frl_clock_port){NULL, stopped_clock};
    generator.ports = &ports;
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, mint_many, ids + i * EACH) == 0, "thread %zu", i);
    for (size_t i = 0; i < CHILDREN; i++) mint_in_child(ids[COUNT(ids) - 1 - i]);
    for (size_t i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    qsort(ids, COUNT(ids), sizeof *ids, compare);
    for (size_t i = 1; i < COUNT(ids); i++) CHECK(strcmp(ids[i - 1], ids[i]) != 0, "%s repeats", ids[i]);
    return 0;
}
