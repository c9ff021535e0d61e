/* The storage port on S3, and on any server with its interface and its conditional writes. In ferrule::s3. */
#ifndef FRL_S3_H
#define FRL_S3_H

#include "frl_storage.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FRL_S3_SCHEME "s3://"

/* A member that is 0 takes its default. */
typedef struct frl_s3_options {
    /* How long a request may stand still; 10 s. The third time-out of a request is its failure. */
    unsigned timeout_ms;
    /* A larger body moves in parts of this size, four at once; 8 MiB. S3 takes none below 5 MiB. */
    size_t part_size;
} frl_s3_options;

/* `url` is s3://BUCKET or s3://BUCKET/PREFIX, and `options` may be NULL. This reads AWS_ACCESS_KEY_ID,
 * AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN, AWS_REGION, AWS_ENDPOINT_URL and AWS_CA_BUNDLE from the
 * environment, and sends nothing yet. FRL_STORE_PATH_INVALID if the URL or one of those is unusable, and
 * FRL_IO_ERROR if libcurl is. */
FRL_NODISCARD frl_status frl_s3_open(frl_storage_port *out, const char *url, const frl_s3_options *options);

/* Also after a failed frl_s3_open. */
void frl_s3_close(frl_storage_port *storage);

/* The cause of this thread's latest failure from anything here, in a message that holds no credential. */
const char *frl_s3_error(void);

#ifdef __cplusplus
}
#endif

#endif
