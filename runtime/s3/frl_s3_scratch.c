/* A thread writes each full block while the caller fills and hashes the next. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for mkostemp. */

#include "frl_s3_objects.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { BLOCK_SIZE = 2 << 20 };

static const char *folder(void) {
    const char *named = getenv("TMPDIR");
    return named && *named ? named : "/tmp";
}

static frl_status failure(int error) {
    return frli_s3_fail("the private copy in %s (TMPDIR) failed: %s", folder(), strerror(error));
}

frl_status frli_s3_open_scratch(frli_s3_scratch *out) {
    frli_s3_text path = {0};
    frli_s3_print(&path, "%s/ferrule.XXXXXX", folder());
    if (path.has_failed) return frli_s3_no_memory();
    *out = (frli_s3_scratch){.file = mkostemp(path.text, O_CLOEXEC)};
    frl_status status = out->file >= 0 ? FRL_OK : failure(errno);
    if (out->file >= 0) unlink(path.text);
    free(path.text);
    return status;
}

static void *write_block(void *handle) {
    frli_s3_scratch *scratch = handle;
    for (size_t done = 0; done < scratch->writing.len && !scratch->error;) {
        ssize_t count = write(scratch->file, scratch->writing.text + done, scratch->writing.len - done);
        if (count < 0 && errno != EINTR) scratch->error = errno;
        if (count > 0) done += (size_t)count;
    }
    return NULL;
}

static void join(frli_s3_scratch *scratch) {
    if (scratch->is_writing) pthread_join(scratch->writer, NULL);
    scratch->is_writing = false;
}

static frl_status await_block(frli_s3_scratch *scratch) {
    join(scratch);
    return scratch->error ? failure(scratch->error) : FRL_OK;
}

static frl_status hand_over_block(frli_s3_scratch *scratch) {
    FRL_REQUIRE(await_block(scratch));
    frli_s3_text written = scratch->writing;
    scratch->writing = scratch->filling;
    scratch->filling = written;
    scratch->filling.len = 0;
    scratch->is_writing = pthread_create(&scratch->writer, NULL, write_block, scratch) == 0;
    if (!scratch->is_writing) write_block(scratch);
    return FRL_OK;
}

frl_status frli_s3_append_scratch(frli_s3_scratch *to, const char *bytes, size_t len) {
    frli_s3_add(&to->filling, bytes, len);
    if (to->filling.has_failed) return frli_s3_no_memory();
    return to->filling.len < BLOCK_SIZE ? FRL_OK : hand_over_block(to);
}

frl_status frli_s3_read_scratch(frli_s3_scratch *from, void *buf, size_t cap, size_t *len, uint64_t offset) {
    *len = 0;
    if (from->filling.len > 0) FRL_REQUIRE(hand_over_block(from));
    FRL_REQUIRE(await_block(from));
    ssize_t count;
    do count = pread(from->file, buf, cap, (off_t)offset);
    while (count < 0 && errno == EINTR);
    if (count < 0) return failure(errno);
    *len = (size_t)count;
    return FRL_OK;
}

void frli_s3_close_scratch(frli_s3_scratch *scratch) {
    join(scratch);
    close(scratch->file);
    free(scratch->filling.text);
    free(scratch->writing.text);
}
