/* Each file is found by listing its folder, and then put through what a reader would do. */
#include "frl_receipts.h"

#include "frl_classification.h"
#include "frl_suspects.h"
#include "frl_walk.h"

typedef struct checker checker;

/* Returns what is wrong with the file, or FRL_OK. It may add details to `finding`. */
typedef frl_status examiner(checker *check, frl_finding *finding, frli_file *file, const frl_digest *key);

struct checker {
    frl_job *job;
    frl_census *census;
    frl_reporter *report;
    uint64_t seen;
    /* Labels without a body. Each is damage, unless an unavailable reference names it. */
    frli_suspects bodiless;
    frl_store_part part; /* Of the folder that is being listed. */
    examiner *examine;
};

const char *frl_store_part_name(frl_store_part part) {
    static const char *const names[] = {"reference", "binding", "receipt", "label", "body", "entry"};
    return (unsigned)part <= FRL_PART_OTHER ? names[part] : "?";
}

static frl_status record_finding(checker *check, frl_finding finding) {
    if (finding.damage == FRL_INTERNAL_ERROR || finding.damage == FRL_NO_SPACE) return finding.damage;
    if (!finding.detail) finding.detail = frl_status_meaning(finding.damage);
    check->census->orphaned += finding.kind == FRL_FOUND_ORPHAN;
    check->census->damaged += finding.kind == FRL_FOUND_DAMAGE;
    check->census->unreadable += finding.kind == FRL_FOUND_UNREADABLE;
    if (check->report) check->report(check->job->user, &finding);
    return FRL_OK;
}

static frl_status orphan(checker *check, frl_store_part part, const char *name, const char *detail) {
    return record_finding(check, (frl_finding){FRL_FOUND_ORPHAN, part, name, NULL, FRL_OK, detail});
}

static frl_status visit_stray(void *user, frl_place place) {
    return orphan(user, FRL_PART_OTHER, place.name,
                  frli_is_temporary(place.name) ? "a temporary file was left behind"
                  : frli_is_named(NULL, place.name, FRLI_PENDING)
                      ? "an unfinished freeze left this pending receipt"
                      : "this is no part of a store");
}

static bool is_beyond_registry(frl_status status) {
    return frl_is_quarantined(status) || status == FRL_SCHEMA_INACTIVE;
}

/* For a body whose kind this registry lacks: it must at least state what its reference does. */
static frl_status check_header(frl_job *job, const frl_artifact *artifact) {
    const frl_artifact_ref *ref = &artifact->ref;
    const struct {
        const char *name;
        frl_str stated;
    } members[] = {{"id", ref->artifact_id},
                   {"kind", ref->artifact_kind},
                   {"schema_version", ref->artifact_schema_version}};
    for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
        frl_str found;
        FRL_REQUIRE(frli_pick(job, &found, artifact->body, members[i].name));
        if (found.text && !frl_str_equal(found, members[i].stated))
            return frli_fail(job, FRL_ARTIFACT_IDENTITY_MISMATCH,
                             "the record is not what its reference says");
    }
    return FRL_OK;
}

static frl_status examine_record(frl_job *job, frl_finding *finding, frl_artifact *artifact) {
    const frl_artifact_ref *ref = &artifact->ref;
    const frl_blob *blob = &artifact->blob;
    if (blob->size > job->store->records.max_size) {
        FRL_REQUIRE(frli_read_body(job, FRLI_NOWHERE, blob));
        finding->kind = FRL_FOUND_UNREADABLE;
        return frli_fail(job, FRL_LIMIT_EXCEEDED, "the record is intact, but larger than the size limit");
    }
    FRL_REQUIRE(frli_load_body(job, &artifact->body, blob));
    frl_identity stated = {ref->artifact_id.text, ref->artifact_kind.text, ref->artifact_schema_version.text,
                           ref->media_type.text, frl_artifact_ref_classification_name(ref->classification)};
    frl_status status = frli_check_target(job, ref);
    if (status == FRL_OK) status = frli_check_body(job, artifact->body, stated, FRL_FOR_READING);
    if (!is_beyond_registry(status)) return status;
    FRL_REQUIRE(check_header(job, artifact));
    finding->kind = FRL_FOUND_UNREADABLE;
    return frli_fail(job, status, "the record is intact, but this registry cannot read its kind or version");
}

static frl_status examine_available(frl_job *job, frl_finding *finding, frl_artifact *artifact) {
    frl_blob stated = frli_blob_of(&artifact->ref);
    frl_status status = frli_load_label(job, &artifact->blob, NULL, &stated.digest);
    if (status == FRL_ARTIFACT_UNAVAILABLE) return frli_fail(job, status, "the label is missing");
    FRL_REQUIRE(status);
    if (stated.size != artifact->blob.size) {
        FRL_REQUIRE(frli_open_body(job, NULL, &artifact->blob));
        return frli_fail(job, FRL_STORE_CORRUPT, "the reference has the wrong size");
    }
    if (!frl_classification_within(stated.classification, artifact->blob.classification))
        return frli_fail(job, FRL_CLASSIFICATION_DOWNGRADE, "the label is below the reference");
    return examine_record(job, finding, artifact);
}

