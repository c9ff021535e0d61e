/* The list of the bootstrap kinds' rules, and those that are short. */
#include "frl_rules.h"

#include "frl_artifact_ref.h"
#include "frl_candidate_artifact.h"
#include "frl_capability_grant_spec.h"
#include "frl_export_approval.h"
#include "frl_time.h"

const char *const frli_grant_digest_path[] = {"grant_digest", NULL};

static frl_status check_reference(const frl_subject *subject) {
    const frl_artifact_ref *ref = subject->value;
    const frl_kind *target;
    FRL_REQUIRE(frli_resolve_target(subject, &target, ref->artifact_kind, ref->artifact_schema_version));
    if (!target->id_prefix) return frl_blame(subject, "artifact_kind", FRL_ARTIFACT_TARGET_INVALID);
    bool is_native = ref->artifact_id_origin == FRL_ARTIFACT_REF_ARTIFACT_ID_ORIGIN_NATIVE;
    return frl_blame(
        subject, "artifact_id",
        frl_id_check(ref->artifact_id, target->id_prefix, is_native ? FRL_NATIVE : FRL_LEGACY_IMPORT));
}

static frl_status check_candidate(const frl_subject *subject) {
    const frl_candidate_artifact *candidate = subject->value;
    const frl_str *parents = candidate->parent_candidate_ids.items;
    size_t count = candidate->parent_candidate_ids.count;
    if (frli_is_among(candidate->id, parents, count))
        return frl_blame(subject, "parent_candidate_ids", FRL_CANDIDATE_CYCLE);
    if (candidate->has_revision_of && !frli_is_among(candidate->revision_of, parents, count))
        return frl_blame(subject, "revision_of", FRL_CANDIDATE_PARENT_MISMATCH);
    return FRL_OK;
}

static frl_status check_grant(const frl_subject *subject) {
    const frl_capability_grant_spec *grant = subject->value;
    bool holds;
    FRL_REQUIRE(
        frli_digest_holds(subject, &holds, grant->grant_digest, subject->json, frli_grant_digest_path));
    if (!holds) return frl_blame(subject, "grant_digest", FRL_GRANT_DIGEST_MISMATCH);
    frl_time issued;
    frl_time expires;
    FRL_REQUIRE(frl_blame(subject, "issued_at", frl_time_parse_strict(&issued, grant->issued_at)));
    FRL_REQUIRE(frl_blame(subject, "expires_at", frl_time_parse_strict(&expires, grant->expires_at)));
    return frl_time_compare(issued, expires) < 0 ? FRL_OK
                                                 : frl_blame(subject, "expires_at", FRL_CAPABILITY_WINDOW);
}

static frl_status check_approval(const frl_subject *subject) {
    const frl_export_approval *approval = subject->value;
    bool agrees = (approval->decision == FRL_EXPORT_APPROVAL_DECISION_APPROVE) ==
                  (approval->state == FRL_EXPORT_APPROVAL_STATE_APPROVED);
    return agrees ? FRL_OK : frl_blame(subject, "decision", FRL_EXPORT_DECISION_MISMATCH);
}

/* Firmware with only its own kinds can save the flash of these rules. The kinds that need them then fail. */
#ifdef FRL_WITHOUT_BOOTSTRAP_RULES
static frl_status refuse(const frl_subject *subject) {
    subject->cx->error = (frl_error){.status = FRL_INTERNAL_ERROR, .cause = FRL_CAUSE_RULE_MISSING};
    return FRL_INTERNAL_ERROR;
}
#define CHECK(function) (true ? refuse : (function)) /* The compiler drops `function`. */
#else
#define CHECK(function) function
#endif

const frl_rule frli_bootstrap_rules[] = {
    {"ArtifactEnvelope", "1.0.0", CHECK(frli_check_envelope), NULL},
    {"ArtifactRef", "1.0.0", CHECK(check_reference), NULL},
    {"CandidateArtifact", "1.0.0", CHECK(check_candidate), NULL},
    {"CapabilityGrantSpec", "1.0.0", CHECK(check_grant), NULL},
    {"ExportApproval", "1.0.0", CHECK(check_approval), NULL},
    {"FreezeReceipt", "1.0.0", CHECK(frli_check_receipt), NULL},
    {0},
};
