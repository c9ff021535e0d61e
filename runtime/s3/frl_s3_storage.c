/* The storage port on S3. It has no locks: every write is conditional. */
#include "frl_s3_objects.h"

typedef struct object {
    enum { DOWNLOAD, UPLOAD, SCRATCH } sort;
    union {
        frli_s3_download download;
        frli_s3_upload upload;
        frli_s3_scratch scratch;
    };
} object;

static frl_status remove_key(void *bucket, frl_place place) {
    frli_s3_request request = {.bucket = bucket, .method = "DELETE", .place = place};
    frl_status status = frli_s3_send(&request);
    return frli_s3_end(&request, status == FRL_ARTIFACT_UNAVAILABLE ? FRL_OK : status);
}

static void close_object(void *handle) {
    object *o = handle;
    switch (o->sort) {
    case DOWNLOAD: frli_s3_end_parts(&o->download.parts); break;
    case UPLOAD: frli_s3_close_upload(&o->upload); break;
    case SCRATCH: frli_s3_close_scratch(&o->scratch); break;
    }
}

static frl_status close_unless_ok(object *o, frl_status status) {
    if (status != FRL_OK) close_object(o);
    return status;
}

static frl_status open_object(void *bucket, void *handle, frl_object_facts *facts, frl_place place) {
    object *o = handle;
    o->sort = DOWNLOAD;
    FRL_REQUIRE(close_unless_ok(o, frli_s3_open_download(&o->download, bucket, place)));
    *facts = o->download.facts;
    return FRL_OK;
}

static frl_status stage(void *bucket, void *handle, frl_place place, const char *prefix, uint64_t size) {
    object *o = handle;
    o->sort = UPLOAD;
    bool is_body = strcmp(prefix, FRL_BODY_PREFIX) == 0;
    return close_unless_ok(o, frli_s3_stage_upload(&o->upload, bucket, place, is_body, size));
}

static frl_status scratch(void *bucket, void *handle) {
    (void)bucket;
    object *o = handle;
    o->sort = SCRATCH;
    return frli_s3_open_scratch(&o->scratch);
}

static frl_status read_object(void *from, void *buf, size_t cap, size_t *len, uint64_t offset) {
    object *o = from;
    if (o->sort == UPLOAD)
        return FRL_INTERNAL_ERROR; /* The port verifies its writes, so none is read back. */
    return o->sort == DOWNLOAD ? frli_s3_read_download(&o->download, buf, cap, len, offset)
                               : frli_s3_read_scratch(&o->scratch, buf, cap, len, offset);
}

static frl_status append(void *to, const void *bytes, size_t len) {
    object *o = to;
    return o->sort == UPLOAD ? frli_s3_append_upload(&o->upload, bytes, len)
                             : frli_s3_append_scratch(&o->scratch, bytes, len);
}

static frl_status flush(void *handle) {
    return frli_s3_flush_upload(&((object *)handle)->upload);
}

static frl_status replace(void *handle, const frl_object_tag *old) {
    return frli_s3_commit_upload(&((object *)handle)->upload, old);
}

static frl_status publish(void *handle) {
    return replace(handle, NULL);
}

static const char *explain(void *bucket) {
    (void)bucket;
    return frl_s3_error();
}

frl_status frl_s3_open(frl_storage_port *out, const char *url, const frl_s3_options *options) {
    *out = (frl_storage_port){0};
    frli_s3_bucket *bucket;
    frl_status status = frli_s3_new_bucket(&bucket, url, options ? *options : (frl_s3_options){0});
    if (status == FRL_OK) status = frli_curl_load();
    if (status != FRL_OK) {
        frli_s3_free_bucket(bucket);
        return status;
    }
    *out = (frl_storage_port){
        .user = bucket,
        .name = bucket->name,
        .object_size = sizeof(object),
        .verifies_writes = true,
        .list = frli_s3_list,
        .find = frli_s3_find,
        .remove = remove_key,
        .open = open_object,
        .stage = stage,
        .scratch = scratch,
        .read = read_object,
        .append = append,
        .flush = flush,
        .publish = publish,
        .replace = replace,
        .close = close_object,
        .explain = explain,
    };
    return FRL_OK;
}

void frl_s3_close(frl_storage_port *storage) {
    frli_s3_free_bucket(storage->user);
    *storage = (frl_storage_port){0};
}
