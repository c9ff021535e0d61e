/* A label holds a body's size, and the highest classification that those bytes were ever stored at. A body
 * without one counts as absent. A label is never removed. */
#include "frl_blobs.h"

#include "frl_body_label.h"
#include "frl_classification.h"

static frl_status load(frl_job *job, frl_blob *out, frli_file *file, const frl_digest *digest) {
    static const char malformed[] = "the label is malformed, or names another digest";
    frl_json text;
    FRL_REQUIRE(frli_load(job, &text, file, FRLI_LONGEST_SMALL_FILE));
    frl_body_label label = {0};
    frli_attempt attempt = {.job = job, .len = text.len};
    while (frli_try(&attempt))
        attempt.status = frl_body_label_parse(&attempt.cx, &label, text.text, text.len);
    FRL_REQUIRE(frli_parsed(&attempt, malformed));
    frl_blob found = {.size = label.size_bytes};
    if (frl_digest_parse(&found.digest, label.digest) != FRL_OK || !frl_digest_equal(&found.digest, digest) ||
        frl_classification_parse(&found.classification, label.classification) != FRL_OK)
        return frli_fail(job, FRL_STORE_CORRUPT, malformed);
    *out = found;
    return FRL_OK;
}

frl_status frli_load_label(frl_job *job, frl_blob *out, frli_file *file, const frl_digest *digest) {
    if (digest->algorithm != job->store->records.algorithm) return FRL_ARTIFACT_UNAVAILABLE;
    frli_file own;
    if (!file) file = &own;
    frli_path_in(&file->path, FRLI_LABELS, digest, FRLI_JSON);
    frli_mark mark = frli_mark_of(job);
    frl_status status = load(job, out, file, digest);
    frli_release(job, mark);
    return status;
}

frl_status frli_encode_label(frl_job *job, frl_json *out, const frl_blob *blob) {
    frl_digest_text digest = frl_digest_format(&blob->digest);
    frl_body_label label = {.digest = {digest.text, digest.len},
                            .classification = frl_str_of(frl_classification_name(blob->classification)),
                            .size_bytes = blob->size};
    frli_attempt attempt = {.job = job, .is_encoding = true};
    while (frli_try(&attempt))
        attempt.status = frl_body_label_encode(&attempt.cx, &label, attempt.text, attempt.cap, &attempt.len);
    *out = (frl_json){attempt.text, attempt.len};
    return attempt.status;
}

frl_status frli_save_label(frl_job *job, const frli_file *file, const frl_blob *blob) {
    frli_mark mark = frli_mark_of(job);
    frl_json text;
    frl_status status = frli_encode_label(job, &text, blob);
    if (status == FRL_OK) status = frli_save(job, file, text);
    frli_release(job, mark);
    return status;
}
