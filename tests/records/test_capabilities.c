/* Each check of issuing and resolving, and the life of a token and a lease. */
#include "capability_fixture.h"
#include "frl_seal.h"

static fixture f;
static frl_context cx;
static char memory[1 << 16];
static char token[FRL_TOKEN_SIZE];
static frl_lease lease;

static const frl_str start = TEXT("2026-01-01T00:00:00Z");
static const frl_str expiry = TEXT("2026-01-01T00:15:00Z");
static const frl_str too_early = TEXT("2025-12-31T23:59:59.9999999999Z");
static const frl_str zoneless = TEXT("2026-01-01T00:05:00");

static void reset(void) {
    open_fixture(&f);
    frl_context_init(&cx, memory, sizeof memory);
}

static frl_status resolve(frl_capability_use use, frl_str now) {
    return frl_capability_resolve(&cx, &lease, &f.provider, frl_str_of(token), &use, now);
}

static void test_malformed_tables(void) {
    reset();
    f.provider.credential_count = 2;
    const frl_credential credentials[] = {{TEXT(""), TEXT("s")}, {TEXT("c"), {NULL, 0}}, f.credentials[0]};
    for (size_t i = 0; i < COUNT(credentials); i++) {
        f.credentials[1] = credentials[i];
        EXPECT(FRL_CAPABILITY_PROVIDER_INVALID, frl_provider_open(&f.provider));
    }
    reset();
    f.provider.resource_count = 2;
    const frl_resource resources[] = {
        {TEXT(""), FRL_PUBLIC}, {TEXT("r"), FRL_CLASSIFICATION_COUNT}, f.resources[0]};
    for (size_t i = 0; i < COUNT(resources); i++) {
        f.resources[1] = resources[i];
        EXPECT(FRL_CAPABILITY_PROVIDER_INVALID, frl_provider_open(&f.provider));
    }
}

/* Faults pile up from the last check to the first, so each must outrank all before it. */
static void test_issue_checks_in_order(void) {
    reset();
    f.ports.entropy = NULL;
    EXPECT(FRL_ENTROPY_RANGE, issue_at(&cx, token, &f, start));
    f.provider.resource_count = 0;
    EXPECT(FRL_RESOURCE_UNAVAILABLE, issue_at(&cx, token, &f, start));
    f.provider.credential_count = 0;
    EXPECT(FRL_CREDENTIAL_UNAVAILABLE, issue_at(&cx, token, &f, start));
    EXPECT(FRL_CAPABILITY_EXPIRED, issue_at(&cx, token, &f, too_early));
    EXPECT(FRL_CAPABILITY_EXPIRED, issue_at(&cx, token, &f, expiry));
    spoil(&f.credential_ref, "meter.read");
    EXPECT(FRL_OPERATION_DENIED, issue_at(&cx, token, &f, expiry));
    EXPECT(FRL_AUDIENCE_MISMATCH, frl_capability_issue(&cx, token, &f.provider, f.grant.json,
                                                       f.credential_ref.json, frl_str_of("*"), expiry));
    spoil(&f.credential_ref, "e806");
    EXPECT(FRL_CREDENTIAL_MISMATCH, issue_at(&cx, token, &f, expiry));
    f.credential_ref.json = f.grant.json;
    EXPECT(FRL_DISCRIMINATOR_MISMATCH, issue_at(&cx, token, &f, expiry));
    spoil(&f.grant, "order-41");
    EXPECT(FRL_GRANT_DIGEST_MISMATCH, issue_at(&cx, token, &f, expiry));
    EXPECT(FRL_INVALID_TIME, issue_at(&cx, token, &f, zoneless));
    CHECK(*token == '\0' && cx.arena == cx.high, "a refusal leaves something behind");
}

static void issue_afresh(void) {
    reset();
    EXPECT(FRL_OK, issue_at(&cx, token, &f, start));
}

static void expect_refused_and_spent(frl_status wanted, frl_capability_use use, frl_str now) {
    EXPECT(wanted, resolve(use, now));
    CHECK(!frl_lease_secret(&lease).text && cx.arena == cx.high, "%s", frl_status_name(wanted));
    EXPECT(FRL_CAPABILITY_INVALID, resolve(granted_use, in_time));
    issue_afresh();
}

