#include "frl_freeze.h"

#include "frl_blobs.h"
#include "frl_candidate_artifact.h"
#include "frl_classification.h"
#include "frl_paths.h"
#include "frl_tree_path.h"

/* A candidate, and the digests that its receipt is bound to. */
typedef struct terms {
    frl_candidate_artifact candidate;
    frl_digest_text record_digest, policy_digest;
    const char *registry_digest;
} terms;

static frl_status spell_policy_digest(frl_job *job, frl_digest_text *out, const frl_surface_policy *policy) {
    if (!policy) return frl_job_fail(job, FRL_EDITABLE_POLICY_INVALID, "there is no default policy");
    frl_digest digest;
    FRL_REQUIRE(frl_freeze_policy_digest(&digest, &job->store->records, policy));
    *out = frl_digest_format(&digest);
    return FRL_OK;
}

static frl_status read_terms(frl_job *job, terms *out, const frl_freezing *freezing) {
    const frl_records *records = &job->store->records;
    FRL_REQUIRE(frl_job_parse(job, &out->candidate, records, "CandidateArtifact", freezing->candidate));
    frl_digest digest;
    if (freezing->expected_digest) {
        FRL_REQUIRE(frl_digest_parse(&digest, frl_str_of(freezing->expected_digest)));
        if (!FRL_EQUALS(out->candidate.draft_tree_digest, freezing->expected_digest))
            return FRL_DRAFT_DIGEST_CONFLICT;
    }
    frl_str canonical;
    FRL_REQUIRE(frl_job_canon(job, &canonical, freezing->candidate));
    FRL_REQUIRE(frl_digest_blob(&digest, records->ports, records->algorithm, canonical.text, canonical.len));
    out->record_digest = frl_digest_format(&digest);
    out->registry_digest = records->registry->digests[records->algorithm];
    return spell_policy_digest(job, &out->policy_digest, freezing->policy);
}

static frl_status load_receipt(frl_job *job, frl_frozen *out, frl_str candidate_id) {
    frl_path path;
    FRL_REQUIRE(frl_keyed_path(job, &path, FRL_RECEIPTS, candidate_id));
    return frl_load_record(job, &out->receipt, &out->json, frl_place_of(&path), "FreezeReceipt");
}

static const char *find_conflict(const frl_freeze_receipt *receipt, const terms *current) {
    if (!frl_str_equal(receipt->candidate_id, current->candidate.id) ||
        !frl_str_equal(receipt->expected_draft_digest, current->candidate.draft_tree_digest) ||
        !FRL_EQUALS(receipt->candidate_record_digest, current->record_digest.text))
        return "this ID was frozen with another candidate record; a changed candidate needs a new ID";
    if (!FRL_EQUALS(receipt->schema_registry_digest, current->registry_digest))
        return "the candidate was frozen under another registry";
    if (!FRL_EQUALS(receipt->freeze_policy_digest, current->policy_digest.text))
        return "the candidate was frozen under another policy";
    return NULL;
}

static frl_status repeat(frl_job *job, const frl_freeze_receipt *receipt, const terms *current) {
    const char *conflict = find_conflict(receipt, current);
    if (conflict) return frl_job_fail(job, FRL_FROZEN_CANDIDATE_CONFLICT, conflict);
    for (size_t i = 0; i < receipt->entries.count; i++) {
        frl_blob label;
        frl_job_progress(job, i, receipt->entries.count, "files");
        FRL_REQUIRE(frl_require_blob(job, &label, receipt->entries.items[i].digest,
                                     receipt->entries.items[i].size_bytes));
    }
    /* The first freeze may have died before it flushed the folder. */
    return job->store->storage->settle(job->store->storage->user, FRL_RECEIPTS);
}

static frl_status check_draft(frl_job *job, const frl_tree *tree, frl_str expected) {
    frl_digest digest;
    FRL_REQUIRE(frl_digest_parse(&digest, expected));
    if (digest.algorithm != tree->digest.algorithm)
        return frl_job_fail(job, FRL_DRAFT_CHANGED,
                            "draft_tree_digest must be made with the store's algorithm");
    return frl_digest_equal(&digest, &tree->digest) ? FRL_OK : FRL_DRAFT_CHANGED;
}

static frl_status check_declared(frl_job *job, const frl_tree *tree, frl_paths declared) {
    for (size_t i = 0; i < declared.count; i++)
        FRL_REQUIRE(frl_tree_path_check(job->store->records.ports, declared.items[i]));
    frl_paths_normalise(&declared);
    if (declared.count != tree->count) return FRL_DECLARED_SURFACE_MISMATCH;
    for (size_t i = 0; i < tree->count; i++)
        if (!frl_str_equal(declared.items[i], tree->files[i].path)) return FRL_DECLARED_SURFACE_MISMATCH;
    return FRL_OK;
}

static frl_status check_surface(frl_job *job, const frl_tree *tree, const frl_candidate_artifact *candidate,
                                const frl_surface_policy *policy) {
    const frl_surface *surface = NULL;
    for (size_t i = 0; i < policy->surface_count; i++)
        if (frl_str_equal(policy->surfaces[i].name, candidate->target_editable_surface))
            surface = &policy->surfaces[i];
    if (!surface) return frl_job_fail(job, FRL_EDITABLE_SURFACE_DENIED, "the policy has no such surface");
    FRL_REQUIRE(check_declared(
        job, tree,
        (frl_paths){candidate->declared_changed_surfaces.items, candidate->declared_changed_surfaces.count}));
    for (size_t i = 0; i < tree->count; i++) {
        job->path = tree->files[i].path.text;
        if (!frl_paths_hold(surface->roots, tree->files[i].path, false))
            return frl_job_fail(job, FRL_EDITABLE_SURFACE_DENIED, "the file is outside the surface's roots");
        if (frl_paths_hold(policy->locked, tree->files[i].path, true))
            return frl_job_fail(job, FRL_EDITABLE_SURFACE_DENIED, "the file is within a locked path");
    }
    job->path = NULL;
    return FRL_OK;
}

