/* A provider that knows the golden grant's credential and resource. */
#ifndef CAPABILITY_FIXTURE_H
#define CAPABILITY_FIXTURE_H

#include "frl_capability.h"
#include "frl_hosted.h"
#include "frl_kinds.h"
#include "golden.h"

#define TEXT(literal)                                                                                        \
    { literal, sizeof(literal) - 1 }

enum { SLOTS = 2, GRANT_SIZE = 1024 };

static const frl_str in_time = TEXT("2026-01-01T12:05:00+12:00");
static const frl_capability_use granted_use = {TEXT("meter-gateway"), TEXT("meter.read"), TEXT("meter/hall"),
                                               TEXT("order-41"), TEXT("attempt-1")};

typedef struct fixture {
    frl_ports ports;
    frl_records records;
    frl_credential credentials[2];
    frl_resource resources[2];
    frl_token_slot slots[SLOTS];
    char grants[SLOTS * GRANT_SIZE];
    frl_provider provider;
    golden grant, credential_ref;
} fixture;

static inline void open_fixture(fixture *f) {
    *f = (fixture){
        .ports = frl_hosted_ports,
        .records = {.registry = &frl_kinds, .ports = &f->ports},
        .credentials = {{TEXT("credref_019b76da-a800-7c3e-9f41-5d20a6b7e806"), TEXT("open sesame")}},
        .resources = {{TEXT("meter/hall"), FRL_PRIVATE_OPERATIONAL}},
        .provider = {&f->records, f->credentials, 1, f->resources, 1, f->slots, SLOTS, f->grants, GRANT_SIZE},
    };
    load_golden(&f->grant, "goldens/artifact/capability-grant-spec.json");
    load_golden(&f->credential_ref, "goldens/artifact/credential-ref.json");
    CHECK(frl_provider_open(&f->provider) == FRL_OK, "the provider");
}

static inline frl_status issue_at(frl_context *cx, char token[FRL_TOKEN_SIZE], fixture *f, frl_str now) {
    return frl_capability_issue(cx, token, &f->provider, f->grant.json, f->credential_ref.json,
                                granted_use.audience, now);
}

#endif