static void test_resolve_checks_in_order(void) {
    frl_capability_use use = granted_use;
    issue_afresh();
    f.provider.credential_count = 0;
    expect_refused_and_spent(FRL_CREDENTIAL_UNAVAILABLE, use, in_time);
    f.resources[0].classification = FRL_PRIVATE_HUMAN;
    expect_refused_and_spent(FRL_CLASSIFICATION_DENIED, use, in_time);
    f.provider.resource_count = 0;
    expect_refused_and_spent(FRL_RESOURCE_UNAVAILABLE, use, in_time);
    expect_refused_and_spent(FRL_CAPABILITY_EXPIRED, use, too_early);
    expect_refused_and_spent(FRL_CAPABILITY_EXPIRED, use, expiry);
    use.attempt_id = frl_str_of("attempt-2");
    expect_refused_and_spent(FRL_ATTEMPT_MISMATCH, use, expiry);
    use.work_order_id = frl_str_of("order-4");
    expect_refused_and_spent(FRL_WORK_ORDER_MISMATCH, use, expiry);
    use.resource = frl_str_of("meter/*");
    expect_refused_and_spent(FRL_RESOURCE_DENIED, use, expiry);
    use.operation = frl_str_of("meter.reset");
    expect_refused_and_spent(FRL_OPERATION_DENIED, use, expiry);
    use.audience = frl_str_of("Meter-gateway");
    expect_refused_and_spent(FRL_AUDIENCE_MISMATCH, use, expiry);

    EXPECT(FRL_INVALID_TIME, resolve(granted_use, zoneless));
    token[FRL_TOKEN_SIZE - 2] ^= 1;
    EXPECT(FRL_CAPABILITY_INVALID, resolve(granted_use, in_time));
    token[FRL_TOKEN_SIZE - 2] ^= 1;
    EXPECT(FRL_OK, resolve(granted_use, in_time));
}

static void test_lease(void) {
    issue_afresh();
    memset(f.grant.text, 0, sizeof f.grant.text); /* The provider has its own copy. */
    EXPECT(FRL_OK, resolve(granted_use, in_time));
    frl_str secret = frl_lease_secret(&lease);
    CHECK(FRL_EQUALS(secret, "open sesame"), "the secret");
    char line[128];
    size_t len = frl_lease_format(line, sizeof line, &lease);
    CHECK(strstr(line, f.credentials[0].id.text) && !strstr(line, "sesame") && len == strlen(line), "%s",
          line);
    CHECK(frl_lease_format(line, 6, &lease) == len && strcmp(line, "meter") == 0, "%s", line);
    frl_lease_release(&lease);
    for (size_t i = 0; i < secret.len; i++) CHECK(secret.text[i] == 0, "byte %zu is left", i);
    CHECK(!frl_lease_secret(&lease).text, "a released lease");
    EXPECT(FRL_CAPABILITY_INVALID, resolve(granted_use, in_time));
}

static bool count_down(void *user, uint8_t *bytes, size_t len) {
    (void)user;
    for (size_t i = 0; i < len; i++) bytes[i] = (uint8_t)(255 - i);
    return true;
}

static void test_token_spelling(void) {
    static const frl_entropy_port entropy = {NULL, count_down};
    reset();
    f.ports.entropy = &entropy;
    EXPECT(FRL_OK, issue_at(&cx, token, &f, in_time));
    /* From Python's base64.urlsafe_b64encode. */
    CHECK(strcmp(token, "cap___79_Pv6-fj39vX08_Lx8O_u7ezr6uno5-bl5OPi4eA") == 0, "%s", token);
}

static void test_full_slots(void) {
    char second[FRL_TOKEN_SIZE];
    issue_afresh();
    EXPECT(FRL_OK, issue_at(&cx, second, &f, in_time));
    CHECK(strcmp(token, second) != 0, "one token twice");
    EXPECT(FRL_NO_SPACE, issue_at(&cx, second, &f, in_time));

    frl_capability_grant_spec longer;
    frl_verdict verdict;
    EXPECT(FRL_OK, frl_capability_grant_spec_parse(&cx, &longer, f.grant.text, f.grant.json.len));
    longer.expires_at = frl_str_of("2026-01-02T00:00:00Z");
    EXPECT(FRL_OK, frl_seal_grant(&cx, &verdict, &f.records, &longer, f.grant.text, sizeof f.grant.text,
                                  &f.grant.json.len));
    EXPECT(FRL_OK, issue_at(&cx, second, &f, frl_str_of("2026-01-01T01:00:00Z")));

    reset();
    f.provider.grant_size = f.grant.json.len - 1;
    EXPECT(FRL_NO_SPACE, issue_at(&cx, token, &f, in_time));
}

int main(void) {
    test_malformed_tables();
    test_issue_checks_in_order();
    test_resolve_checks_in_order();
    test_lease();
    test_token_spelling();
    test_full_slots();
    return 0;
}