static frl_status put_files(frl_job *job, const frl_tree *tree, const frl_candidate_artifact *candidate) {
    frl_blob blob;
    FRL_REQUIRE(frl_classification_parse(
        &blob.classification,
        frl_str_of(frl_candidate_artifact_classification_name(candidate->classification))));
    for (size_t i = 0; i < tree->count; i++) {
        blob.digest = tree->files[i].digest;
        blob.size = tree->files[i].bytes.len;
        frl_job_progress(job, i, tree->count, "files");
        FRL_REQUIRE(frl_write_blob(job, &blob, frl_source_of(&tree->files[i].bytes)));
    }
    return FRL_OK;
}

static frl_status encode_receipt(frl_job *job, frl_json *out, const frl_tree *tree, const terms *current,
                                 frl_str frozen_at) {
    frl_freeze_receipt_tree_entry *entries = frl_job_allocate(job, tree->count * sizeof *entries);
    frl_digest_text *digests = frl_job_allocate(job, tree->count * sizeof *digests);
    if (!entries || !digests) return FRL_INTERNAL_ERROR;
    frl_freeze_receipt receipt = {
        .candidate_id = current->candidate.id,
        .candidate_record_digest = frl_str_of(current->record_digest.text),
        .root_production_epoch = current->candidate.root_production_epoch,
        .expected_draft_digest = current->candidate.draft_tree_digest,
        .tree_digest = current->candidate.draft_tree_digest,
        .schema_registry_digest = frl_str_of(current->registry_digest),
        .freeze_policy_digest = frl_str_of(current->policy_digest.text),
        .entries = {.items = entries, .count = tree->count},
        .file_count = tree->count,
        .frozen_at = frozen_at,
    };
    for (size_t i = 0; i < tree->count; i++) {
        const frl_tree_file *file = &tree->files[i];
        digests[i] = frl_digest_format(&file->digest);
        entries[i] = (frl_freeze_receipt_tree_entry){.path = file->path,
                                                     .executable = file->is_executable,
                                                     .size_bytes = file->bytes.len,
                                                     .digest = frl_str_of(digests[i].text)};
        receipt.total_size_bytes += file->bytes.len;
    }
    FRL_REQUIRE(frl_mint(job, &receipt.id, "freeze"));
    return frl_job_encode(job, out, &job->store->own, "FreezeReceipt", &receipt);
}

static frl_status add(frl_job *job, frl_frozen *out, const terms *current, const frl_freezing *freezing) {
    frl_str frozen_at;
    frl_tree tree;
    FRL_REQUIRE(frl_stamp(job, &frozen_at, freezing->frozen_at));
    FRL_REQUIRE(freezing->files.capture(job, &tree, &job->store->records, freezing->files.from));
    FRL_REQUIRE(check_draft(job, &tree, current->candidate.draft_tree_digest));
    FRL_REQUIRE(check_surface(job, &tree, &current->candidate, freezing->policy));
    FRL_REQUIRE(put_files(job, &tree, &current->candidate));

    FRL_REQUIRE(encode_receipt(job, &out->json, &tree, current, frozen_at));
    FRL_REQUIRE(frl_job_parse(job, &out->receipt, &job->store->own, "FreezeReceipt", out->json));
    frl_path path;
    FRL_REQUIRE(frl_keyed_path(job, &path, FRL_RECEIPTS, current->candidate.id));
    return frl_save(job, frl_place_of(&path), out->json, job->store->storage->replace);
}

frl_status frl_freeze(frl_job *job, frl_frozen *out, const frl_freezing *freezing) {
    *out = (frl_frozen){0};
    terms current;
    FRL_REQUIRE(read_terms(job, &current, freezing));
    void *lock;
    FRL_REQUIRE(frl_lock(job, &lock, "freeze:", current.candidate.id));
    frl_status status = load_receipt(job, out, current.candidate.id);
    if (status == FRL_OK)
        status = repeat(job, &out->receipt, &current);
    else if (status == FRL_ARTIFACT_UNAVAILABLE)
        status = add(job, out, &current, freezing);
    job->store->storage->close(lock);
    return status;
}

frl_status frl_freeze_admit(frl_job *job, frl_frozen *out, frl_json receipt, const frl_surface_policy *policy,
                            const frl_authority *authority) {
    *out = (frl_frozen){0};
    frl_freeze_receipt given;
    frl_digest_text policy_digest;
    FRL_REQUIRE(frl_job_parse(job, &given, &job->store->own, "FreezeReceipt", receipt));
    FRL_REQUIRE(frl_authorise(authority, given.candidate_id));
    FRL_REQUIRE(spell_policy_digest(job, &policy_digest, policy));
    if (!FRL_EQUALS(given.freeze_policy_digest, policy_digest.text)) return FRL_FREEZE_POLICY_MISMATCH;

    frl_frozen stored;
    frl_str ours;
    frl_str theirs;
    FRL_REQUIRE(load_receipt(job, &stored, given.candidate_id));
    FRL_REQUIRE(frl_job_canon(job, &ours, stored.json));
    FRL_REQUIRE(frl_job_canon(job, &theirs, receipt));
    if (!frl_str_equal(ours, theirs))
        return frl_job_fail(job, FRL_FROZEN_CANDIDATE_CONFLICT,
                            "the store holds another receipt for this candidate");
    *out = stored;
    return FRL_OK;
}