static frl_status examine_reference(checker *check, frl_finding *finding, frli_file *file,
                                    const frl_digest *key) {
    frl_job *job = check->job;
    frl_artifact artifact;
    FRL_REQUIRE(frli_load_reference(job, &artifact, file));
    finding->id = artifact.ref.artifact_id.text;
    FRL_REQUIRE(frli_check_filed_under(job, key, artifact.ref.artifact_id));
    FRL_REQUIRE(frli_check_binding(job, NULL, &artifact.ref));
    if (!FRLI_IS(artifact.ref, AVAILABLE)) return FRL_OK;
    frl_status status = examine_available(job, finding, &artifact);
    /* It may have been tombstoned and collected meanwhile. */
    if (status == FRL_ARTIFACT_UNAVAILABLE && frli_load_reference(job, &artifact, file) == FRL_OK &&
        !FRLI_IS(artifact.ref, AVAILABLE))
        return FRL_OK;
    return status;
}

/* A binding with a reference has been examined with it. */
static frl_status examine_binding(checker *check, frl_finding *finding, frli_file *file,
                                  const frl_digest *key) {
    (void)finding;
    (void)key;
    frl_object_facts facts;
    frl_status status = frli_find(check->job, &facts, (frl_place){FRLI_REFERENCES, file->path.name});
    if (status != FRL_ARTIFACT_UNAVAILABLE) return status == FRL_STORE_CORRUPT ? FRL_OK : status;
    frl_storage_binding binding;
    frl_json text;
    status = frli_load_binding(check->job, &binding, &text, file);
    if (status == FRL_OK) return orphan(check, FRL_PART_BINDING, file->path.name, "it has no reference");
    return status == FRL_ARTIFACT_UNAVAILABLE ? FRL_OK : status;
}

static frl_status examine_receipt(checker *check, frl_finding *finding, frli_file *file,
                                  const frl_digest *key) {
    frl_job *job = check->job;
    frl_frozen frozen;
    const frl_freeze_receipt *receipt = &frozen.receipt;
    FRL_REQUIRE(frli_load_receipt(job, &frozen, file));
    finding->id = receipt->candidate_id.text;
    frl_status status = frli_validate_receipt(job, frozen.json);
    if (status != FRL_OK && !is_beyond_registry(status)) return status;
    FRL_REQUIRE(frli_check_filed_under(job, key, receipt->candidate_id));
    for (size_t i = 0; i < receipt->entries.count; i++)
        FRL_REQUIRE(
            frli_require_blob(job, receipt->entries.items[i].digest, receipt->entries.items[i].size_bytes));
    if (status == FRL_OK) return FRL_OK;
    finding->kind = FRL_FOUND_UNREADABLE;
    return frli_fail(job, status, "its files are intact, but this registry cannot read receipts");
}

static frl_status excuse_label(void *user, frli_file *file, const frl_digest *key) {
    (void)key;
    const checker *check = user;
    frl_artifact artifact;
    if (frli_load_reference(check->job, &artifact, file) == FRL_OK && !FRLI_IS(artifact.ref, AVAILABLE))
        frli_suspects_name(&check->bodiless, artifact.ref.digest);
    return FRL_OK;
}

/* gc leaves a custody file for each body that it frees, but other implementations of the format do not. */
static frl_status judge_bodiless(checker *check) {
    if (check->bodiless.count == 0) return FRL_OK;
    frli_suspects_sort(&check->bodiless);
    frl_status status =
        frli_walk_folder(&(frli_walk){check->job, excuse_label, NULL, check}, FRLI_REFERENCES, FRLI_JSON);
    for (size_t i = 0; i < check->bodiless.count && status == FRL_OK; i++) {
        if (check->bodiless.items[i].is_named) continue;
        frli_path path;
        frli_path_in(&path, FRLI_LABELS, &check->bodiless.items[i].digest, FRLI_JSON);
        status = record_finding(check, (frl_finding){FRL_FOUND_DAMAGE, FRL_PART_LABEL, path.name, NULL,
                                                     FRL_ARTIFACT_UNAVAILABLE, "the body is missing"});
    }
    check->bodiless.count = 0;
    return status;
}

static frl_status examine_label(checker *check, frl_finding *finding, frli_file *file,
                                const frl_digest *key) {
    (void)finding;
    frl_blob label;
    FRL_REQUIRE(frli_load_label(check->job, &label, file, key));
    frl_status status = frli_open_body(check->job, NULL, &label);
    if (status != FRL_ARTIFACT_UNAVAILABLE) return status;
    if (frli_body_was_freed(check->job)) return FRL_OK;
    return frli_suspects_add(&check->bodiless, key, 0) ? FRL_OK : judge_bodiless(check);
}

