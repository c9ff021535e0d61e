/* One try of a request, through libcurl. */
#define _DEFAULT_SOURCE

#include "frl_s3_request.h"

#include <inttypes.h>
#include <md5.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    BUFFER_SIZE = 256 << 10,
    LONGEST_XML = 8 << 20, /* A page of 1,000 keys of the greatest length, each percent-encoded, has 3 MiB. */
    /* S3 may take minutes to join the parts of an upload, and sends only a space now and then. */
    PATIENCE_FOR_A_POST = 6,
    /* A reply that trickles never stands still. It gets this many time-outs, and a millisecond a byte. */
    PATIENCE_IN_ALL = 60
};

static bool is_method(const frli_s3_request *request, const char *method) {
    return strcmp(request->method, method) == 0;
}

static bool has_body(const frli_s3_request *request) {
    return is_method(request, "PUT") || is_method(request, "POST");
}

/* Of all S3's checksums, only this one is verified by every server. It is signed, and so the body is. */
static void print_md5(frli_s3_text *out, const frli_s3_text *body) {
    static const char digits[] = FRLI_LETTERS_AND_DIGITS "+/";
    uint8_t hash[MD5_DIGEST_LENGTH + 1] = {0};
    MD5_CTX state;
    MD5Init(&state);
    if (body->len > 0) MD5Update(&state, (const uint8_t *)body->text, body->len);
    MD5Final(hash, &state);
    frli_s3_print(out, "Content-MD5: ");
    for (unsigned bit = 0; bit < 8 * MD5_DIGEST_LENGTH; bit += 6)
        frli_s3_add(out, &digits[(hash[bit / 8] << 8 | hash[bit / 8 + 1]) >> (10 - bit % 8) & 63], 1);
    frli_s3_print(out, "==\n");
}

struct curl_slist *frli_s3_headers(const frli_s3_request *request) {
    frli_s3_text lines = {0};
    const frli_s3_range *range = &request->range;
    frli_s3_print(&lines, "x-amz-content-sha256: UNSIGNED-PAYLOAD\n");
    if (request->bucket->token) frli_s3_print(&lines, "x-amz-security-token: %s\n", request->bucket->token);
    if (request->if_free) frli_s3_print(&lines, "If-None-Match: *\n");
    if (request->if_match) frli_s3_print(&lines, "If-Match: %s\n", request->if_match->text);
    if (range->size > 0)
        frli_s3_print(&lines, "Range: bytes=%" PRIu64 "-%" PRIu64 "\n", range->start,
                      range->start + range->size - 1);
    if (has_body(request)) {
        frli_s3_print(&lines, "Content-Type: application/octet-stream\n");
        print_md5(&lines, &request->body);
    }
    struct curl_slist *headers = NULL;
    for (char *rest = lines.text; !lines.has_failed && *rest;) {
        struct curl_slist *longer = frli_curl.slist_append(headers, strsep(&rest, "\n"));
        lines.has_failed = !longer;
        if (longer) headers = longer;
    }
    free(lines.text);
    if (lines.has_failed) frli_curl.slist_free_all(headers);
    return lines.has_failed ? NULL : headers;
}

typedef struct watch {
    frli_s3_request *request;
    int64_t patience_ms, last_moved_ms;
    curl_off_t moved;
} watch;

static int64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* libcurl's own low-speed limit counts whole bytes a second, which the reply to a POST stays below. */
static int must_stop(void *user, curl_off_t to_receive, curl_off_t received, curl_off_t to_send,
                     curl_off_t sent) {
    (void)to_receive, (void)to_send;
    watch *progress = user;
    int64_t now = now_ms();
    if (received + sent != progress->moved) progress->last_moved_ms = now;
    progress->moved = received + sent;
    return progress->request->is_cancelled || now - progress->last_moved_ms > progress->patience_ms;
}

static size_t receive(char *bytes, size_t size, size_t count, void *user) {
    frli_s3_request *request = user;
    frli_s3_text *body = &request->reply_body;
    size_t len = size * count;
    if (body->len + len > LONGEST_XML && body->len + len > request->range.size) return 0;
    frli_s3_add(body, bytes, len);
    return body->has_failed ? 0 : len;
}

