#include "frl_freeze.h"

#include "frl_candidate_artifact.h"
#include "frl_classification.h"
#include "frl_paths.h"
#include "frl_receipts.h"
#include "internal/layers/frl_tree_path.h"

typedef struct freezer {
    frl_job *job;
    const frl_freezing *freezing;
    frl_candidate_artifact candidate;
    frl_digest_text record_digest, policy_digest;
    frl_freeze_receipt terms; /* The members of the receipt that do not depend on the files. */
    frl_tree tree;
} freezer;

static frl_status spell_policy_digest(frl_job *job, frl_digest_text *out, const frl_surface_policy *policy) {
    if (!policy) return frli_fail(job, FRL_EDITABLE_POLICY_INVALID, "there is no default policy");
    frl_digest digest;
    FRL_REQUIRE(frl_freeze_policy_digest(&digest, &job->store->records, policy));
    *out = frl_digest_format(&digest);
    return FRL_OK;
}

static frl_status read_terms(freezer *f) {
    frl_job *job = f->job;
    const frl_records *records = &job->store->records;
    frl_json json = f->freezing->candidate;
    FRL_REQUIRE(frli_validate(job, records, FRLI_CANDIDATE_KIND, NULL, json));
    frli_attempt attempt = {.job = job, .len = json.len};
    while (frli_try(&attempt))
        attempt.status = frl_candidate_artifact_parse(&attempt.cx, &f->candidate, json.text, json.len);
    FRL_REQUIRE(frli_blame(&attempt, json, &frl_candidate_artifact_schema));
    const char *expected = f->freezing->expected_digest;
    if (expected) {
        frl_digest digest;
        FRL_REQUIRE(frl_digest_parse(&digest, frl_str_of(expected)));
        if (!FRL_EQUALS(f->candidate.draft_tree_digest, expected)) return FRL_DRAFT_DIGEST_CONFLICT;
    }
    FRL_REQUIRE(frli_record_digest(job, &f->record_digest, json));
    FRL_REQUIRE(spell_policy_digest(job, &f->policy_digest, f->freezing->policy));
    const char *registry_digest = frl_registry_digest(records->registry, records->algorithm);
    if (!registry_digest)
        return frli_fail(job, FRL_REGISTRY_INVALID, "the registry has no digest for a receipt");
    f->terms = (frl_freeze_receipt){
        .candidate_id = f->candidate.id,
        .candidate_record_digest = frl_str_of(f->record_digest.text),
        .root_production_epoch = f->candidate.root_production_epoch,
        .expected_draft_digest = f->candidate.draft_tree_digest,
        .tree_digest = f->candidate.draft_tree_digest,
        .schema_registry_digest = frl_str_of(registry_digest),
        .freeze_policy_digest = frl_str_of(f->policy_digest.text),
    };
    return FRL_OK;
}

/* Names a file of the tree as the cause of a failure that has been explained. */
static frl_status blame_file(frl_job *job, frl_status status, frl_str path) {
    if (status != FRL_OK && !job->failed_storage) job->why.path = path.text;
    return status;
}

static frl_status refuse_file(frl_job *job, frl_status status, frl_str path, const char *cause) {
    return blame_file(job, frli_fail(job, status, cause), path);
}

static frl_status repeat(const freezer *f, const frl_frozen *stored) {
    frl_job *job = f->job;
    const frl_freeze_receipt *receipt = &stored->receipt;
    frl_status status = frli_validate_receipt(job, stored->json);
    if (status != FRL_OK) return frli_fail(job, status, "the stored receipt does not validate");
    const frl_records *records = &job->store->records;
    frl_freeze_receipt terms = f->terms;
    if (frl_registry_has_digest(records->registry, records->algorithm, receipt->schema_registry_digest))
        terms.schema_registry_digest = receipt->schema_registry_digest;
    const char *conflict = frli_receipts_differ(receipt, &terms);
    if (conflict) return frli_fail(job, FRL_FROZEN_CANDIDATE_CONFLICT, conflict);
    for (size_t i = 0; i < receipt->entries.count; i++) {
        const frl_freeze_receipt_tree_entry *entry = &receipt->entries.items[i];
        frli_progress(job, i, receipt->entries.count, "files");
        FRL_REQUIRE(blame_file(job, frli_require_blob(job, entry->digest, entry->size_bytes), entry->path));
    }
    /* The first freeze may have died before it settled the folder. */
    return frli_settle(job, FRLI_RECEIPTS);
}

