#include "store_actions.h"

#include "frl_classification.h"
#include "progress.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

typedef struct file_source {
    int descriptor, error;
    off_t start; /* Negative unless it can be read again. */
} file_source;

static frl_status read_file(void *from, void *buf, size_t cap, size_t *len, uint64_t offset) {
    file_source *file = from;
    ssize_t count = file->start < 0 ? read(file->descriptor, buf, cap)
                                    : pread(file->descriptor, buf, cap, file->start + (off_t)offset);
    if (count < 0) file->error = errno;
    *len = count < 0 ? 0 : (size_t)count;
    return count < 0 ? FRL_IO_ERROR : FRL_OK;
}

int cli_print_blob(const frl_blob *blob) {
    frl_digest_text digest = frl_digest_format(&blob->digest);
    printf("\"classification\":\"%s\",\"digest\":\"%s\",\"size_bytes\":%" PRIu64 "}\n",
           frl_classification_name(blob->classification), digest.text, blob->size);
    return CLI_DONE;
}

int cli_put_blob(const cli_call *call, frl_job *job) {
    frl_classification classification;
    if (!cli_classification(call, &classification, "classification")) return CLI_REFUSED;
    const char *path = call->operands[1];
    file_source file = {.descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY),
                        .start = -1};
    if (file.descriptor < 0) return cli_refuse(FRL_IO_ERROR, "%s: %s", path, strerror(errno));
    struct stat facts;
    if (fstat(file.descriptor, &facts) == 0 && S_ISREG(facts.st_mode))
        file.start = lseek(file.descriptor, 0, SEEK_CUR);

    frl_blob blob;
    frl_status status = frl_store_put_blob(job, &blob, (frl_source){read_file, &file, file.start < 0},
                                           classification, cli_value(call, "expect"));
    close(file.descriptor);
    if (file.error) return cli_refuse(FRL_IO_ERROR, "%s: %s", path, strerror(file.error));
    if (status != FRL_OK) return cli_refuse_job(job, status, (cli_document){.path = path});
    frl_locator locator = frl_locator_of(&blob.digest);
    cli_progress_clear();
    printf("{\"locator\":\"%s\",", locator.text);
    return cli_print_blob(&blob);
}

static frl_status print_bytes(void *to, const void *bytes, size_t len) {
    if (isatty(STDOUT_FILENO)) cli_progress_clear();
    return fwrite(bytes, 1, len, to) == len ? FRL_OK : FRL_IO_ERROR;
}

int cli_get_blob(const cli_call *call, frl_job *job) {
    frl_authority authority;
    if (!cli_authority(call, &authority)) return CLI_REFUSED;
    frl_blob blob;
    frl_blob_query query = {.digest = call->operands[1], .authority = &authority};
    frl_status status = frl_store_stream_blob(job, &blob, print_bytes, stdout, query);
    cli_progress_clear();
    if (ferror(stdout)) return CLI_REFUSED; /* The dispatcher tells why. */
    return status == FRL_OK ? CLI_DONE : cli_refuse_job(job, status, (cli_document){.path = query.digest});
}

int cli_verify_blob(const cli_call *call, frl_job *job) {
    frl_authority authority;
    if (!cli_authority(call, &authority)) return CLI_REFUSED;
    frl_blob blob;
    bool is_missing;
    frl_blob_query query = {.digest = call->operands[1], .authority = &authority};
    frl_status status = frl_store_verify_blob(job, &blob, &is_missing, query);
    cli_progress_clear();
    if (status == FRL_OK && is_missing) {
        printf("{\"digest\":\"%s\",\"result\":\"missing\"}\n", query.digest);
        status = FRL_ARTIFACT_UNAVAILABLE;
    }
    if (status != FRL_OK) return cli_refuse_job(job, status, (cli_document){.path = query.digest});
    fputs("{\"result\":\"verified\",", stdout);
    return cli_print_blob(&blob);
}

int cli_remove_blob(const cli_call *call, frl_job *job) {
    const char *digest = call->operands[1];
    frl_status status = frl_store_remove_blob(job, digest);
    if (status != FRL_OK) return cli_refuse_job(job, status, (cli_document){.path = digest});
    printf("{\"digest\":\"%s\",\"result\":\"removed\"}\n", digest);
    return CLI_DONE;
}
