/* One signed request, which is retried after a transient failure. It can run on a thread of its own. */
#ifndef FRL_S3_REQUEST_H
#define FRL_S3_REQUEST_H

#include "frl_s3_bucket.h"

enum {
    FRLI_HTTP_OK = 200,
    FRLI_HTTP_PARTIAL_CONTENT = 206,
    FRLI_HTTP_FORBIDDEN = 403,
    FRLI_HTTP_NOT_FOUND = 404,
    FRLI_HTTP_CONFLICT = 409,
    FRLI_HTTP_PRECONDITION_FAILED = 412,
    FRLI_HTTP_RANGE_NOT_SATISFIABLE = 416
};

typedef struct frli_s3_range {
    uint64_t start, size;
} frli_s3_range;

/* What the latest try got. */
typedef struct frli_s3_reply {
    CURLcode transport;
    char transport_error[CURL_ERROR_SIZE];
    long http_status;
    char error_code[48];  /* S3's name for the error, such as "NoSuchKey"; or empty. */
    char region[32];      /* The bucket's, if the server tells it. */
    frl_object_tag tag;   /* Empty if there is none that can be used. */
    uint64_t start, size; /* Where the body lies in the object, and the whole object's size. */
} frli_s3_reply;

/* Start it zeroed. It may be sent again, and keeps its buffers until it is ended. */
typedef struct frli_s3_request {
    frli_s3_bucket *bucket;
    const char *method;
    frl_place place;    /* Without a name, the request is for the bucket. */
    frli_s3_text query; /* Encoded and sorted, with "=" after each name. */
    frli_s3_text body;  /* Of a PUT or a POST. */
    frli_s3_range range;
    bool if_free;
    const frl_object_tag *if_match;

    frli_s3_reply reply;
    frli_s3_text reply_body;

    pthread_t thread;
    bool is_running;
    atomic_bool is_cancelled;
} frli_s3_request;

/* FRL_ARTIFACT_UNAVAILABLE if there is no such key, and FRL_OUTPUT_EXISTS if a condition did not hold. */
frl_status frli_s3_send(frli_s3_request *request);

/* How many requests this thread has sent with frli_s3_send. */
uint64_t frli_s3_sent_by_thread(void);

/* frli_s3_send in two halves, so that the caller can work in between. Awaiting may be repeated. */
void frli_s3_start(frli_s3_request *request);
frl_status frli_s3_await(frli_s3_request *request);

/* Tells a started request to give up, and with `stop` waits until it has. */
void frli_s3_cancel(frli_s3_request *request);
void frli_s3_stop(frli_s3_request *request);

/* Sends the request with less patience, and ends it. frl_s3_error stays as it was. */
void frli_s3_send_and_forget(frli_s3_request *request);

/* Stops the request, and frees what it holds. Returns `status`. */
frl_status frli_s3_end(frli_s3_request *request, frl_status status);

/* Says why the request failed, and returns FRL_IO_ERROR. */
frl_status frli_s3_explain(const frli_s3_request *request);

/* The rest serve frl_s3_request.c. */

/* The headers that every try of the request has. NULL without memory. */
struct curl_slist *frli_s3_headers(const frli_s3_request *request);

/* Sends the request once, and sets its reply. */
void frli_s3_try(frli_s3_request *request, const char *url, struct curl_slist *headers);

#endif
