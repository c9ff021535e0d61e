#include "frl_blobs.h"

enum { LARGEST_IN_MEMORY = 4 << 20 };

static const char body_was_freed[] = "the body was freed";

bool frli_body_was_freed(const frl_job *job) {
    return job->why.cause == body_was_freed;
}

static frl_status open_copy(frl_job *job, frli_object **out, const frl_blob *blob, uint32_t copy) {
    frli_path path;
    frl_object_facts facts;
    frli_body_path(&path, &blob->digest, copy);
    frl_status status =
        out ? frli_open(job, out, &facts, &path) : frli_find(job, &facts, frli_place_of(&path));
    if (status == FRL_STORE_CORRUPT) return frli_fail(job, status, "the body is no regular file");
    if (status != FRL_OK || (!facts.is_shared && facts.size == blob->size)) return status;
    if (out) frli_close(*out);
    return facts.is_shared ? frli_fail(job, FRL_STORE_CORRUPT, "the body has another hard link")
                           : frli_fail(job, FRL_DIGEST_MISMATCH, "the body has the wrong size");
}

frl_status frli_open_body(frl_job *job, frli_object **out, const frl_blob *blob) {
    frl_status status = open_copy(job, out, blob, 0);
    frl_body_custody custody = {0};
    /* gc or a writer may be moving the body, so look again until its custody has stopped changing. */
    while (status == FRL_ARTIFACT_UNAVAILABLE || status == FRL_STORE_CORRUPT) {
        uint32_t revision = custody.revision;
        FRL_REQUIRE(frli_load_custody(job, &custody, NULL, &blob->digest));
        if (custody.revision != revision) {
            status = open_copy(job, out, blob, custody.copy);
        } else if (FRLI_CUSTODY_IS(custody, COLLECTED) || FRLI_CUSTODY_IS(custody, OMITTED)) {
            /* Also after FRL_STORE_CORRUPT: a body that is being stored again may briefly have two names. */
            return frli_fail(job, FRL_ARTIFACT_UNAVAILABLE, body_was_freed);
        } else {
            return status == FRL_STORE_CORRUPT ? status : frli_fail(job, status, "the body is missing");
        }
    }
    return status;
}

/* Checks that the file did not change while it was read. Removal by gc looks like a change, but is harmless
 * to a reader that had it open. */
static frl_status confirm(frl_job *job, frli_object *body, const frl_digest *digest) {
    frl_status status = frli_confirm(body);
    if (status != FRL_DIGEST_MISMATCH) return status;
    frl_body_custody custody;
    FRL_REQUIRE(frli_load_custody(job, &custody, NULL, digest));
    return custody.revision > 1 ? FRL_OK : status;
}

static frl_status read_and_close(frl_job *job, frli_target target, frli_object *body, const frl_blob *blob) {
    frl_status status = frli_transfer_verified(job, target, frli_source_of(body), blob);
    if (status == FRL_OK) status = confirm(job, body, &blob->digest);
    frli_close(body);
    return status == FRL_DIGEST_MISMATCH ? frli_fail(job, status, "the stored body has changed") : status;
}

frl_status frli_read_body(frl_job *job, frli_target target, const frl_blob *blob) {
    frli_object *body;
    FRL_REQUIRE(frli_open_body(job, &body, blob));
    return read_and_close(job, target, body, blob);
}

frl_status frli_verify_copy(frl_job *job, const frl_blob *blob, uint32_t copy) {
    frli_object *body;
    FRL_REQUIRE(open_copy(job, &body, blob, copy));
    return read_and_close(job, FRLI_NOWHERE, body, blob);
}

frl_status frli_load_body(frl_job *job, frl_json *out, const frl_blob *blob) {
    if (blob->size > job->store->records.max_size)
        return frli_fail(job, FRL_LIMIT_EXCEEDED, "the record is larger than the size limit");
    char *text = frli_allocate(job, (size_t)blob->size);
    if (!text) return frli_no_memory(job);
    *out = (frl_json){text, (size_t)blob->size};
    return frli_read_body(job, (frli_target){.buffer = text}, blob);
}

