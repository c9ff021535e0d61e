/* A label holds a body's size and its high-water mark. A body without one counts as absent. */
#include "frl_blobs.h"

#include "frl_classification.h"
#include "frl_json.h"

#include <inttypes.h>
#include <stdio.h>

enum { LONGEST_LABEL = 4096, MEMBERS = 4 };

static bool parse_label(frl_context *cx, frl_blob *out, frl_json text, const frl_digest *digest) {
    const frl_node *label;
    size_t len;
    char classification[32];
    frl_digest_text spelt = frl_digest_format(digest);
    out->digest = *digest;
    /* Only asking for the canonical form's size holds the numbers to the profile. */
    return frl_canon(cx, &frl_profile_safe_integer, NULL, 0, &len, text.text, text.len) == FRL_NO_SPACE &&
           frl_json_open(cx, &label, text) == FRL_OK && frl_node_count(label) == MEMBERS &&
           frl_node_equals(frl_node_member(label, "schema_version"), "1.0.0") &&
           frl_node_equals(frl_node_member(label, "digest"), spelt.text) &&
           frl_node_uint64(&out->size, frl_node_member(label, "size_bytes")) &&
           frl_node_string(classification, sizeof classification, &len,
                           frl_node_member(label, "classification")) &&
           frl_classification_parse(&out->classification, (frl_str){classification, len}) == FRL_OK;
}

static frl_status load_label(frl_job *job, frl_blob *out, const frl_digest *digest) {
    frl_path path = frl_label_path(digest);
    frl_json text;
    frl_context cx;
    FRL_REQUIRE(frl_load_text(job, &text, frl_place_of(&path), LONGEST_LABEL));
    FRL_REQUIRE(frl_job_context(job, &cx, FRL_CANON_MEMORY(text.len) + FRL_JSON_OPEN_MEMORY(text.len)));
    return parse_label(&cx, out, text, digest)
               ? FRL_OK
               : frl_job_fail(job, FRL_STORE_CORRUPT, "the label is malformed, or names another digest");
}

frl_status frl_load_label(frl_job *job, frl_blob *out, const frl_digest *digest) {
    if (digest->algorithm != job->store->records.algorithm) return FRL_ARTIFACT_UNAVAILABLE;
    struct frl_block *mark = job->blocks;
    frl_status status = load_label(job, out, digest);
    frl_job_release(job, mark);
    return status;
}

frl_status frl_save_label(frl_job *job, const frl_blob *blob) {
    frl_digest_text digest = frl_digest_format(&blob->digest);
    char text[256];
    snprintf(
        text, sizeof text,
        "{\"classification\":\"%s\",\"digest\":\"%s\",\"schema_version\":\"1.0.0\",\"size_bytes\":%" PRIu64
        "}",
        frl_classification_name(blob->classification), digest.text, blob->size);
    frl_path path = frl_label_path(&blob->digest);
    return frl_save(job, frl_place_of(&path), (frl_json){text, strlen(text)}, job->store->storage->replace);
}
