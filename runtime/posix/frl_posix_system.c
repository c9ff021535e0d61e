/* The only file of the store that calls the system. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for syscall. */

#include "frl_posix.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/random.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <sys/vfs.h>
#endif

_Static_assert(sizeof(off_t) >= 8, "bodies may pass 2 GiB: compile with -D_FILE_OFFSET_BITS=64");

static int open_at(int folder, const char *name, int flags, mode_t mode) {
    return openat(folder, name, flags, mode);
}

static ssize_t read_at(int file, void *buf, size_t cap, uint64_t offset) {
    return pread(file, buf, cap, (off_t)offset);
}

static int flush(int file) {
#ifdef F_FULLFSYNC
    /* On macOS, fsync leaves the bytes in the drive's cache. */
    if (fcntl(file, F_FULLFSYNC) == 0) return 0;
    if (errno != ENOTSUP && errno != ENOTTY && errno != EINVAL) return -1;
#endif
    return fsync(file);
}

static int rename_exclusive(int folder, const char *name, const char *new_name) {
#if defined(SYS_renameat2)
    enum { NO_REPLACE = 1 }; /* The kernel's RENAME_NOREPLACE, for which musl has neither name nor call. */
    return (int)syscall(SYS_renameat2, folder, name, folder, new_name, NO_REPLACE);
#elif defined(RENAME_EXCL)
    return renameatx_np(folder, name, folder, new_name, RENAME_EXCL);
#else
    (void)folder, (void)name, (void)new_name;
    errno = ENOSYS;
    return -1;
#endif
}

static int list(int folder, bool (*visit)(void *user, const char *name), void *user) {
    /* The stream takes over its descriptor, and a duplicate would share its position with other threads. */
    int own = openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (own < 0) return -1;
    DIR *stream = fdopendir(own);
    int error = stream ? 0 : errno;
    while (stream) {
        errno = 0;
        const struct dirent *entry = readdir(stream);
        error = entry ? 0 : errno;
        if (!entry) break;
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            !visit(user, entry->d_name))
            break;
    }
    if (stream)
        closedir(stream);
    else
        close(own);
    errno = error;
    return error ? -1 : 0;
}

#ifdef __linux__
/* FUSE and some network file systems do not pass the call on. Before Linux 5.8 it reported no failure. */
static bool trusts_syncfs(int folder) {
    struct utsname kernel;
    if (uname(&kernel) != 0 || strverscmp(kernel.release, "5.8") < 0) return false;
    const uint32_t ext4 = 0xEF53, xfs = 0x58465342, btrfs = 0x9123683E, f2fs = 0xF2F52010;
    struct statfs facts;
    uint32_t type = fstatfs(folder, &facts) == 0 ? (uint32_t)facts.f_type : 0;
    return type == ext4 || type == xfs || type == btrfs || type == f2fs;
}
#endif

const frl_system frl_posix_system = {
    .openat = open_at,
    .close = close,
    .pread = read_at,
    .write = write,
    .fsync = flush,
    .flock = flock,
    .fchmod = fchmod,
    .fstat = fstat,
    .fstatat = fstatat,
    .mkdirat = mkdirat,
    .linkat = linkat,
    .unlinkat = unlinkat,
    .renameat = renameat,
    .rename_exclusive = rename_exclusive,
    .list = list,
    .getentropy = getentropy,
#ifdef __linux__
    .trusts_syncfs = trusts_syncfs,
    .syncfs = syncfs,
#endif
};
