#include "frl_receipts.h"

#include "frl_classification.h"
#include "frl_walk.h"

typedef struct lister {
    frl_job *job;
    frl_list_query query;
    frl_list_visitor *visit;
    void *user;
    uint64_t shown; /* Progress counts only these, or it would tell how many are hidden. */
    bool is_incomplete;
} lister;

static bool is_wanted(const char *wanted, const char *actual) {
    return !wanted || FRL_EQUALS(frl_str_of(wanted), actual);
}

static bool is_admitted(const lister *list, const frl_listed *listed) {
    return is_wanted(list->query.kind, listed->kind) && is_wanted(list->query.version, listed->version) &&
           frli_check_ceiling(list->query.authority, listed->classification) == FRL_OK &&
           (frli_authorise(list->query.authority, listed->id) == FRL_OK ||
            (listed->candidate_id && frli_authorise(list->query.authority, listed->candidate_id) == FRL_OK));
}

static frl_status pass_over(lister *list, frl_status status) {
    if (frli_is_fatal(status)) return status;
    list->is_incomplete |= status != FRL_ARTIFACT_UNAVAILABLE;
    return FRL_OK;
}

static frl_status show(lister *list, const frl_listed *listed) {
    frli_progress(list->job, ++list->shown, 0, "files");
    return list->visit(list->user, listed);
}

static frl_status list_reference(void *user, frli_file *file, const frl_digest *key) {
    lister *list = user;
    frl_artifact artifact;
    const frl_artifact_ref *ref = &artifact.ref;
    frl_status status = frli_load_reference(list->job, &artifact, file);
    if (status != FRL_OK) return pass_over(list, status);
    frl_blob blob = frli_blob_of(ref);
    frl_listed listed = {.id = ref->artifact_id.text,
                         .kind = ref->artifact_kind.text,
                         .version = ref->artifact_schema_version.text,
                         .digest = ref->digest.text,
                         .created_at = ref->created_at.text,
                         .availability = frl_artifact_ref_availability_name(ref->availability),
                         .size = blob.size,
                         .classification = blob.classification};
    if (!is_admitted(list, &listed) || !(FRLI_IS(*ref, AVAILABLE) || list->query.includes_unavailable))
        return FRL_OK;
    /* A raised label hides the reference too. Nothing is above the highest ceiling. */
    if (list->query.authority->ceiling != FRL_SECRET_REFERENCE) {
        frl_blob label = blob;
        status = frli_load_label(list->job, &label, NULL, &blob.digest);
        if (status != FRL_OK && status != FRL_ARTIFACT_UNAVAILABLE) return pass_over(list, status);
        if (frli_check_ceiling(list->query.authority, label.classification) != FRL_OK) return FRL_OK;
    }
    status = frli_check_filed_under(list->job, key, ref->artifact_id);
    return status == FRL_OK ? show(list, &listed) : pass_over(list, status);
}

static frl_status list_receipt(void *user, frli_file *file, const frl_digest *key) {
    lister *list = user;
    frl_frozen frozen;
    const frl_freeze_receipt *receipt = &frozen.receipt;
    frl_status status = frli_load_receipt(list->job, &frozen, file);
    if (status == FRL_OK) status = frli_check_filed_under(list->job, key, receipt->candidate_id);
    if (status != FRL_OK) return pass_over(list, status);
    frl_listed listed = {.id = receipt->id.text,
                         .kind = FRLI_RECEIPT_KIND,
                         .version = frl_freeze_receipt_schema_version_name(receipt->schema_version),
                         .candidate_id = receipt->candidate_id.text,
                         .digest = receipt->tree_digest.text,
                         .created_at = receipt->frozen_at.text,
                         .availability = "available",
                         .size = receipt->total_size_bytes,
                         .classification = FRL_PRIVATE_OPERATIONAL};
    return is_admitted(list, &listed) ? show(list, &listed) : FRL_OK;
}

frl_status frl_store_list(frl_job *job, frl_list_visitor *visit, void *user, frl_list_query query) {
    FRL_REQUIRE(frli_authorise(query.authority, NULL));
    lister list = {.job = job, .query = query, .visit = visit, .user = user};
    FRL_REQUIRE(frli_walk_folder(&(frli_walk){job, list_reference, NULL, &list}, FRLI_REFERENCES, FRLI_JSON));
    if (is_wanted(query.kind, FRLI_RECEIPT_KIND) &&
        frli_check_ceiling(query.authority, FRL_PRIVATE_OPERATIONAL) == FRL_OK)
        FRL_REQUIRE(frli_walk_folder(&(frli_walk){job, list_receipt, NULL, &list}, FRLI_RECEIPTS, FRLI_JSON));
    return list.is_incomplete
               ? frli_fail(job, FRL_STORE_CORRUPT, "malformed files were passed over; check names them")
               : FRL_OK;
}