frl_status frli_require_blob(frl_job *job, frl_str digest, uint64_t size) {
    frl_blob label;
    frl_blob blob = {.size = size};
    FRL_REQUIRE(frl_digest_parse(&blob.digest, digest));
    frl_status status = frli_load_label(job, &label, NULL, &blob.digest);
    if (status == FRL_ARTIFACT_UNAVAILABLE) return frli_fail(job, status, "the label is missing");
    return status == FRL_OK ? frli_read_body(job, FRLI_NOWHERE, &blob) : status;
}

/* Checks the authority, the label and the locator. Only a missing label gives FRL_ARTIFACT_UNAVAILABLE. */
static frl_status admit(frl_job *job, frl_blob *out, const frl_blob_query *query) {
    *out = (frl_blob){0};
    if (!query->digest) return FRL_INVALID_DIGEST;
    FRL_REQUIRE(frli_authorise(query->authority, query->resource ? query->resource : query->digest));
    frl_blob label;
    FRL_REQUIRE(frl_digest_parse(&out->digest, frl_str_of(query->digest)));
    FRL_REQUIRE(frli_load_label(job, &label, NULL, &out->digest));
    FRL_REQUIRE(frli_check_ceiling(query->authority, label.classification));
    *out = label;
    if (!query->locator) return FRL_OK;
    frl_locator locator = frl_locator_of(&out->digest);
    return FRL_EQUALS(frl_str_of(query->locator), locator.text) ? FRL_OK : FRL_BINDING_MISMATCH;
}

frl_status frl_store_get_blob(frl_job *job, frl_blob *out, void *buf, size_t cap, frl_blob_query query) {
    FRL_REQUIRE(admit(job, out, &query));
    if (out->size > cap) {
        /* A label that overstates the size is damage, and no reason to find more memory. */
        FRL_REQUIRE(frli_open_body(job, NULL, out));
        return frli_fail(job, FRL_NO_SPACE, "the buffer is smaller than the blob");
    }
    frl_status status = frli_read_body(job, (frli_target){.buffer = buf}, out);
    if (status != FRL_OK && out->size > 0) memset(buf, 0, (size_t)out->size);
    return status;
}

static frl_status stream_from_memory(frl_job *job, frli_target target, const frl_blob *blob) {
    char *bytes = frli_borrow(job, (size_t)blob->size + 1);
    if (!bytes) return frli_no_memory(job);
    frl_status status = frli_read_body(job, (frli_target){.buffer = bytes}, blob);
    if (status == FRL_OK) status = target.append(target.to, bytes, (size_t)blob->size);
    frli_give_back(job, bytes);
    return status;
}

/* Where others can write, reading the body twice would not do: it could change in between. */
static frl_status stream_from_copy(frl_job *job, frli_target target, const frl_blob *blob) {
    frli_object *copy;
    FRL_REQUIRE(frli_scratch(job, &copy));
    uint64_t size = 0;
    frl_status status = frli_read_body(job, frli_target_of(copy), blob);
    if (status == FRL_OK) status = frli_transfer(job, &size, target, NULL, frli_source_of(copy), blob->size);
    frli_close(copy);
    return status == FRL_OK && size != blob->size ? FRL_DIGEST_MISMATCH : status;
}

frl_status frl_store_stream_blob(frl_job *job, frl_blob *out, frl_appender *append, void *to,
                                 frl_blob_query query) {
    FRL_REQUIRE(admit(job, out, &query));
    frli_target target = {.append = append, .to = to};
    if (job->store->storage->is_private) {
        FRL_REQUIRE(frli_read_body(job, FRLI_NOWHERE, out));
        return frli_read_body(job, target, out);
    }
    return !job->memory && !job->buffer_size && out->size <= LARGEST_IN_MEMORY
               ? stream_from_memory(job, target, out)
               : stream_from_copy(job, target, out);
}

frl_status frl_store_verify_blob(frl_job *job, frl_blob *out, bool *is_missing, frl_blob_query query) {
    frl_status status = admit(job, out, &query);
    *is_missing = status == FRL_ARTIFACT_UNAVAILABLE;
    if (*is_missing) return FRL_OK;
    FRL_REQUIRE(status);
    status = frli_read_body(job, FRLI_NOWHERE, out);
    *is_missing = status == FRL_ARTIFACT_UNAVAILABLE && frli_body_was_freed(job);
    return *is_missing ? FRL_OK : status;
}
