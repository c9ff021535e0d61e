/* Git is asked once for all its paths. No path reaches it, so none can be taken for a pattern. */
#define _DEFAULT_SOURCE

#include "frl_files.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static bool start_git(pid_t *child, const char *root, int output) {
    /* A file system monitor is a program that the repository's own configuration would choose. */
    char *const arguments[] = {"git",      "-C", (char *)root, "-c", "core.fsmonitor=false",
                               "ls-files", "-z", NULL};
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0) return false;
    bool has_started =
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) == 0 &&
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0) == 0 &&
        posix_spawnp(child, "git", &actions, NULL, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return has_started;
}

static bool has_succeeded(pid_t child) {
    int status;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR) return false;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

frli_tracked frli_tracked_list(const char *root) {
    frli_tracked tracked = {0};
    int ends[2];
    if (pipe(ends) != 0) return tracked;
    /* If Git inherited the read end, it could block for ever once we stop reading. */
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    pid_t child;
    bool has_started = start_git(&child, root, ends[1]);
    close(ends[1]);
    size_t len;
    tracked.listing = frli_read_all(ends[0], &len);
    if (!has_started || !has_succeeded(child) || !tracked.listing) return tracked;

    size_t count = 0;
    for (size_t at = 0; at < len; at += strlen(tracked.listing + at) + 1) count++;
    tracked.paths = calloc(count + 1, sizeof *tracked.paths);
    if (!tracked.paths) return tracked;
    for (const char *path = tracked.listing; tracked.count < count; path += strlen(path) + 1)
        tracked.paths[tracked.count++] = path;
    qsort(tracked.paths, count, sizeof *tracked.paths, compare_paths);
    return tracked;
}

bool frli_tracked_has(const frli_tracked *tracked, const char *path) {
    return tracked->paths && bsearch(&path, tracked->paths, tracked->count, sizeof path, compare_paths);
}

void frli_tracked_free(frli_tracked *tracked) {
    free(tracked->listing);
    free(tracked->paths);
}
