/* Describes a failed request. The message is never the server's own, which may quote the request's headers
 * and so its credentials. */
#include "frl_s3_request.h"

static const struct {
    const char *error_code, *cause;
} causes[] = {
    {"NoSuchBucket", "there is no such bucket"},
    {"InvalidBucketName", "the server takes no bucket of that name"},
    {"InvalidAccessKeyId", "the server does not know AWS_ACCESS_KEY_ID"},
    {"SignatureDoesNotMatch", "AWS_SECRET_ACCESS_KEY does not go with AWS_ACCESS_KEY_ID"},
    {"InvalidToken", "AWS_SESSION_TOKEN is not valid"},
    {"ExpiredToken", "AWS_SESSION_TOKEN has expired"},
    {"AccessDenied", "these credentials lack the permission"},
    {"AuthorizationHeaderMalformed", "AWS_REGION is not the bucket's, or AWS_ACCESS_KEY_ID is malformed"},
    {"PermanentRedirect", "AWS_REGION is not the bucket's"},
    {"RequestTimeTooSkewed", "this machine's clock is too far from the server's"},
    {"NotImplemented", "the server lacks a feature that a store needs, such as conditional writes"},
    {"InvalidObjectState", "the object is archived, and must be restored first"},
    {"NoSuchUpload", "the multipart upload was aborted meanwhile"},
    {"BadDigest", "the bytes keep being damaged on their way"},
    {"SlowDown", "the server stays overloaded"},
};

static const char *cause_of_refusal(const frli_s3_reply *reply) {
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++)
        if (strcmp(reply->error_code, causes[i].error_code) == 0) return causes[i].cause;
    if (reply->http_status == 507) return "the server is full";
    if (reply->http_status / 100 == 5) return "the server keeps failing";
    if (reply->http_status / 100 == 3) return "the server redirects; check AWS_REGION and AWS_ENDPOINT_URL";
    if (reply->http_status == FRLI_HTTP_FORBIDDEN) return "access is denied";
    return *reply->error_code ? "the server refuses" : "this is no reply of S3; check AWS_ENDPOINT_URL";
}

static const char *cause_of_silence(CURLcode transport) {
    switch (transport) {
    case CURLE_OUT_OF_MEMORY: return "out of memory";
    case CURLE_OPERATION_TIMEDOUT: return "the server does not answer in time";
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT: return "the server cannot be reached";
    case CURLE_URL_MALFORMAT: return "AWS_ENDPOINT_URL is malformed";
    case CURLE_PEER_FAILED_VERIFICATION: return "the server's certificate is not trusted";
    case CURLE_SSL_CACERT_BADFILE: return "the trusted certificates cannot be read; check AWS_CA_BUNDLE";
    case CURLE_WRITE_ERROR: return "the reply is far longer than was asked for";
    default: return "the connection keeps failing";
    }
}

frl_status frli_s3_explain(const frli_s3_request *request) {
    const frli_s3_reply *reply = &request->reply;
    const frli_s3_bucket *bucket = request->bucket;
    if (reply->transport != CURLE_OK) {
        /* libcurl may quote a proxy's URL, password and all. A time-out is ours, and not libcurl's to tell.
         */
        bool is_detailed = *reply->transport_error && !strchr(reply->transport_error, '@') &&
                           reply->transport != CURLE_OPERATION_TIMEDOUT;
        return frli_s3_fail("%s (%s %s: %s)", cause_of_silence(reply->transport), request->method,
                            bucket->url.text,
                            is_detailed ? reply->transport_error : frli_curl.easy_strerror(reply->transport));
    }
    if (*reply->region && strcmp(reply->region, bucket->region) != 0 &&
        reply->http_status < FRLI_HTTP_FORBIDDEN)
        return frli_s3_fail("the bucket is in %s, and not in %s; set AWS_REGION", reply->region,
                            bucket->region);
    return frli_s3_fail("%s (%s %s: %ld%s%s)", cause_of_refusal(reply), request->method, bucket->url.text,
                        reply->http_status, *reply->error_code ? " " : "", reply->error_code);
}
