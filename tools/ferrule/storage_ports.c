#include "storage_ports.h"

#include "frl_posix.h"
#include "frl_s3.h"
#include "report.h"

#include <ctype.h>
#include <string.h>

static bool is_on_s3(const char *name) {
    return strncmp(name, FRL_S3_SCHEME, strlen(FRL_S3_SCHEME)) == 0;
}

/* The length of what looks like a URL's scheme, or 0. */
static size_t scheme_length(const char *name) {
    size_t len = 0;
    while (isalnum((unsigned char)name[len])) len++;
    return name[len] == ':' && name[len + 1] == '/' ? len : 0;
}

static bool open_bucket(frl_storage_port *out, const char *url) {
#ifdef FERRULE_S3
    frl_status status = frl_s3_open(out, url, NULL);
    const char *cause = frl_s3_error();
#else
    (void)out;
    frl_status status = FRL_STORE_PATH_INVALID;
    const char *cause = "this command was built without S3; install libcurl's headers, and build it again";
#endif
    /* Other tools take s3://KEY:SECRET@BUCKET. */
    const char *after_secret = strrchr(url, '@');
    if (status != FRL_OK)
        cli_refuse(status, "%s%s: %s", after_secret ? FRL_S3_SCHEME "..." : "",
                   after_secret ? after_secret : url, cause);
    return status == FRL_OK;
}

static bool open_folder(frl_storage_port *out, const char *path, frl_store_mode mode) {
    frl_status status = frl_posix_open(out, &frl_posix_system, path, mode);
    if (status == FRL_OK) return true;
    const char *cause = mode == FRL_STORE_CREATE
                            ? "this is a link or a file, or cannot be made"
                            : "this is no store: it is missing, unreadable, a link or a file";
    cli_refuse(status, "%s: %s", path, status == FRL_IO_ERROR ? strerror(frl_posix_error()) : cause);
    return false;
}

bool cli_open_storage(frl_storage_port *out, const char *name, frl_store_mode mode) {
    if (is_on_s3(name)) return open_bucket(out, name);
    /* A backup that is meant for a server must not end up in a local folder named "gs:". */
    size_t scheme = scheme_length(name);
    if (scheme == 0) return open_folder(out, name, mode);
    cli_refuse(
        FRL_STORE_PATH_INVALID,
        "%.*s:/...: a store is s3://BUCKET/PREFIX or a folder; for a folder of this name, start with ./",
        (int)scheme, name);
    return false;
}

void cli_close_storage(frl_storage_port *storage) {
#ifdef FERRULE_S3
    if (storage->name && is_on_s3(storage->name)) frl_s3_close(storage);
#endif
    frl_posix_close(storage);
}
