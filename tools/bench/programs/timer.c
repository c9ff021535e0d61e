/* The main program of every native contender; race.py describes the exchange. */
#define _POSIX_C_SOURCE 200809L

#include "contender.h"
#include "frames.h"

#include <inttypes.h>
#include <time.h>

static uint64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static void take_turn(uint64_t milliseconds, const document *documents, size_t count) {
    /* A pass can be shorter than a reading of the clock, so short ones are timed in runs. */
    const uint64_t shortest_run = 20000;
    uint64_t deadline = nanoseconds() + milliseconds * 1000000U;
    uint64_t best = UINT64_MAX;
    uint64_t passes = 1;
    uint64_t end;
    tally done = {0};
    do {
        uint64_t start = nanoseconds();
        for (uint64_t pass = 0; pass < passes; pass++) done = contender_pass(documents, count);
        end = nanoseconds();
        if ((end - start) / passes < best) best = (end - start) / passes;
        if (end - start < shortest_run) passes++;
    } while (end < deadline);
    printf("%" PRIu64 " %zu %zu\n", best, done.accepted, done.written);
    fflush(stdout);
}

int main(int argc, char **argv) {
    static document documents[1 << 16];
    FILE *input = fopen(argv[argc - 1], "rb");
    CHECK(input, "cannot open %s", argv[argc - 1]);
    size_t count = 0;
    while ((documents[count].json = read_frame(&documents[count].len, input))) {
        count++;
        CHECK(count < COUNT(documents), "too many documents");
    }
    fclose(input);

    contender_prepare(documents, count);
    for (char line[32]; fgets(line, sizeof line, stdin);)
        take_turn(strtoull(line, NULL, 10), documents, count);
    return 0;
}
