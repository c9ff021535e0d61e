#include "frl_s3_objects.h"

void frli_s3_begin_parts(frli_s3_parts *out, frli_s3_bucket *bucket, const char *method, frl_place place) {
    *out = (frli_s3_parts){.part_size = bucket->options.part_size};
    for (size_t i = 0; i < FRLI_S3_PARTS_AT_ONCE; i++)
        out->requests[i] = (frli_s3_request){.bucket = bucket, .method = method, .place = place};
}

void frli_s3_end_parts(frli_s3_parts *parts) {
    /* Cancel them all before waiting for any. */
    for (size_t i = 0; i < FRLI_S3_PARTS_AT_ONCE; i++) frli_s3_cancel(&parts->requests[i]);
    for (size_t i = 0; i < FRLI_S3_PARTS_AT_ONCE; i++) frli_s3_end(&parts->requests[i], FRL_OK);
}
