#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for mkostemp. */

#include "frl_s3_objects.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static const char *folder(void) {
    const char *named = getenv("TMPDIR");
    return named && *named ? named : "/tmp";
}

static frl_status failure(void) {
    return frli_s3_fail("the private copy in %s (TMPDIR) failed: %s", folder(), strerror(errno));
}

frl_status frli_s3_open_scratch(int *out) {
    frli_s3_text path = {0};
    frli_s3_print(&path, "%s/ferrule.XXXXXX", folder());
    if (path.has_failed) return frli_s3_no_memory();
    *out = mkostemp(path.text, O_CLOEXEC);
    frl_status status = *out >= 0 ? FRL_OK : failure();
    if (*out >= 0) unlink(path.text);
    free(path.text);
    return status;
}

frl_status frli_s3_read_scratch(int file, void *buf, size_t cap, size_t *len, uint64_t offset) {
    ssize_t count;
    do count = pread(file, buf, cap, (off_t)offset);
    while (count < 0 && errno == EINTR);
    *len = count < 0 ? 0 : (size_t)count;
    return count < 0 ? failure() : FRL_OK;
}

frl_status frli_s3_append_scratch(int file, const char *bytes, size_t len) {
    for (size_t done = 0; done < len;) {
        ssize_t count = write(file, bytes + done, len - done);
        if (count < 0 && errno != EINTR) return failure();
        if (count > 0) done += (size_t)count;
    }
    return FRL_OK;
}
