#define _DEFAULT_SOURCE

#include "frl_files.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

frl_status frli_refuse_file(frl_refusal *why, frl_status status, const char *path, const char *cause) {
    *why = (frl_refusal){.error = {.status = status}, .cause = cause, .path = path};
    return status;
}

char *frli_read_all(int descriptor, size_t *len) {
    char *text = NULL;
    FILE *copy = open_memstream(&text, len);
    int error = copy ? 0 : errno;
    char block[16 << 10];
    for (ssize_t count; !error && (count = read(descriptor, block, sizeof block)) != 0;) {
        if (count < 0 && errno != EINTR) error = errno;
        if (count > 0 && fwrite(block, (size_t)count, 1, copy) != 1) error = ENOMEM;
    }
    if (copy && fclose(copy) != 0) error = ENOMEM;
    close(descriptor);
    if (error) free(text);
    errno = error;
    return error ? NULL : text;
}

/* Rewrites an absolute path without its empty, "." and ".." components. */
static void simplify(char *path) {
    char *end = path;
    for (const char *part = path; *(part += strspn(part, "/"));) {
        frl_str name = {part, strcspn(part, "/")};
        part += name.len;
        if (FRL_EQUALS(name, "..")) {
            while (end > path && *--end != '/') continue;
        } else if (!FRL_EQUALS(name, ".")) {
            *end++ = '/';
            memmove(end, name.text, name.len);
            end += name.len;
        }
    }
    *end = '\0';
}

/* Resolves the links in as much of an absolute path as exists. Returns the errno of the whole path, or 0. */
static int resolve_existing(char resolved[PATH_MAX], char *path) {
    if (realpath(path, resolved)) return 0;
    int error = errno;
    for (char *slash; (slash = strrchr(path, '/'));) {
        *slash = '\0';
        if (realpath(path, resolved)) return error;
    }
    memcpy(resolved, "/", sizeof "/");
    return error;
}

/* The rest of `path` after `root`; NULL if it lies elsewhere. */
static const char *within(const char *root, const char *path) {
    size_t len = root[1] ? strlen(root) : 0;
    if (strncmp(path, root, len) != 0 || (path[len] && path[len] != '/')) return NULL;
    return path + len + (path[len] == '/');
}

frl_status frli_locate_source(frl_legacy_file *source, frl_refusal *why, const char *root, const char *path) {
    char joined[PATH_MAX];
    char resolved[PATH_MAX];
    const char *folder = *path == '/' ? "" : root;
    if (strlen(folder) + strlen(path) + sizeof "/" > PATH_MAX)
        return frli_refuse_file(why, FRL_SOURCE_MANIFEST_INVALID, path, strerror(ENAMETOOLONG));
    stpcpy(stpcpy(stpcpy(joined, folder), "/"), path);
    source->full_path = strdup(joined);
    if (!source->full_path) return frli_refuse_file(why, FRL_INTERNAL_ERROR, path, strerror(ENOMEM));
    simplify(source->full_path);
    source->path = within(root, source->full_path);
    int error = resolve_existing(resolved, joined);
    if (!source->path || !within(root, resolved))
        return frli_refuse_file(why, FRL_PATH_ESCAPE, path, "lies outside the project's root");

    struct stat facts;
    const char *fault = NULL;
    if (error)
        fault = strerror(error);
    else if (strcmp(resolved, source->full_path) != 0)
        fault = "is a link, or lies behind one";
    else if (lstat(resolved, &facts) != 0 || !S_ISREG(facts.st_mode))
        fault = "is no regular file";
    return fault ? frli_refuse_file(why, FRL_SOURCE_MANIFEST_INVALID, path, fault) : FRL_OK;
}
