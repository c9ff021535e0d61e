/* A small object waits in memory, and goes in the one PUT that commits it. A large body is a multipart
 * upload, whose parts travel while the next are filled, and which no reader sees before it is completed. */
#include "frl_s3_objects.h"

#include <inttypes.h>
#include <stdlib.h>

/* S3's limits. */
enum { MOST_PARTS = 10000 };
#define LARGEST_PART (UINT64_C(5) << 30)

static frl_status create_upload(frli_s3_upload *upload) {
    frli_s3_request *commit = &upload->commit;
    frli_s3_request create = {.bucket = commit->bucket, .method = "POST", .place = commit->place};
    frli_s3_print(&create.query, "uploads=");
    frl_status status = frli_s3_send(&create);
    const char *rest = create.reply_body.text;
    frl_str content;
    if (status == FRL_IO_ERROR) return frli_s3_end(&create, status);
    if (status != FRL_OK || !frli_s3_next_element(&content, &rest, "UploadId"))
        return frli_s3_end(&create, frli_s3_explain(&create));

    frli_s3_text id = {0};
    frli_s3_decode(&id, content, false);
    frli_s3_print(&commit->query, "uploadId=");
    if (!id.has_failed) frli_s3_add_encoded(&commit->query, id.text, false);
    free(id.text);
    frli_s3_print(&commit->body,
                  "<CompleteMultipartUpload xmlns=\"http://s3.amazonaws.com/doc/2006-03-01/\">");
    upload->must_abort = !id.has_failed && !commit->query.has_failed;
    return frli_s3_end(&create, upload->must_abort ? FRL_OK : frli_s3_no_memory());
}

frl_status frli_s3_stage_upload(frli_s3_upload *out, frli_s3_bucket *bucket, frl_place place, bool is_body,
                                uint64_t size) {
    /* Only a body goes in parts. Its name fixes its bytes, so it does no harm if a server that honours the
     * condition of a PUT ignores that of the POST. */
    bool is_multipart = is_body && size > bucket->options.part_size;
    *out = (frli_s3_upload){
        .commit = {.bucket = bucket, .method = is_multipart ? "POST" : "PUT", .place = place},
        .is_multipart = is_multipart};
    frli_s3_begin_parts(&out->parts, bucket, "PUT", place);
    uint64_t least_part = is_multipart ? (size - 1) / MOST_PARTS + 1 : size;
    if (least_part > LARGEST_PART || least_part > SIZE_MAX / 2)
        return frli_s3_fail("%" PRIu64 " bytes are more than S3 takes in one object", size);
    FRL_REQUIRE(frli_s3_require_conditions(bucket));
    if (!is_multipart) return frli_s3_reserve(&out->commit.body, (size_t)size) ? FRL_OK : frli_s3_no_memory();
    if (out->parts.part_size < least_part) out->parts.part_size = (size_t)least_part;
    return create_upload(out);
}

static void send_part(frli_s3_upload *upload) {
    frli_s3_request *part = frli_s3_part(&upload->parts, upload->parts.next++);
    part->query.len = 0;
    frli_s3_print(&part->query, "partNumber=%" PRIu64 "&%s", upload->parts.next, upload->commit.query.text);
    frli_s3_start(part);
}

/* Adds the oldest part to the list that completes the upload, which frees its request for another. */
static frl_status await_part(frli_s3_upload *upload) {
    frli_s3_request *part = frli_s3_part(&upload->parts, upload->parts.first);
    if (frli_s3_await(part) != FRL_OK || !*part->reply.tag.text) return frli_s3_explain(part);
    part->body.len = 0;
    frli_s3_print(&upload->commit.body, "<Part><ETag>%s</ETag><PartNumber>%" PRIu64 "</PartNumber></Part>",
                  part->reply.tag.text, ++upload->parts.first);
    return FRL_OK;
}

frl_status frli_s3_append_upload(frli_s3_upload *to, const char *bytes, size_t len) {
    frli_s3_parts *parts = &to->parts;
    if (!to->is_multipart) {
        frli_s3_add(&to->commit.body, bytes, len);
        return FRL_OK;
    }
    while (len > 0) {
        if (parts->next - parts->first == FRLI_S3_PARTS_AT_ONCE) FRL_REQUIRE(await_part(to));
        frli_s3_text *filling = &frli_s3_part(parts, parts->next)->body;
        size_t room = parts->part_size - filling->len;
        if (!frli_s3_reserve(filling, room)) return frli_s3_no_memory();
        size_t taken = FRL_LESSER(len, room);
        frli_s3_add(filling, bytes, taken);
        if (taken == room) send_part(to);
        bytes += taken;
        len -= taken;
    }
    return FRL_OK;
}

frl_status frli_s3_flush_upload(frli_s3_upload *upload) {
    frli_s3_parts *parts = &upload->parts;
    if (!upload->is_multipart) return FRL_OK;
    if (parts->next - parts->first < FRLI_S3_PARTS_AT_ONCE && frli_s3_part(parts, parts->next)->body.len > 0)
        send_part(upload);
    while (parts->first < parts->next) FRL_REQUIRE(await_part(upload));
    frli_s3_print(&upload->commit.body, "</CompleteMultipartUpload>");
    return FRL_OK;
}

static frl_status complete_upload(frli_s3_upload *upload) {
    const frli_s3_reply *reply = &upload->commit.reply;
    frl_status status = frli_s3_send(&upload->commit);
    /* The upload is gone after a first try whose reply was lost, and void after a conflict. In both cases the
     * store looks for the body, and uploads it again if it is missing. */
    if (strcmp(reply->error_code, "NoSuchUpload") == 0 || reply->http_status == FRLI_HTTP_CONFLICT ||
        strcmp(reply->error_code, "ConditionalRequestConflict") == 0)
        return FRL_OUTPUT_EXISTS;
    FRL_REQUIRE(status);
    if (!strstr(upload->commit.reply_body.text, "</CompleteMultipartUploadResult>"))
        return frli_s3_fail("the server does not confirm that the upload is complete");
    upload->must_abort = false;
    return FRL_OK;
}

frl_status frli_s3_commit_upload(frli_s3_upload *upload, const frl_object_tag *old) {
    upload->commit.if_free = !old;
    upload->commit.if_match = old;
    frl_status status = upload->is_multipart ? complete_upload(upload) : frli_s3_send(&upload->commit);
    /* S3 answers If-Match with 404 if the object is gone. */
    if (status == FRL_ARTIFACT_UNAVAILABLE) return old ? FRL_OUTPUT_EXISTS : frli_s3_explain(&upload->commit);
    return status;
}

void frli_s3_close_upload(frli_s3_upload *upload) {
    frli_s3_end_parts(&upload->parts);
    frli_s3_request *commit = &upload->commit;
    if (upload->must_abort) {
        /* Its parts are billed until it is aborted. */
        frli_s3_request abort = {.bucket = commit->bucket, .method = "DELETE", .place = commit->place};
        frli_s3_print(&abort.query, "%s", commit->query.text);
        frli_s3_send_and_forget(&abort);
    }
    frli_s3_end(commit, FRL_OK);
}
