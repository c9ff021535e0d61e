/* Some servers take a conditional write as a plain one, and there writers would undo each other in silence.
 * So before the first write, an object is written over with its own bytes, under conditions that cannot
 * hold. Whatever the server does, the object stays as it was. */
#define _DEFAULT_SOURCE

#include "frl_s3_objects.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const frl_place marker = {"", "ferrule-store.json"};

static frl_status expect_refusal(frli_s3_request *put, const char *condition) {
    frl_status status = frli_s3_send(put);
    if (status == FRL_OUTPUT_EXISTS) return FRL_OK;
    return status == FRL_OK ? frli_s3_fail("the server ignores %s, so writers could undo each other; a store "
                                           "needs S3's conditional writes",
                                           condition)
                            : frli_s3_explain(put);
}

static frl_status try_conditions(frli_s3_request *put) {
    static const frl_object_tag other = {"\"00000000000000000000000000000000\""};
    put->if_free = true;
    FRL_REQUIRE(expect_refusal(put, "If-None-Match"));
    put->if_free = false;
    put->if_match = &other;
    return expect_refusal(put, "If-Match");
}

/* Tests the server on a temporary object, where there is no store yet. A server that fails must not be left
 * with a store's marker. */
static frl_status try_on_new_object(frli_s3_bucket *bucket) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char name[FRL_NAME_SIZE];
    snprintf(name, sizeof name, FRL_TEMPORARY_PREFIX "%lx.%llx.%lx", (unsigned long)getpid(),
             (unsigned long long)now.tv_sec, (unsigned long)now.tv_nsec);
    frli_s3_request put = {.bucket = bucket, .method = "PUT", .place = {"", name}, .if_free = true};
    frli_s3_print(&put.body, "\n");
    frl_status status = frli_s3_send(&put);
    if (status != FRL_OK && status != FRL_OUTPUT_EXISTS) return frli_s3_end(&put, frli_s3_explain(&put));
    status = try_conditions(&put);
    frli_s3_send_and_forget(&(frli_s3_request){.bucket = bucket, .method = "DELETE", .place = put.place});
    return frli_s3_end(&put, status);
}

frl_status frli_s3_require_conditions(frli_s3_bucket *bucket) {
    if (bucket->honours_conditions) return FRL_OK;
    frli_s3_request request = {.bucket = bucket, .method = "GET", .place = marker};
    frl_status status = frli_s3_send(&request);
    if (status == FRL_OK) {
        request.method = "PUT";
        frli_s3_add(&request.body, request.reply_body.text, request.reply_body.len);
        status = try_conditions(&request);
    } else if (status == FRL_ARTIFACT_UNAVAILABLE) {
        status = try_on_new_object(bucket);
    }
    if (status == FRL_OK) bucket->honours_conditions = true;
    return frli_s3_end(&request, status);
}
