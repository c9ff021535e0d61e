/* Migration and rollback of one record, and the faults that stop a run. */
#include "frl_dry_run.h"
#include "frl_hosted.h"
#include "frl_kinds.h"
#include "frl_registry.h"
#include "golden.h"

static const frl_records hosted = {
    .registry = &frl_kinds, .ports = &frl_hosted_ports, .algorithm = FRL_SHA256};
static const frl_str no_path = {NULL, 0};
static char memory[1 << 16];
static frl_context cx;
static frl_proposal proposal;
static golden record, envelope;

static bool is_canonical_form(frl_json text, golden *of) {
    char canonical[sizeof of->text];
    size_t len;
    EXPECT(FRL_OK, frl_canon(&cx, &frl_profile_safe_integer, canonical, sizeof canonical, &len, of->text,
                             of->json.len));
    return frl_same_text(text.text, text.len, canonical, len);
}

static void test_round_trip_in_any_memory(void) {
    load_golden(&record, "goldens/legacy/legacy-claim.json");
    load_golden(&envelope, "goldens/artifact/artifact-envelope-legacy.json");
    frl_status status = FRL_NO_SPACE;
    for (size_t size = 1; status == FRL_NO_SPACE; size += 7) {
        CHECK(size <= sizeof memory && size <= frl_migrate_memory(&frl_kinds, record.json.len, 0), "%zu",
              size);
        frl_context_init(&cx, memory + sizeof memory - size, size);
        status = frl_migrate(&cx, &proposal, &hosted, "LegacyClaim", record.json, no_path);
        CHECK(cx.error.status == status && (status == FRL_OK || cx.arena == cx.high), "in %zu bytes", size);
    }
    EXPECT(FRL_OK, status);
    frl_context_init(&cx, memory, sizeof memory / 2);
    frl_json restored;
    EXPECT(FRL_OK, frl_rollback(&cx, &restored, &hosted, proposal.envelope));
    CHECK(is_canonical_form(proposal.envelope, &envelope) && is_canonical_form(restored, &record),
          "the texts");
}

static void test_refusals(void) {
    frl_json restored;
    frl_context_init(&cx, memory, sizeof memory);
    load_golden(&record, "goldens/legacy/legacy-queue-record.json");
    EXPECT(FRL_UNKNOWN_LEGACY_KIND,
           frl_migrate(&cx, &proposal, &hosted, "ArtifactRef", record.json, no_path));
    EXPECT(FRL_LEGACY_SCOPE_MISSING,
           frl_migrate(&cx, &proposal, &hosted, "LegacyQueueRecord", record.json, no_path));
    load_golden(&envelope, "goldens/artifact/artifact-envelope-legacy.json");
    spoil(&envelope, "boiler starts");
    EXPECT(FRL_INTEGRITY_MISMATCH, frl_rollback(&cx, &restored, &hosted, envelope.json));
    load_golden(&envelope, "goldens/artifact/artifact-envelope.json");
    EXPECT(FRL_ROLLBACK_UNSUPPORTED, frl_rollback(&cx, &restored, &hosted, envelope.json));
}

static void expect_run(frl_status wanted, const frl_records *records, const frl_manifest *manifest) {
    frl_dry_run run;
    frl_refusal why;
    EXPECT(wanted, frl_dry_run_make(&run, &why, records, manifest, (frl_dry_run_options){0}));
    CHECK((run.report.text != NULL) == (wanted == FRL_OK), "%s", frl_status_name(wanted));
    frl_dry_run_free(&run);
}

static void test_faults_of_the_host_are_no_quarantine(void) {
    static const char text[] =
        "{\"schema_version\":\"1.0.0\",\"classification\":\"private_operational\",\"sources\":["
        "{\"kind\":\"LegacyClaim\",\"path\":\"goldens/sources/claims.jsonl\",\"format\":\"jsonl\"},"
        "{\"kind\":\"LegacyClaim\",\"path\":\"goldens/sources/run-state.json\",\"format\":\"jsonl\"}]}";
    frl_manifest manifest;
    frl_refusal why;
    EXPECT(FRL_OK, frl_manifest_open(&manifest, &why, ".", (frl_json){text, sizeof text - 1}, NULL));
    expect_run(FRL_OK, &hosted, &manifest);

    frl_ports without_sha1 = frl_hosted_ports;
    without_sha1.sha1 = NULL;
    expect_run(FRL_INTERNAL_ERROR, &(frl_records){.registry = &frl_kinds, .ports = &without_sha1}, &manifest);

    frl_kind kinds[] = {*frl_registry_find(&frl_kinds, frl_str_of("ArtifactEnvelope")),
                        *frl_registry_find(&frl_kinds, frl_str_of("LegacyClaim"))};
    frl_registry registry = {.kinds = kinds, .count = 2};
    frl_records records = {.registry = &registry, .ports = &frl_hosted_ports};
    kinds[0].lifecycle = FRL_LIFECYCLE_DEPRECATED;
    expect_run(FRL_SCHEMA_INACTIVE, &records, &manifest);
    registry.count = 1;
    expect_run(FRL_UNKNOWN_KIND, &records, &manifest);

    *strrchr(manifest.sources[1].full_path, '.') = '\0'; /* As if the file had gone since. */
    expect_run(FRL_IO_ERROR, &hosted, &manifest);
    frl_manifest_free(&manifest);
}

int main(void) {
    test_round_trip_in_any_memory();
    test_refusals();
    test_faults_of_the_host_are_no_quarantine();
    return 0;
}
