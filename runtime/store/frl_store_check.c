/* Each file is found by listing its folder, and then put through what a reader would do. */
#include "frl_artifacts.h"

#include "../records/frl_hex.h"
#include "frl_classification.h"
#include "frl_freeze_receipt.h"

#include <stdlib.h>

static const char *const reading[] = {"artifact.read", NULL};
static const char *const everything[] = {"*", NULL};
static const frl_authority inspector = {"check", reading, everything, FRL_SECRET_REFERENCE};

typedef struct checking checking;

/* `key` is the digest that the file's name spells. */
typedef frl_status examiner(checking *check, frl_place place, const frl_digest *key);

struct checking {
    frl_job *job;
    frl_census *census;
    void (*report)(void *user, const frl_finding *finding);
    uint64_t seen;
    /* The bodies of withdrawn references, which may be gone. */
    frl_digest *withdrawn;
    size_t withdrawn_count;
    /* The folder that is being listed. */
    frl_store_part part;
    const char *folder;
    examiner *examine;
};

const char *frl_store_part_name(frl_store_part part) {
    static const char *const names[] = {"reference", "binding", "receipt", "label", "body", "entry"};
    return names[part];
}

static frl_status note(checking *check, frl_finding finding) {
    if (finding.damage == FRL_INTERNAL_ERROR) return finding.damage;
    if (!finding.detail) finding.detail = frl_status_meaning(finding.damage);
    ++*(finding.damage == FRL_OK ? &check->census->orphaned : &check->census->damaged);
    if (check->report) check->report(check->job->user, &finding);
    return FRL_OK;
}

static frl_status note_stray(checking *check, const char *name) {
    bool is_temporary = *name == '.';
    return note(check, (frl_finding){FRL_PART_OTHER, name, FRL_OK,
                                     is_temporary ? "a temporary file was left behind"
                                                  : "this is no part of a store"});
}

static frl_status check_filed_under(frl_job *job, frl_place place, frl_str id) {
    frl_path path;
    FRL_REQUIRE(frl_keyed_path(job, &path, place.folder, id));
    return strcmp(path.name, place.name) == 0
               ? FRL_OK
               : frl_job_fail(job, FRL_ARTIFACT_IDENTITY_MISMATCH, "it is filed under another ID");
}

static frl_status add_withdrawn(checking *check, frl_str digest) {
    size_t count = check->withdrawn_count;
    if ((count & (count - 1)) == 0) {
        frl_digest *grown = realloc(check->withdrawn, (count ? 2 * count : 1) * sizeof *grown);
        if (!grown) return FRL_INTERNAL_ERROR;
        check->withdrawn = grown;
    }
    return frl_digest_parse(&check->withdrawn[check->withdrawn_count++], digest);
}

static int by_hash(const void *a, const void *b) {
    const frl_digest *first = a;
    const frl_digest *second = b;
    return memcmp(first->hash, second->hash, sizeof first->hash);
}

static frl_status examine_reference(checking *check, frl_place place, const frl_digest *key) {
    (void)key;
    frl_job *job = check->job;
    frl_artifact_ref ref;
    frl_artifact artifact;
    FRL_REQUIRE(frl_load_record(job, &ref, &artifact.ref_json, place, "ArtifactRef"));
    FRL_REQUIRE(check_filed_under(job, place, ref.artifact_id));
    if (ref.availability != FRL_ARTIFACT_REF_AVAILABILITY_AVAILABLE) {
        FRL_REQUIRE(add_withdrawn(check, ref.digest));
        return frl_store_head(job, &artifact, ref.artifact_id.text, &inspector);
    }
    FRL_REQUIRE(frl_store_get(job, &artifact, ref.artifact_id.text, &inspector));
    if (!frl_classification_within(frl_classification_of(&ref), artifact.blob.classification))
        return frl_job_fail(job, FRL_CLASSIFICATION_DOWNGRADE, "the label is below the reference");
    return FRL_OK;
}

static frl_status examine_binding(checking *check, frl_place place, const frl_digest *key) {
    (void)key;
    frl_storage_binding binding;
    frl_json text;
    FRL_REQUIRE(frl_load_record(check->job, &binding, &text, place, "StorageBinding"));
    const frl_storage_port *storage = check->job->store->storage;
    void *reference;
    frl_object_facts facts;
    frl_status status =
        storage->open(storage->user, &reference, &facts, (frl_place){FRL_REFERENCES, place.name});
    if (status == FRL_OK) storage->close(reference);
    if (status == FRL_ARTIFACT_UNAVAILABLE)
        return note(check, (frl_finding){FRL_PART_BINDING, place.name, FRL_OK, "it has no reference"});
    return status == FRL_STORE_CORRUPT ? FRL_OK : status; /* That is the reference's damage. */
}

static frl_status examine_receipt(checking *check, frl_place place, const frl_digest *key) {
    (void)key;
    frl_freeze_receipt receipt;
    frl_json text;
    FRL_REQUIRE(frl_load_record(check->job, &receipt, &text, place, "FreezeReceipt"));
    FRL_REQUIRE(check_filed_under(check->job, place, receipt.candidate_id));
    for (size_t i = 0; i < receipt.entries.count; i++) {
        frl_blob label;
        FRL_REQUIRE(frl_require_blob(check->job, &label, receipt.entries.items[i].digest,
                                     receipt.entries.items[i].size_bytes));
    }
    return FRL_OK;
}

