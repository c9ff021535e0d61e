/* Note [gc beside writers]. gc may free a body only while its custody file says "released", and a body
 * without that file is never freed. remove-blob releases a body, and so does gc when it sees a tombstone.
 * Then:
 *
 *     gc                                          a writer that needs the body
 *     1. reads the custody's revision             a. writes its binding, or a pending receipt
 *     2. reads all bindings and records           b. reads the custody; if "released", writes a new revision
 *     3. writes "collected", on condition that    c. commits its reference or receipt
 *        the revision is still that of step 1
 *     4. removes the body
 *
 * Either step 2 sees the writer, or step b defeats step 3, or step b finds "collected". In that last case the
 * writer stores the body again. Steps 3, 4 and b each hold the digest's lock. Where there is none, step 4
 * may take effect at any later time, so the body comes back as a new copy, under a name that was never used.
 * A plain blob's writer has no step a, and writes "kept" in step b. */
#include "frl_blobs.h"

static frl_status load(frl_job *job, frl_body_custody *out, frli_file *file) {
    frl_json text;
    frl_status status = frli_load(job, &text, file, FRLI_LONGEST_SMALL_FILE);
    if (status != FRL_OK) return status == FRL_ARTIFACT_UNAVAILABLE ? FRL_OK : status;
    frli_attempt attempt = {.job = job, .len = text.len};
    while (frli_try(&attempt)) attempt.status = frl_body_custody_parse(&attempt.cx, out, text.text, text.len);
    return frli_parsed(&attempt, "the body's custody file is malformed");
}

frl_status frli_load_custody(frl_job *job, frl_body_custody *out, frli_file *file, const frl_digest *digest) {
    frli_file own;
    if (!file) file = &own;
    frli_path_in(&file->path, FRLI_CUSTODY, digest, FRLI_JSON);
    *out = (frl_body_custody){0};
    frli_mark mark = frli_mark_of(job);
    frl_status status = load(job, out, file);
    frli_release(job, mark);
    return status;
}

frl_status frli_save_custody(frl_job *job, const frli_file *file, const frl_body_custody *custody) {
    frl_body_custody next = *custody;
    next.revision++;
    frli_mark mark = frli_mark_of(job);
    frli_attempt attempt = {.job = job, .is_encoding = true};
    while (frli_try(&attempt))
        attempt.status = frl_body_custody_encode(&attempt.cx, &next, attempt.text, attempt.cap, &attempt.len);
    frl_status status = attempt.status;
    if (status == FRL_OK) status = frli_save_unsettled(job, file, (frl_json){attempt.text, attempt.len});
    frli_release(job, mark);
    return status;
}

static frl_status release(frl_job *job, const frl_digest *digest) {
    frl_body_custody custody;
    frli_file file;
    FRL_REQUIRE(frli_load_custody(job, &custody, &file, digest));
    if (FRLI_CUSTODY_IS(custody, RELEASED) || FRLI_CUSTODY_IS(custody, COLLECTED)) return FRL_OK;
    custody.state = FRL_BODY_CUSTODY_STATE_RELEASED;
    return frli_save_custody(job, &file, &custody);
}

frl_status frl_store_remove_blob(frl_job *job, const char *digest) {
    frl_digest parsed;
    frl_blob label;
    frli_object *lock;
    FRL_REQUIRE(frl_digest_parse(&parsed, frl_str_of(digest)));
    FRL_REQUIRE(frli_load_label(job, &label, NULL, &parsed));
    FRL_REQUIRE(frli_lock_digest(job, &lock, &parsed));
    frl_status status = FRL_OK;
    for (unsigned tries = 0; frli_must_try(job, &status, &tries);) status = release(job, &parsed);
    frli_close(lock);
    return status == FRL_OK ? frli_settle(job, FRLI_CUSTODY) : status;
}
