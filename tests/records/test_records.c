/* Sealing, digests that leave a member out, a family's own rules, and scarce memory or ports. */
#include "check.h"
#include "frl_classification.h"
#include "frl_hosted.h"
#include "frl_kinds.h"
#include "frl_policy_rules.h"
#include "frl_registry.h"
#include "frl_rule.h"
#include "frl_seal.h"
#include "internal/frl_scratch.h"

#include "frl_legacy_claim.h"

static const frl_rule *const families[] = {frl_policy_rules, NULL};
static const frl_records hosted = {.registry = &frl_kinds, .ports = &frl_hosted_ports, .rules = families};
static char memory[1 << 17];
static char written[4096];
static frl_context cx;
static frl_verdict verdict;

static frl_json read_golden(const char *path) {
    static char text[1 << 16];
    FILE *file = fopen(path, "rb");
    CHECK(file, "%s", path);
    size_t len = fread(text, 1, sizeof text, file);
    fclose(file);
    frl_context_init(&cx, memory, sizeof memory);
    return (frl_json){text, len};
}

static void test_too_little_memory_is_no_verdict(const frl_kind *kind, const char *path) {
    frl_json json = read_golden(path);
    frl_status status = FRL_NO_SPACE;
    for (size_t size = 1; status == FRL_NO_SPACE; size += 13) {
        CHECK(size <= frl_record_memory(&frl_kinds, json.len), "%s", path);
        char *scarce = malloc(size);
        frl_context_init(&cx, scarce, size);
        size_t room = frl_scratch_room(&cx);
        status = frl_record_validate_as(&cx, &verdict, &hosted, kind, json);
        CHECK(frl_scratch_room(&cx) == room && cx.error.status == status, "%s in %zu bytes", path, size);
        free(scarce);
    }
    CHECK(status == FRL_OK, "%s: %s", path, frl_status_name(status));
}

/* The goldens' digests were worked out by Python's hashlib. */
static void test_sealing(void) {
    size_t len;
    frl_json json = read_golden("goldens/artifact/artifact-envelope-legacy.json");
    frl_artifact_envelope envelope;
    CHECK(frl_artifact_envelope_parse(&cx, &envelope, json.text, json.len) == FRL_OK, "the envelope");
    frl_str expected = envelope.integrity.digest;
    memset(&envelope.integrity, 0, sizeof envelope.integrity);
    frl_records sha256 = hosted;
    sha256.algorithm = FRL_SHA256;
    CHECK(frl_seal_envelope(&cx, &verdict, &sha256, &envelope, written, 9, &len) == FRL_NO_SPACE, "9 bytes");
    CHECK(frl_seal_envelope(&cx, &verdict, &sha256, &envelope, written, len, &len) == FRL_OK, "%zu bytes",
          len);
    CHECK(FRL_EQUALS(envelope.integrity.digest, expected.text) && FRL_EQUALS(verdict.id, envelope.id.text),
          "%s", written);

    json = read_golden("goldens/artifact/capability-grant-spec.json");
    frl_capability_grant_spec grant;
    CHECK(frl_capability_grant_spec_parse(&cx, &grant, json.text, json.len) == FRL_OK, "the grant");
    expected = grant.grant_digest;
    grant.grant_digest = (frl_str){0};
    CHECK(frl_seal_grant(&cx, &verdict, &hosted, &grant, written, sizeof written, &len) == FRL_OK,
          "the grant");
    CHECK(FRL_EQUALS(grant.grant_digest, expected.text), "%s", grant.grant_digest.text);
    grant.expires_at = grant.issued_at;
    CHECK(frl_seal_grant(&cx, &verdict, &hosted, &grant, written, sizeof written, &len) ==
              FRL_CAPABILITY_WINDOW,
          "no window");
}