static frl_status examine_label(checking *check, frl_place place, const frl_digest *key) {
    (void)place;
    frl_blob label;
    void *body;
    FRL_REQUIRE(frl_load_label(check->job, &label, key));
    frl_status status = frl_open_body(check->job, &body, &label);
    if (status == FRL_OK) check->job->store->storage->close(body);
    bool may_be_gone =
        check->withdrawn && bsearch(key, check->withdrawn, check->withdrawn_count, sizeof *key, by_hash);
    return status == FRL_ARTIFACT_UNAVAILABLE && may_be_gone ? FRL_OK : status;
}

/* Its links are the label's concern: without a label, a second one is what an interrupted put leaves. */
static frl_status examine_body(checking *check, frl_place place, const frl_digest *key) {
    frl_path path = frl_body_path(key);
    if (strcmp(path.folder, place.folder) != 0) return note_stray(check, place.name);
    const frl_storage_port *storage = check->job->store->storage;
    void *body;
    frl_object_facts facts;
    FRL_REQUIRE(storage->open(storage->user, &body, &facts, place));
    frl_blob blob = {.digest = *key, .size = facts.size};
    frl_status status =
        frl_match(check->job, (frl_drain){0}, (frl_source){.read = storage->read, .from = body}, &blob);
    storage->close(body);
    if (status == FRL_OK && frl_load_label(check->job, &blob, key) == FRL_ARTIFACT_UNAVAILABLE)
        return note(check, (frl_finding){FRL_PART_BODY, place.name, FRL_OK, "it has no label"});
    return status;
}

static frl_status visit_file(void *user, const char *name) {
    checking *check = user;
    frl_job *job = check->job;
    frl_digest key = {.algorithm = job->store->records.algorithm};
    if (strlen(name) < FRL_HEX_DIGITS || !frl_hex_read(key.hash, sizeof key.hash, name) ||
        strcmp(name + FRL_HEX_DIGITS, check->part == FRL_PART_BODY ? "" : ".json") != 0)
        return note_stray(check, name);
    check->census->parts[check->part]++;
    frl_job_progress(job, ++check->seen, 0, "files");

    struct frl_block *mark = job->blocks;
    frl_status status = check->examine(check, (frl_place){check->folder, name}, &key);
    const char *detail = job->detail;
    frl_job_release(job, mark);
    frl_job_fail(job, FRL_OK, NULL);
    return status == FRL_OK ? FRL_OK : note(check, (frl_finding){check->part, name, status, detail});
}

static frl_status list(checking *check, const char *folder, frl_visitor *visit) {
    const frl_storage_port *storage = check->job->store->storage;
    frl_status status = storage->list(storage->user, folder, visit, check);
    if (status == FRL_OK || status == FRL_ARTIFACT_UNAVAILABLE)
        return FRL_OK; /* Copies may drop empty folders. */
    return note(check, (frl_finding){FRL_PART_OTHER, folder, status, NULL});
}

static frl_status check_folder(checking *check, frl_store_part part, const char *folder, examiner *examine) {
    check->part = part;
    check->folder = folder;
    check->examine = examine;
    frl_status status = list(check, folder, visit_file);
    check->folder = NULL;
    return status;
}

static frl_status visit_shard(void *user, const char *name) {
    checking *check = user;
    frl_digest first = {.algorithm = check->job->store->records.algorithm};
    if (strlen(name) != 2 || !frl_hex_read(first.hash, 1, name)) return note_stray(check, name);
    frl_path path = frl_body_path(&first);
    return check_folder(check, FRL_PART_BODY, path.folder, examine_body);
}

static frl_status visit_root(void *user, const char *name) {
    checking *check = user;
    const char *const known[] = {FRL_MARKER,  FRL_LABELS,
                                 FRL_RECORDS, FRL_RECEIPTS,
                                 FRL_LOCKS,   frl_algorithm_name(check->job->store->records.algorithm)};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (strcmp(name, known[i]) == 0) return FRL_OK;
    return note_stray(check, name);
}

static frl_status visit_lock(void *user, const char *name) {
    bool is_lock = strlen(name) > FRL_HEX_DIGITS && strcmp(name + FRL_HEX_DIGITS, ".lock") == 0;
    return is_lock ? FRL_OK : note_stray(user, name);
}

static frl_status check_all(checking *check) {
    FRL_REQUIRE(list(check, "", visit_root));
    FRL_REQUIRE(list(check, FRL_LOCKS, visit_lock));
    FRL_REQUIRE(check_folder(check, FRL_PART_REFERENCE, FRL_REFERENCES, examine_reference));
    if (check->withdrawn) qsort(check->withdrawn, check->withdrawn_count, sizeof *check->withdrawn, by_hash);
    FRL_REQUIRE(check_folder(check, FRL_PART_BINDING, FRL_BINDINGS, examine_binding));
    FRL_REQUIRE(check_folder(check, FRL_PART_RECEIPT, FRL_RECEIPTS, examine_receipt));
    FRL_REQUIRE(check_folder(check, FRL_PART_LABEL, FRL_LABELS, examine_label));
    return list(check, frl_algorithm_name(check->job->store->records.algorithm), visit_shard);
}

frl_status frl_store_check(frl_job *job, frl_census *out,
                           void (*report)(void *user, const frl_finding *finding)) {
    *out = (frl_census){0};
    checking check = {.job = job, .census = out, .report = report};
    frl_status status = check_all(&check);
    free(check.withdrawn);
    return status == FRL_OK && out->damaged > 0 ? FRL_STORE_CORRUPT : status;
}