static frl_status check_tree_digest(frl_job *job, const frl_tree *tree, frl_str expected) {
    frl_digest digest;
    FRL_REQUIRE(frl_digest_parse(&digest, expected));
    if (digest.algorithm != tree->digest.algorithm)
        return frli_fail(job, FRL_DRAFT_CHANGED, "draft_tree_digest must be made with the store's algorithm");
    return frl_digest_equal(&digest, &tree->digest) ? FRL_OK : FRL_DRAFT_CHANGED;
}

static frl_status check_declared(frl_job *job, const frl_tree *tree, frl_str *declared, size_t count) {
    for (size_t i = 0; i < count; i++) {
        frl_status status = frl_tree_path_check(job->store->records.ports, declared[i]);
        if (status != FRL_OK) return refuse_file(job, status, declared[i], NULL);
    }
    count = frli_sort_distinct(declared, count);
    for (size_t i = 0; i < count || i < tree->count; i++) {
        int order = i == count         ? 1
                    : i == tree->count ? -1
                                       : frl_compare_utf16(declared[i], tree->files[i].path);
        if (order < 0)
            return refuse_file(job, FRL_DECLARED_SURFACE_MISMATCH, declared[i],
                               "the file is declared, but missing");
        if (order > 0)
            return refuse_file(job, FRL_DECLARED_SURFACE_MISMATCH, tree->files[i].path,
                               "the file is not declared");
    }
    return FRL_OK;
}

static frl_status check_surface(const freezer *f) {
    frl_job *job = f->job;
    const frl_editable_surfaces *rules = &f->freezing->policy->rules;
    const frl_editable_surfaces_surface *surface = NULL;
    for (size_t i = 0; i < rules->surfaces.count; i++)
        if (frl_str_equal(rules->surfaces.items[i].name, f->candidate.target_editable_surface))
            surface = &rules->surfaces.items[i];
    if (!surface) return frli_fail(job, FRL_EDITABLE_SURFACE_DENIED, "the policy has no such surface");
    FRL_REQUIRE(check_declared(job, &f->tree, f->candidate.declared_changed_surfaces.items,
                               f->candidate.declared_changed_surfaces.count));
    for (size_t i = 0; i < f->tree.count; i++) {
        frl_str path = f->tree.files[i].path;
        if (!frli_is_within(path, surface->roots.items, surface->roots.count, false))
            return refuse_file(job, FRL_EDITABLE_SURFACE_DENIED, path,
                               "the file is outside the surface's roots");
        if (frli_is_within(path, rules->locked_paths.items, rules->locked_paths.count, true))
            return refuse_file(job, FRL_EDITABLE_SURFACE_DENIED, path, "the file is within a locked path");
    }
    return FRL_OK;
}

static frl_status write_files(void *user) {
    const freezer *f = user;
    frl_job *job = f->job;
    frl_classification classification;
    const char *name = frl_candidate_artifact_classification_name(f->candidate.classification);
    FRL_REQUIRE(frl_classification_parse(&classification, frl_str_of(name)));
    size_t most =
        FRL_LESSER(f->tree.count, frli_writes_batches(job, f->tree.count) ? FRLI_LARGEST_BATCH : 1U);
    frli_batched *batch = frli_allocate(job, most * sizeof *batch);
    if (!batch) return frli_no_memory(job);
    for (size_t done = 0; done < f->tree.count; done += most) {
        const frl_tree_file *files = f->tree.files + done;
        size_t count = FRL_LESSER(most, f->tree.count - done);
        frli_progress(job, done, f->tree.count, "files");
        for (size_t i = 0; i < count; i++)
            batch[i] =
                (frli_batched){{files[i].digest, files[i].bytes.len, classification}, files[i].bytes, false};
        FRL_REQUIRE(frli_write_batch(job, batch, count));
        for (size_t i = 0; i < count; i++) {
            if (batch[i].is_written) continue;
            frl_status status =
                frli_write_blob(job, &batch[i].blob, frl_source_of(&files[i].bytes), FRLI_HELD_BY_RECORD);
            FRL_REQUIRE(blame_file(job, status, files[i].path));
        }
    }
    return FRL_OK;
}

