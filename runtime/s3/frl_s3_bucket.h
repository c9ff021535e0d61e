/* An open bucket: where it is, who asks, and the connections that are kept to it. */
#ifndef FRL_S3_BUCKET_H
#define FRL_S3_BUCKET_H

#include "frl_s3.h"
#include "frl_s3_curl.h"
#include "frl_s3_error.h"
#include "frl_s3_text.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/types.h>

/* The most requests that one listing has under way, and so the most connections that are worth keeping. */
enum { FRLI_S3_MOST_AT_ONCE = 16 };

typedef struct frli_s3_bucket {
    char *name;          /* The s3:// URL. */
    frli_s3_text url;    /* Of the bucket, without a final slash. */
    frli_s3_text prefix; /* Empty, or it ends in a slash. */
    char *region, *key_id, *secret;
    char *token, *ca_bundle; /* May be NULL. */
    frl_s3_options options;
    atomic_bool honours_conditions;

    pthread_mutex_t mutex;
    pid_t process;
    CURL *idle[FRLI_S3_MOST_AT_ONCE]; /* Each keeps its connection open. */
    size_t idle_count;
} frli_s3_bucket;

/* Free `*out` even if this fails. */
frl_status frli_s3_new_bucket(frli_s3_bucket **out, const char *url, frl_s3_options options);
void frli_s3_free_bucket(frli_s3_bucket *bucket);

/* Where the bucket of that name is if no endpoint is set. */
void frli_s3_print_aws_url(frli_s3_text *out, frl_str name, const char *region);

/* A handle with default options, or NULL. */
CURL *frli_s3_take_handle(frli_s3_bucket *bucket);
void frli_s3_return_handle(frli_s3_bucket *bucket, CURL *handle);

#endif
