/* The checks of issuing and resolving, in their order. */
#include "frl_capability_grant_spec.h"
#include "frl_classification.h"
#include "frl_credential_ref.h"
#include "frl_lease.h"
#include "frl_rules.h"
#include "frl_token_slots.h"

static const frl_credential *find_credential(const frl_provider *provider, frl_str id) {
    return frl_find_entry((void *)provider->credentials, provider->credential_count, sizeof(frl_credential),
                          id);
}

static const frl_resource *find_resource(const frl_provider *provider, frl_str name) {
    return frl_find_entry((void *)provider->resources, provider->resource_count, sizeof(frl_resource), name);
}

frl_status frl_provider_open(frl_provider *provider) {
    for (size_t i = 0; i < provider->slot_count; i++) provider->slots[i] = (frl_token_slot){0};
    for (size_t i = 0; i < provider->credential_count; i++) {
        const frl_credential *each = &provider->credentials[i];
        if (!each->id.text || each->id.len == 0 || !each->secret.text ||
            find_credential(provider, each->id) != each)
            return FRL_CAPABILITY_PROVIDER_INVALID;
    }
    for (size_t i = 0; i < provider->resource_count; i++) {
        const frl_resource *each = &provider->resources[i];
        if (!each->name.text || each->name.len == 0 ||
            (unsigned)each->classification >= FRL_CLASSIFICATION_COUNT ||
            find_resource(provider, each->name) != each)
            return FRL_CAPABILITY_PROVIDER_INVALID;
    }
    return FRL_OK;
}

static frl_status check_window(frl_time *expiry, const frl_capability_grant_spec *grant, frl_time now) {
    frl_time start;
    FRL_REQUIRE(frl_time_parse_strict(&start, grant->issued_at));
    FRL_REQUIRE(frl_time_parse_strict(expiry, grant->expires_at));
    return frl_time_compare(start, now) <= 0 && frl_time_compare(now, *expiry) < 0 ? FRL_OK
                                                                                   : FRL_CAPABILITY_EXPIRED;
}

static frl_status issue(frl_context *cx, char token[FRL_TOKEN_SIZE], frl_provider *provider,
                        frl_json grant_text, frl_json ref_text, frl_str audience, frl_time now) {
    frl_capability_grant_spec grant;
    frl_credential_ref ref;
    FRL_REQUIRE(frl_capability_grant_spec_parse(cx, &grant, grant_text.text, grant_text.len));
    FRL_REQUIRE(frl_credential_ref_parse(cx, &ref, ref_text.text, ref_text.len));
    if (!frl_str_equal(grant.credential_ref_id, ref.id)) return FRL_CREDENTIAL_MISMATCH;
    if (!frl_str_equal(grant.audience, audience)) return FRL_AUDIENCE_MISMATCH;
    for (size_t i = 0; i < grant.operations.count; i++)
        if (!frli_is_among(grant.operations.items[i], ref.allowed_operations.items,
                           ref.allowed_operations.count))
            return FRL_OPERATION_DENIED;
    frl_time expiry;
    FRL_REQUIRE(check_window(&expiry, &grant, now));
    if (!find_credential(provider, ref.id)) return FRL_CREDENTIAL_UNAVAILABLE;
    for (size_t i = 0; i < grant.resources.count; i++)
        if (!find_resource(provider, grant.resources.items[i])) return FRL_RESOURCE_UNAVAILABLE;
    return frli_slots_add(provider, token, grant_text, expiry, now);
}

frl_status frl_capability_issue(frl_context *cx, char token[FRL_TOKEN_SIZE], frl_provider *provider,
                                frl_json grant, frl_json credential_ref, frl_str audience, frl_str now) {
    *token = '\0';
    frl_time instant;
    FRL_REQUIRE(frl_set_status(cx, frl_time_parse_strict(&instant, now)));
    frl_mark mark = frl_context_mark(cx);
    frl_verdict verdict;
    frl_status status =
        frl_record_validate(cx, &verdict, provider->records, "CapabilityGrantSpec", NULL, grant);
    if (status == FRL_OK)
        status = frl_record_validate(cx, &verdict, provider->records, "CredentialRef", NULL, credential_ref);
    if (status == FRL_OK)
        status = frl_set_status(cx, issue(cx, token, provider, grant, credential_ref, audience, instant));
    frl_context_release(cx, mark);
    return status;
}

static frl_status check_scope(const frl_capability_grant_spec *grant, const frl_capability_use *use) {
    if (!frl_str_equal(use->audience, grant->audience)) return FRL_AUDIENCE_MISMATCH;
    if (!frli_is_among(use->operation, grant->operations.items, grant->operations.count))
        return FRL_OPERATION_DENIED;
    if (!frli_is_among(use->resource, grant->resources.items, grant->resources.count))
        return FRL_RESOURCE_DENIED;
    if (!frl_str_equal(use->work_order_id, grant->work_order_id)) return FRL_WORK_ORDER_MISMATCH;
    return frl_str_equal(use->attempt_id, grant->attempt_id) ? FRL_OK : FRL_ATTEMPT_MISMATCH;
}

static frl_status resolve(frl_context *cx, frl_lease *out, frl_provider *provider, frl_str token,
                          const frl_capability_use *use, frl_str now) {
    frl_time instant;
    FRL_REQUIRE(frl_time_parse_strict(&instant, now));
    char *text = frl_allocate(cx, provider->grant_size);
    if (!text) return FRL_NO_SPACE;
    size_t len = frli_slots_spend(provider, text, token);
    if (len == 0) return FRL_CAPABILITY_INVALID;

    frl_capability_grant_spec grant;
    frl_time expiry;
    FRL_REQUIRE(frl_capability_grant_spec_parse(cx, &grant, text, len));
    FRL_REQUIRE(check_scope(&grant, use));
    FRL_REQUIRE(check_window(&expiry, &grant, instant));
    const frl_resource *resource = find_resource(provider, use->resource);
    if (!resource) return FRL_RESOURCE_UNAVAILABLE;
    frl_classification ceiling;
    FRL_REQUIRE(frl_classification_parse(
        &ceiling,
        frl_str_of(frl_capability_grant_spec_classification_ceiling_name(grant.classification_ceiling))));
    if (!frl_classification_within(resource->classification, ceiling)) return FRL_CLASSIFICATION_DENIED;
    const frl_credential *credential = find_credential(provider, grant.credential_ref_id);
    if (!credential) return FRL_CREDENTIAL_UNAVAILABLE;
    *out = (frl_lease){grant.credential_ref_id, use->operation, use->resource, NULL};
    return frli_lease_seal(cx, out, credential->secret);
}

frl_status frl_capability_resolve(frl_context *cx, frl_lease *out, frl_provider *provider, frl_str token,
                                  const frl_capability_use *use, frl_str now) {
    frl_mark mark = frl_context_mark(cx);
    frl_status status = resolve(cx, out, provider, token, use, now);
    if (status != FRL_OK) {
        *out = (frl_lease){0};
        frl_context_release(cx, mark);
    }
    return frl_set_status(cx, status);
}
