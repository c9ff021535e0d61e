/* An object is read in ranges. The first tells its size and its tag, and is all of nearly every object. The
 * others are fetched ahead of the reader, on condition that the tag is still the same. */
#include "frl_s3_objects.h"
#include "frl_s3_read_ahead.h"

static frl_status describe(frl_object_facts *out, const frli_s3_request *request) {
    *out = (frl_object_facts){.size = request->reply.size, .tag = request->reply.tag};
    return *out->tag.text
               ? FRL_OK
               : frli_s3_fail("%s sends no usable ETag, so it is no S3 server; check AWS_ENDPOINT_URL",
                              request->bucket->url.text);
}

frl_status frli_s3_find(void *bucket, frl_object_facts *facts, frl_place place) {
    frli_s3_request head = {.bucket = bucket, .method = "HEAD", .place = place};
    frl_status status = frli_s3_send(&head);
    return frli_s3_end(&head, status == FRL_OK ? describe(facts, &head) : status);
}

frl_status frli_s3_open_download(frli_s3_download *out, frli_s3_bucket *bucket, frl_place place) {
    frli_s3_begin_parts(&out->parts, bucket, "GET", place);
    frli_s3_request *first = frli_s3_part(&out->parts, out->parts.next++);
    first->range.size = out->parts.part_size;
    frl_status status = frli_s3_take_fetched(first) ? FRL_OK : frli_s3_send(first);
    /* An empty object has no first byte for a range to start at. */
    if (first->reply.http_status == FRLI_HTTP_RANGE_NOT_SATISFIABLE) {
        first->range.size = 0;
        status = frli_s3_send(first);
    }
    return status == FRL_OK ? describe(&out->facts, first) : status;
}

static frli_s3_range range_of(const frli_s3_download *download, uint64_t part) {
    uint64_t start = part * download->parts.part_size;
    return (frli_s3_range){start, FRL_LESSER(download->facts.size - start, download->parts.part_size)};
}

static void fetch_from(frli_s3_download *download, uint64_t wanted) {
    frli_s3_parts *parts = &download->parts;
    uint64_t last = (download->facts.size - 1) / parts->part_size;
    if (wanted < parts->first || wanted > parts->next) parts->next = wanted;
    parts->first = wanted;
    for (; parts->next <= last && parts->next < wanted + FRLI_S3_PARTS_AT_ONCE; parts->next++) {
        frli_s3_request *request = frli_s3_part(parts, parts->next);
        frli_s3_stop(request); /* It may be on a part that the reader has skipped. */
        request->range = range_of(download, parts->next);
        request->if_match = &download->facts.tag;
        frli_s3_start(request);
    }
}

frl_status frli_s3_read_download(frli_s3_download *from, void *buf, size_t cap, size_t *len,
                                 uint64_t offset) {
    *len = 0;
    if (offset >= from->facts.size) return FRL_OK;
    uint64_t part = offset / from->parts.part_size;
    fetch_from(from, part);
    frli_s3_request *request = frli_s3_part(&from->parts, part);
    frl_status status = frli_s3_await(request);
    if (status != FRL_OK) return status == FRL_OUTPUT_EXISTS ? FRL_ARTIFACT_UNAVAILABLE : status;
    frli_s3_range range = range_of(from, part);
    if (request->reply.start != range.start || request->reply_body.len != range.size)
        return frli_s3_fail("the server sends other bytes than the range that was asked for");
    size_t done = (size_t)(offset - range.start);
    *len = FRL_LESSER(cap, request->reply_body.len - done);
    memcpy(buf, request->reply_body.text + done, *len);
    return FRL_OK;
}