static frl_status examine_custody(checker *check, frl_finding *finding, frli_file *file,
                                  const frl_digest *key) {
    (void)finding;
    frl_body_custody custody;
    return frli_load_custody(check->job, &custody, file, key);
}

/* Hard links are counted when the label is examined. On a body with no label, a second link is only what an
 * interrupted put left. */
static frl_status examine_body(checker *check, frl_finding *finding, frli_file *file, const frl_digest *key) {
    (void)finding;
    frli_object *body;
    frl_status status = frli_open(check->job, &body, &file->facts, &file->path);
    frl_blob blob = {.digest = *key, .size = file->facts.size};
    if (status == FRL_OK)
        status = frli_transfer_verified(check->job, FRLI_NOWHERE, frli_source_of(body), &blob);
    frli_close(body);
    if (status == FRL_OK && frli_load_label(check->job, &blob, NULL, key) == FRL_ARTIFACT_UNAVAILABLE)
        return orphan(check, FRL_PART_BODY, file->path.name, "it has no label");
    return status == FRL_ARTIFACT_UNAVAILABLE ? FRL_OK : status; /* gc came first. */
}

static frl_status visit_file(void *user, frli_file *file, const frl_digest *key) {
    checker *check = user;
    if (check->part != FRL_PART_OTHER) check->census->parts[check->part]++;
    frli_progress(check->job, ++check->seen, 0, "files");
    frl_finding finding = {.kind = FRL_FOUND_DAMAGE, .part = check->part, .name = file->path.name};
    finding.damage = check->examine(check, &finding, file, key);
    finding.detail = check->job->why.cause;
    return finding.damage == FRL_OK ? FRL_OK : record_finding(check, finding);
}

/* A folder that cannot be listed is damage too. */
static frl_status after_listing(checker *check, frl_status status) {
    const frl_refusal *why = &check->job->why;
    if (status == FRL_OK) return FRL_OK;
    return record_finding(check, (frl_finding){FRL_FOUND_DAMAGE, FRL_PART_OTHER, why->path ? why->path : ".",
                                               NULL, status, why->cause});
}

static frl_status check_folder(checker *check, frl_store_part part, const char *folder, examiner *examine) {
    frli_walk walk = {check->job, visit_file, visit_stray, check};
    check->part = part;
    check->examine = examine;
    return after_listing(check,
                         folder ? frli_walk_folder(&walk, folder, FRLI_JSON) : frli_walk_bodies(&walk));
}

static frl_status visit_root(void *user, frl_place place) {
    const checker *check = user;
    const char *const known[] = {
        FRLI_MARKER,   FRLI_LABELS, FRLI_CUSTODY, FRLI_RECORDS,
        FRLI_RECEIPTS, FRLI_CLAIMS, FRLI_LOCKS,   frl_algorithm_name(check->job->store->records.algorithm)};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (FRL_EQUALS(frl_str_of(place.name), known[i])) return FRL_OK;
    return visit_stray(user, place);
}

static frl_status check_all(checker *check) {
    frl_job *job = check->job;
    FRL_REQUIRE(
        after_listing(check, frli_walk_folder(&(frli_walk){job, NULL, visit_root, check}, "", FRLI_MARKER)));
    FRL_REQUIRE(after_listing(
        check, frli_walk_folder(&(frli_walk){job, NULL, visit_stray, check}, FRLI_LOCKS, ".lock")));
    FRL_REQUIRE(check_folder(check, FRL_PART_REFERENCE, FRLI_REFERENCES, examine_reference));
    FRL_REQUIRE(check_folder(check, FRL_PART_BINDING, FRLI_BINDINGS, examine_binding));
    FRL_REQUIRE(check_folder(check, FRL_PART_RECEIPT, FRLI_RECEIPTS, examine_receipt));
    FRL_REQUIRE(check_folder(check, FRL_PART_OTHER, FRLI_CUSTODY, examine_custody));
    FRL_REQUIRE(check_folder(check, FRL_PART_LABEL, FRLI_LABELS, examine_label));
    FRL_REQUIRE(after_listing(check, judge_bodiless(check)));
    return check_folder(check, FRL_PART_BODY, NULL, examine_body);
}

frl_status frl_store_check(frl_job *job, frl_census *out, frl_reporter *report) {
    *out = (frl_census){0};
    checker check = {.job = job, .census = out, .report = report};
    FRL_REQUIRE(frli_suspects_begin(job, &check.bodiless));
    frl_status status = check_all(&check);
    frli_give_back(job, check.bodiless.items);
    return status == FRL_OK && out->damaged > 0 ? frli_fail(job, FRL_STORE_CORRUPT, NULL) : status;
}