/* An option that did not take could leave a request unsigned or unverified. */
#define SET(option, value)                                                                                   \
    if (result == CURLE_OK) result = frli_curl.easy_setopt(handle, CURLOPT_##option, value)

static CURLcode set_security(CURL *handle, const frli_s3_bucket *bucket) {
    char scope[96];
    snprintf(scope, sizeof scope, "aws:amz:%s:s3", bucket->region);
    CURLcode result = CURLE_OK;
    SET(AWS_SIGV4, scope);
    SET(USERNAME, bucket->key_id);
    SET(PASSWORD, bucket->secret);
    SET(SSL_VERIFYPEER, 1L);
    SET(SSL_VERIFYHOST, 2L);
    if (bucket->ca_bundle) SET(CAINFO, bucket->ca_bundle);
    return result;
}

static CURLcode set_message(CURL *handle, frli_s3_request *request, const char *url,
                            struct curl_slist *headers) {
    CURLcode result = CURLE_OK;
    SET(URL, url);
    SET(PATH_AS_IS, 1L);
    SET(HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    SET(HTTPHEADER, headers);
    SET(USERAGENT, "ferrule");
    SET(CUSTOMREQUEST, request->method);
    SET(NOBODY, (long)is_method(request, "HEAD"));
    SET(WRITEFUNCTION, receive);
    SET(WRITEDATA, request);
    SET(BUFFERSIZE, (long)BUFFER_SIZE);
    SET(ERRORBUFFER, request->reply.transport_error);
    if (!has_body(request)) return result;
    SET(UPLOAD_BUFFERSIZE, (long)BUFFER_SIZE);
    SET(POSTFIELDSIZE_LARGE, (curl_off_t)request->body.len);
    SET(POSTFIELDS, request->body.text ? request->body.text : "");
    return result;
}

static CURLcode set_limits(CURL *handle, watch *progress) {
    const frli_s3_request *request = progress->request;
    uint64_t in_all_ms =
        (uint64_t)progress->patience_ms * PATIENCE_IN_ALL + request->body.len + request->range.size;
    CURLcode result = CURLE_OK;
    SET(NOSIGNAL, 1L);
    SET(TIMEOUT_MS, (long)FRL_LESSER(in_all_ms, (uint64_t)INT32_MAX));
    SET(NOPROGRESS, 0L);
    SET(XFERINFOFUNCTION, must_stop);
    SET(XFERINFODATA, progress);
    return result;
}

static const char *header(CURL *handle, const char *name) {
    struct curl_header *found;
    return frli_curl.easy_header(handle, name, 0, CURLH_HEADER, -1, &found) == CURLHE_OK ? found->value : "";
}

/* What a server sends is shown, or sent back in XML, only if it is a plain token. */
static void copy_token(char *out, size_t cap, frl_str token) {
    bool is_plain = token.len < cap && strspn(token.text, FRLI_LETTERS_AND_DIGITS "\"+-./:=_") >= token.len;
    snprintf(out, cap, "%.*s", is_plain ? (int)token.len : 0, token.text);
}

static void read_reply(frli_s3_request *request, CURL *handle) {
    frli_s3_reply *reply = &request->reply;
    frli_curl.easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &reply->http_status);
    copy_token(reply->tag.text, sizeof reply->tag.text, frl_str_of(header(handle, "ETag")));
    copy_token(reply->region, sizeof reply->region, frl_str_of(header(handle, "x-amz-bucket-region")));

    if (reply->http_status == FRLI_HTTP_PARTIAL_CONTENT) {
        const char *range = header(handle, "Content-Range"); /* bytes START-END/SIZE */
        const char *slash = strchr(range, '/');
        reply->start = strtoull(range + strcspn(range, " "), NULL, 10);
        reply->size = slash ? strtoull(slash + 1, NULL, 10) : 0;
    } else {
        reply->size = is_method(request, "HEAD") ? strtoull(header(handle, "Content-Length"), NULL, 10)
                                                 : request->reply_body.len;
    }

    /* The reply to a POST starts with 200 before its outcome is known. */
    const char *rest = request->reply_body.len > 0 ? request->reply_body.text : NULL;
    frl_str code;
    if ((reply->http_status / 100 != 2 || is_method(request, "POST")) &&
        frli_s3_next_element(&code, &rest, "Code"))
        copy_token(reply->error_code, sizeof reply->error_code, code);
}

void frli_s3_try(frli_s3_request *request, const char *url, struct curl_slist *headers) {
    request->reply = (frli_s3_reply){.transport = CURLE_OUT_OF_MEMORY};
    request->reply_body.len = 0;
    frli_s3_add(&request->reply_body, "", 0);
    CURL *handle = request->reply_body.has_failed ? NULL : frli_s3_take_handle(request->bucket);
    if (!handle) return;
    int64_t patience_ms = request->bucket->options.timeout_ms;
    watch progress = {request, patience_ms * (is_method(request, "POST") ? PATIENCE_FOR_A_POST : 1), now_ms(),
                      0};
    CURLcode result = set_security(handle, request->bucket);
    if (result == CURLE_OK) result = set_message(handle, request, url, headers);
    if (result == CURLE_OK) result = set_limits(handle, &progress);
    if (result == CURLE_OK) result = frli_curl.easy_perform(handle);
    if (result == CURLE_OK) read_reply(request, handle);
    request->reply.transport = result == CURLE_ABORTED_BY_CALLBACK ? CURLE_OPERATION_TIMEDOUT
                               : request->reply_body.has_failed    ? CURLE_OUT_OF_MEMORY
                                                                   : result;
    frli_s3_return_handle(request->bucket, handle);
}