static void test_leaving_a_member_out(void) {
    static const char *const cases[][2] = {
        {"{\"m\":{\"n\":1}}", "{\"m\":{}}"},
        {"{\"m\":{\"z\":2, \"\\u006e\":[{}]}}", "{\"m\":{\"z\":2}}"},
        {"{\"n\":0,\"m\":{\"n\":1,\"a\":1e20}}", "{\"m\":{\"a\":100000000000000000000},\"n\":0}"},
        {"{\"m\":{\"a\":1,\"n\":2,\"z\":3}}", "{\"m\":{\"a\":1,\"z\":3}}"},
        {"{\"m\":[\"n\"]}", "{\"m\":[\"n\"]}"},
        {"{}", "{}"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        frl_digest actual;
        frl_digest expected;
        frl_json json = {cases[i][0], strlen(cases[i][0])};
        frl_context_init(&cx, memory, FRL_DIGEST_WITHOUT_MEMORY(json.len));
        CHECK(frl_digest_record_without(&cx, &actual, hosted.ports, FRL_SHA256, &frl_profile_rfc8785, json,
                                        (const char *[]){"m", "n", NULL}) == FRL_OK &&
                  frl_digest_blob(&expected, hosted.ports, FRL_SHA256, cases[i][1], strlen(cases[i][1])) ==
                      FRL_OK &&
                  frl_digest_equal(&actual, &expected),
              "%s", json.text);
    }
}

static frl_status refuse_settled(const frl_subject *subject) {
    const frl_legacy_claim *claim = subject->value;
    return claim->volatility == FRL_LEGACY_CLAIM_VOLATILITY_LOW
               ? frl_blame(subject, "volatility", FRL_ACCESS_DENIED)
               : FRL_OK;
}

static frl_status unsettle(frl_context *unused, void *claim) {
    (void)unused;
    ((frl_legacy_claim *)claim)->volatility = FRL_LEGACY_CLAIM_VOLATILITY_HIGH;
    return FRL_OK;
}

static void test_further_rules(void) {
    static const frl_rule family[] = {{"LegacyClaim", "1.0.0", refuse_settled, unsettle}, {0}};
    frl_records records = hosted;
    records.rules = (const frl_rule *[]){family, NULL};
    frl_json json = read_golden("goldens/artifact/artifact-envelope-legacy.json");
    CHECK(frl_record_validate(&cx, &verdict, &records, NULL, NULL, json) == FRL_ACCESS_DENIED,
          "in a payload");
    frl_error_pointer(written, sizeof written, &cx.error, json.text, json.len);
    CHECK(strcmp(written, "/payload/source_record/volatility") == 0, "%s", written);

    json = read_golden("goldens/legacy/legacy-claim.json");
    const frl_kind *kind = frl_registry_find(&frl_kinds, frl_str_of("LegacyClaim"));
    frl_legacy_claim claim;
    size_t len;
    CHECK(kind->parse(&cx, &claim, json.text, json.len) == FRL_OK &&
              frl_record_write(&cx, &verdict, &records, kind, &claim, written, sizeof written, &len) ==
                  FRL_OK,
          "prepared");
}

static void test_a_missing_rule_skips_no_check(void) {
    frl_kind kind = *frl_registry_find(&frl_kinds, frl_str_of("LegacyClaim"));
    kind.needs_rule = true;
    frl_json json = read_golden("goldens/legacy/legacy-claim.json");
    frl_records records = hosted;
    CHECK(frl_record_validate_as(&cx, &verdict, &records, &kind, json) == FRL_INTERNAL_ERROR, "no list");
    records.rules = (const frl_rule *[]){(const frl_rule[]){{"LegacyClaim", "1.0.0", NULL, NULL}, {0}}, NULL};
    CHECK(frl_record_validate_as(&cx, &verdict, &records, &kind, json) == FRL_OK, "listed");
}

static frl_status accept(const frl_subject *subject) {
    (void)subject;
    return FRL_OK;
}

static void test_a_new_version_keeps_the_rules_of_its_kind(void) {
    frl_kind kind = *frl_registry_find(&frl_kinds, frl_str_of("LegacyClaim"));
    kind.version = "2.0.0";
    frl_json json = read_golden("goldens/legacy/legacy-claim.json");
    const frl_rule old = {"LegacyClaim", "1.0.0", accept, NULL};
    const frl_rule none_needed = {"LegacyClaim", "2.0.0", NULL, NULL};
    const frl_rule strict = {"LegacyClaim", "2.0.0", refuse_settled, NULL};
    const struct {
        frl_rule of_registry[3], of_caller[3];
        frl_status expected;
    } cases[] = {
        {{{0}}, {{0}}, FRL_OK},
        {{old}, {{0}}, FRL_INTERNAL_ERROR},
        {{{0}}, {old}, FRL_INTERNAL_ERROR},
        {{old}, {none_needed}, FRL_OK},
        {{old, none_needed}, {old}, FRL_INTERNAL_ERROR}, /* The caller's rule is still missing. */
        {{strict}, {{0}}, FRL_ACCESS_DENIED},
        {{none_needed}, {strict}, FRL_ACCESS_DENIED}, /* The first rule hides no other. */
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        kind.rules = cases[i].of_registry;
        frl_registry registry = {.kinds = &kind, .count = 1};
        frl_records records = {.registry = &registry,
                               .rules = (const frl_rule *[]){cases[i].of_caller, NULL}};
        frl_status status = frl_record_validate(&cx, &verdict, &records, "LegacyClaim", NULL, json);
        CHECK(status == cases[i].expected, "case %zu: %s", i, frl_status_name(status));
    }
}

/* The entry says 1.1.0 and takes any header, so only the missing rule can refuse the golden. */
static void test_a_new_version_of_a_bootstrap_kind(void) {
    frl_json json = read_golden("goldens/artifact/capability-grant-spec.json");
    const frl_kind *grant = frl_registry_find(&frl_kinds, frl_str_of("CapabilityGrantSpec"));
    frl_kind versions[] = {*grant, *grant};
    versions[0].lifecycle = FRL_LIFECYCLE_DEPRECATED;
    versions[1].version = "1.1.0";
    versions[1].has_version = false;
    frl_records records = {.registry = &(frl_registry){.kinds = versions, .count = 2}, .ports = hosted.ports};
    CHECK(frl_record_validate_as(&cx, &verdict, &records, &versions[1], json) == FRL_INTERNAL_ERROR,
          "no rule");
    CHECK(frl_record_validate_as(&cx, &verdict, &records, &versions[0], json) == FRL_INTERNAL_ERROR,
          "the rule is compiled for the active version's struct");
}

static frl_status refuse_all(const frl_subject *subject) {
    (void)subject;
    return FRL_ACCESS_DENIED;
}

static void test_a_hosts_rule_for_a_bootstrap_kind(void) {
    frl_json json = read_golden("goldens/artifact/capability-grant-spec.json");
    frl_records records = hosted;
    records.rules = (const frl_rule *[]){
        (const frl_rule[]){{"CapabilityGrantSpec", "1.0.0", refuse_all, NULL}, {0}}, NULL};
    CHECK(frl_record_validate(&cx, &verdict, &records, NULL, NULL, json) == FRL_ACCESS_DENIED, "both apply");
}

static void test_payloads(void) {
    static const struct {
        const char *record, *canonical;
        bool is_text;
    } cases[] = {
        {"{\"value\": 7, \"type\": \"unsigned\"}", "{\"type\":\"unsigned\",\"value\":7}", false},
        {"{\"value\": 9007199254740993, \"type\": \"unsigned\"}",
         "{\"type\":\"unsigned\",\"value\":9007199254740993}", true},
        {"{\"value\": -9007199254740993, \"type\": \"unsigned\"}", NULL, true},
    };
    const frl_kind *kind = frl_registry_find(&frl_kinds, frl_str_of("EvidenceValue"));
    for (size_t i = 0; i < COUNT(cases); i++) {
        frl_json json = read_golden("goldens/artifact/artifact-envelope.json");
        frl_artifact_envelope envelope;
        CHECK(frl_artifact_envelope_parse(&cx, &envelope, json.text, json.len) == FRL_OK, "the envelope");
        frl_json record = {cases[i].record, strlen(cases[i].record)};
        CHECK(frl_envelope_set_payload(&cx, &envelope, kind, record) == FRL_OK, "%s", record.text);
        size_t len;
        frl_status status =
            frl_seal_envelope(&cx, &verdict, &hosted, &envelope, written, sizeof written - 1, &len);
        CHECK(status == (cases[i].canonical ? FRL_OK : FRL_SCHEMA_VALIDATION), "%s", record.text);
        written[len] = '\0';
        CHECK((strstr(written, "$canonical_json") != NULL) == cases[i].is_text, "%s", written);
        if (!cases[i].canonical) continue;
        CHECK(frl_envelope_payload(&cx, &record, &hosted, (frl_json){written, len}) == FRL_OK &&
                  FRL_EQUALS(record, cases[i].canonical),
              "%s", written);
    }
}

static void test_stray_enum_values(void) {
    frl_digest digest;
    CHECK(frl_digest_blob(&digest, hosted.ports, (frl_algorithm)2, "", 0) == FRL_INTERNAL_ERROR,
          "no such hash");
    CHECK(!frl_classification_within(FRL_PUBLIC, (frl_classification)6), "no such ceiling");
    const char *names[] = {
        frl_algorithm_name((frl_algorithm)2), frl_classification_name((frl_classification)6),
        frl_lifecycle_name((frl_lifecycle)5), frl_compatibility_name((frl_compatibility)3)};
    for (size_t i = 0; i < COUNT(names); i++) CHECK(strcmp(names[i], "?") == 0, "%s", names[i]);
}

static void test_a_missing_port_skips_no_check(void) {
    frl_records records = {.registry = &frl_kinds, .ports = &(frl_ports){.sha256 = &frl_hosted_sha256}};
    frl_json json = read_golden("goldens/artifact/artifact-envelope.json");
    CHECK(frl_record_validate(&cx, &verdict, &records, NULL, NULL, json) == FRL_INTERNAL_ERROR, "no BLAKE2b");
}

int main(void) {
    for (const frl_kind *kind = frl_kinds.kinds; kind < frl_kinds.kinds + frl_kinds.count; kind++)
        for (const char *const *path = kind->golden_paths; *path; path++)
            test_too_little_memory_is_no_verdict(kind, *path);
    test_sealing();
    test_leaving_a_member_out();
    test_further_rules();
    test_a_missing_rule_skips_no_check();
    test_a_new_version_keeps_the_rules_of_its_kind();
    test_a_new_version_of_a_bootstrap_kind();
    test_a_hosts_rule_for_a_bootstrap_kind();
    test_payloads();
    test_stray_enum_values();
    test_a_missing_port_skips_no_check();
    return 0;
}
