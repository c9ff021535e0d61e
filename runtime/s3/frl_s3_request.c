/* Note [repeating requests]. Any request may be repeated, also one whose reply was lost. A write is
 * conditional, so the repeat of one that succeeded fails its condition. The store then looks again, and finds
 * what it wrote. */
#define _DEFAULT_SOURCE

#include "frl_s3_request.h"

#include <stdlib.h>
#include <time.h>

enum {
    MOST_TRIES = 10,
    MOST_TIMEOUTS = 3,
    /* As parts of the time-out: by default the pauses double from 20 ms to 2 s. */
    FIRST_PAUSE_DIVISOR = 500,
    LONGEST_PAUSE_DIVISOR = 5
};

static bool has_error(const frli_s3_reply *reply, const char *code) {
    return strcmp(reply->error_code, code) == 0;
}

static bool may_pass(const frli_s3_request *request) {
    const frli_s3_reply *reply = &request->reply;
    switch (reply->transport) {
    case CURLE_OK: break;
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_OPERATION_TIMEDOUT:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_GOT_NOTHING:
    case CURLE_PARTIAL_FILE: return true;
    default: return false;
    }
    switch (reply->http_status) {
    /* Another write to the key was under way. After that, a multipart upload can only be started anew. */
    case FRLI_HTTP_CONFLICT: return strcmp(request->method, "POST") != 0;
    case 408: /* Request Timeout */
    case 429: /* Too Many Requests */
    case 500: /* Internal Server Error */
    case 502: /* Bad Gateway */
    case 503: /* Service Unavailable */
    case 504: /* Gateway Timeout */ return true;
    default:
        return has_error(reply, "InternalError") || has_error(reply, "SlowDown") ||
               has_error(reply, "ServiceUnavailable") || has_error(reply, "RequestTimeout") ||
               has_error(reply, "IncompleteBody") || has_error(reply, "BadDigest");
    }
}

/* From half of the pause to all of it, so that writers who collided do not do so again. */
static void pause_after(unsigned tries, unsigned timeout_ms) {
    uint64_t timeout_us = (uint64_t)timeout_ms * 1000;
    uint64_t us =
        FRL_LESSER(timeout_us / FIRST_PAUSE_DIVISOR << (tries - 1), timeout_us / LONGEST_PAUSE_DIVISOR);
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    us -= (uint64_t)now.tv_nsec % (us / 2 + 1);
    nanosleep(&(struct timespec){(time_t)(us / 1000000), (long)(us % 1000000 * 1000)}, NULL);
}

static void print_url(frli_s3_text *out, const frli_s3_request *request) {
    frl_place place = request->place;
    frli_s3_print(out, "%s/", request->bucket->url.text);
    if (place.name) {
        frli_s3_add_encoded(out, request->bucket->prefix.text, true);
        frli_s3_print(out, "%s%s", place.folder, *place.folder ? "/" : "");
        frli_s3_add_encoded(out, place.name, false);
    }
    if (request->query.len > 0) frli_s3_print(out, "?%s", request->query.text);
}

static void repeat(frli_s3_request *request, unsigned most_tries, unsigned most_timeouts) {
    frli_s3_text url = {0};
    print_url(&url, request);
    bool is_whole = !url.has_failed && !request->query.has_failed && !request->body.has_failed;
    struct curl_slist *headers = is_whole ? frli_s3_headers(request) : NULL;
    request->reply = (frli_s3_reply){.transport = CURLE_OUT_OF_MEMORY};
    for (unsigned tries = 1, timeouts = 0; headers; tries++) {
        frli_s3_try(request, url.text, headers);
        timeouts += request->reply.transport == CURLE_OPERATION_TIMEDOUT;
        if (!may_pass(request) || request->is_cancelled || tries == most_tries || timeouts == most_timeouts)
            break;
        pause_after(tries, request->bucket->options.timeout_ms);
    }
    frli_curl.slist_free_all(headers);
    free(url.text);
}

static void *run(void *request) {
    repeat(request, MOST_TRIES, MOST_TIMEOUTS);
    return NULL;
}

static void join(frli_s3_request *request) {
    if (request->is_running) pthread_join(request->thread, NULL);
    request->is_running = false;
}

frl_status frli_s3_await(frli_s3_request *request) {
    join(request);
    const frli_s3_reply *reply = &request->reply;
    if (reply->transport != CURLE_OK) return frli_s3_explain(request);
    if (reply->http_status / 100 == 2 && !*reply->error_code) return FRL_OK;
    /* A 404 alone may as well be a wrong endpoint's, but the reply to a HEAD has no body to say more. */
    if (has_error(reply, "NoSuchKey") ||
        (reply->http_status == FRLI_HTTP_NOT_FOUND && strcmp(request->method, "HEAD") == 0))
        return request->place.name ? FRL_ARTIFACT_UNAVAILABLE : frli_s3_explain(request);
    bool is_conditional = request->if_free || request->if_match;
    if (is_conditional &&
        (reply->http_status == FRLI_HTTP_PRECONDITION_FAILED || has_error(reply, "PreconditionFailed")))
        return FRL_OUTPUT_EXISTS;
    return frli_s3_explain(request);
}

static _Thread_local uint64_t sent_count;

uint64_t frli_s3_sent_by_thread(void) {
    return sent_count;
}

frl_status frli_s3_send(frli_s3_request *request) {
    sent_count++;
    run(request);
    return frli_s3_await(request);
}

void frli_s3_start(frli_s3_request *request) {
    request->is_cancelled = false;
    request->is_running = pthread_create(&request->thread, NULL, run, request) == 0;
    if (!request->is_running) run(request);
}

void frli_s3_cancel(frli_s3_request *request) {
    request->is_cancelled = true;
}

void frli_s3_stop(frli_s3_request *request) {
    frli_s3_cancel(request);
    join(request);
}

void frli_s3_send_and_forget(frli_s3_request *request) {
    repeat(request, MOST_TRIES / 2, 1);
    frli_s3_end(request, FRL_OK);
}

frl_status frli_s3_end(frli_s3_request *request, frl_status status) {
    frli_s3_stop(request);
    free(request->query.text);
    free(request->body.text);
    free(request->reply_body.text);
    return status;
}