static frl_status encode_receipt(const freezer *f, frl_json *out) {
    frl_job *job = f->job;
    size_t count = f->tree.count;
    frl_freeze_receipt_tree_entry *entries = frli_allocate(job, count * sizeof *entries);
    frl_digest_text *digests = frli_allocate(job, count * sizeof *digests);
    if (!entries || !digests) return frli_no_memory(job);
    frl_freeze_receipt receipt = f->terms;
    receipt.entries.items = entries;
    receipt.file_count = receipt.entries.count = count;
    for (size_t i = 0; i < count; i++) {
        const frl_tree_file *file = &f->tree.files[i];
        digests[i] = frl_digest_format(&file->digest);
        entries[i] = (frl_freeze_receipt_tree_entry){.path = file->path,
                                                     .executable = file->is_executable,
                                                     .size_bytes = file->bytes.len,
                                                     .digest = {digests[i].text, digests[i].len}};
        receipt.total_size_bytes += file->bytes.len;
    }
    FRL_REQUIRE(frli_new_id(job, &receipt.id, "freeze"));
    frli_attempt attempt = {.job = job, .is_encoding = true};
    while (frli_try(&attempt))
        attempt.status =
            frl_freeze_receipt_encode(&attempt.cx, &receipt, attempt.text, attempt.cap, &attempt.len);
    *out = (frl_json){attempt.text, attempt.len};
    return attempt.status;
}

static frl_status read_receipt(frl_job *job, frl_frozen *out, frl_json json) {
    FRL_REQUIRE(frli_validate_receipt(job, json));
    out->json = json;
    frli_attempt attempt = {.job = job, .len = json.len};
    while (frli_try(&attempt))
        attempt.status = frl_freeze_receipt_parse(&attempt.cx, &out->receipt, json.text, json.len);
    return frli_blame(&attempt, json, &frl_freeze_receipt_schema);
}

static frl_status add(freezer *f, frl_frozen *out) {
    frl_job *job = f->job;
    const frl_tree_source *files = &f->freezing->files;
    FRL_REQUIRE(frli_time_stamp(job, &f->terms.frozen_at, f->freezing->frozen_at));
    FRL_REQUIRE(files->capture(job, &f->tree, &job->store->records, files->from));
    FRL_REQUIRE(check_tree_digest(job, &f->tree, f->candidate.draft_tree_digest));
    FRL_REQUIRE(check_surface(f));
    frl_json receipt;
    FRL_REQUIRE(encode_receipt(f, &receipt));
    FRL_REQUIRE(read_receipt(job, out, receipt));
    FRL_REQUIRE(frli_claim_for_freeze(job, f->candidate.id, f->terms.candidate_record_digest));
    return frli_commit_receipt(job, out, write_files, f);
}

static frl_status try_freezing(freezer *f, frl_frozen *out) {
    frl_status status = frli_load_receipt_of(f->job, out, f->candidate.id);
    if (status == FRL_ARTIFACT_UNAVAILABLE) return add(f, out);
    return status == FRL_OK ? repeat(f, out) : status;
}

frl_status frl_freeze(frl_job *job, frl_frozen *out, const frl_freezing *freezing) {
    *out = (frl_frozen){0};
    freezer f = {.job = job, .freezing = freezing};
    FRL_REQUIRE(read_terms(&f));
    frli_freeze_locks locks;
    FRL_REQUIRE(frli_lock_freeze(job, &locks, f.candidate.id));
    frl_status status = FRL_OK;
    for (unsigned tries = 0; frli_must_try(job, &status, &tries);) status = try_freezing(&f, out);
    frli_unlock_freeze(&locks);
    if (status != FRL_OK) *out = (frl_frozen){0};
    return status;
}

frl_status frl_freeze_admit(frl_job *job, frl_frozen *out, frl_json receipt, const frl_surface_policy *policy,
                            const frl_authority *authority) {
    *out = (frl_frozen){0};
    frl_frozen given = {0};
    frl_digest_text policy_digest;
    FRL_REQUIRE(read_receipt(job, &given, receipt));
    FRL_REQUIRE(frli_authorise(authority, given.receipt.candidate_id.text));
    FRL_REQUIRE(spell_policy_digest(job, &policy_digest, policy));
    if (!FRL_EQUALS(given.receipt.freeze_policy_digest, policy_digest.text))
        return FRL_FREEZE_POLICY_MISMATCH;

    frl_frozen stored;
    frl_digest_text ours;
    frl_digest_text theirs;
    FRL_REQUIRE(frli_load_receipt_of(job, &stored, given.receipt.candidate_id));
    FRL_REQUIRE(frli_record_digest(job, &ours, stored.json));
    FRL_REQUIRE(frli_record_digest(job, &theirs, receipt));
    if (!FRL_EQUALS(ours, theirs.text)) {
        frl_status status = frli_validate_receipt(job, stored.json);
        if (status != FRL_OK) return frli_fail(job, status, "the stored receipt does not validate");
        return frli_fail(job, FRL_FROZEN_CANDIDATE_CONFLICT,
                         "the store holds another receipt for this candidate");
    }
    *out = stored;
    return FRL_OK;
}
