/* The port's three sorts of object. Each function keeps the promise of its namesake in frl_storage_port. */
#ifndef FRL_S3_OBJECTS_H
#define FRL_S3_OBJECTS_H

#include "frl_s3_request.h"

/* The requests that a large body has under way, each with one part in memory. */
enum { FRLI_S3_PARTS_AT_ONCE = 4 };

/* A ring of the parts from `first` to before `next`, which are in flight or done. */
typedef struct frli_s3_parts {
    frli_s3_request requests[FRLI_S3_PARTS_AT_ONCE];
    uint64_t first, next;
    size_t part_size;
} frli_s3_parts;

void frli_s3_begin_parts(frli_s3_parts *out, frli_s3_bucket *bucket, const char *method, frl_place place);
void frli_s3_end_parts(frli_s3_parts *parts);

FRL_INLINE frli_s3_request *frli_s3_part(frli_s3_parts *parts, uint64_t number) {
    return &parts->requests[number % FRLI_S3_PARTS_AT_ONCE];
}

typedef struct frli_s3_download {
    frli_s3_parts parts;
    frl_object_facts facts;
} frli_s3_download;

frl_status frli_s3_find(void *bucket, frl_object_facts *facts, frl_place place);
/* End its parts even if this fails. */
frl_status frli_s3_open_download(frli_s3_download *out, frli_s3_bucket *bucket, frl_place place);
frl_status frli_s3_read_download(frli_s3_download *from, void *buf, size_t cap, size_t *len, uint64_t offset);

typedef struct frli_s3_upload {
    frli_s3_parts parts;
    frli_s3_request commit; /* The PUT of a small object, or the POST that completes a multipart upload. */
    bool is_multipart, must_abort;
} frli_s3_upload;

/* Close it even if this fails. */
frl_status frli_s3_stage_upload(frli_s3_upload *out, frli_s3_bucket *bucket, frl_place place, bool is_body,
                                uint64_t size);
frl_status frli_s3_append_upload(frli_s3_upload *to, const char *bytes, size_t len);
frl_status frli_s3_flush_upload(frli_s3_upload *upload);
/* Replaces `old`, or publishes if that is NULL. */
frl_status frli_s3_commit_upload(frli_s3_upload *upload, const frl_object_tag *old);
void frli_s3_close_upload(frli_s3_upload *upload);

/* A local file without a name. */
typedef struct frli_s3_scratch {
    int file, error;
    frli_s3_text filling, writing;
    pthread_t writer;
    bool is_writing;
} frli_s3_scratch;

frl_status frli_s3_open_scratch(frli_s3_scratch *out);
frl_status frli_s3_append_scratch(frli_s3_scratch *to, const char *bytes, size_t len);
frl_status frli_s3_read_scratch(frli_s3_scratch *from, void *buf, size_t cap, size_t *len, uint64_t offset);
void frli_s3_close_scratch(frli_s3_scratch *scratch);

frl_status frli_s3_list(void *bucket, const char *folder, frl_visitor *visit, void *visitor);

/* Fails unless the server refuses writes whose conditions do not hold. It asks once for each open bucket. */
frl_status frli_s3_require_conditions(frli_s3_bucket *bucket);

#endif
