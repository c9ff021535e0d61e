#include "progress.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_DELAY_MS = 500, INTERVAL_MS = 100 };

static bool is_shown;

static bool is_due(void) {
    static int64_t due_ms;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    int64_t now_ms = (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
    if (due_ms == 0) due_ms = now_ms + FIRST_DELAY_MS;
    if (now_ms < due_ms) return false;
    due_ms = now_ms + INTERVAL_MS;
    return true;
}

void cli_progress(const char *label, uint64_t done, uint64_t total, const char *unit) {
    if (!is_due() || !isatty(STDERR_FILENO)) return;
    /* A line that wraps could not be erased, so the label is cut. */
    fprintf(stderr, "\r\033[K%.40s: %" PRIu64, label, done);
    if (total > 0) fprintf(stderr, " of %" PRIu64, total);
    fprintf(stderr, " %s", unit);
    is_shown = true;
}

void cli_progress_clear(void) {
    if (is_shown) fputs("\r\033[K", stderr);
    is_shown = false;
}
