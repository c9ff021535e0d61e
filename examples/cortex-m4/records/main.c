/* A node that validates the grant on each line, and answers with its record digest or with why it refuses. */
#include "../board.h"
#include "frl_capability_grant_spec.h"
#include "frl_record.h"
#include "sha256.h"

static frl_status parse_grant(frl_context *cx, void *out, const char *json, size_t len) {
    return frl_capability_grant_spec_parse(cx, out, json, len);
}

/* frl_kinds would link every kind. This is what reading needs of the one entry that the node takes. */
static const frl_kind grant = {
    .name = "CapabilityGrantSpec",
    .version = "1.0.0",
    .id_prefix = "grant",
    .lifecycle = FRL_LIFECYCLE_ACTIVE,
    .classifications = 1U << FRL_PRIVATE_OPERATIONAL,
    .has_version = true,
    .has_kind = true,
    .profile = &frl_profile_safe_integer,
    .size = sizeof(frl_capability_grant_spec),
    .validate = frl_capability_grant_spec_validate,
    .parse = parse_grant,
};
static const frl_registry registry = {.kinds = &grant, .count = 1};
static const frl_ports ports = {.sha256 = &sha256_port};
static const frl_records records = {.registry = &registry, .ports = &ports, .algorithm = FRL_SHA256};

static frl_status check(frl_digest *digest, frl_json record) {
    static char memory[6 << 10];
    frl_context cx;
    frl_context_init(&cx, memory, sizeof memory);
    frl_verdict verdict;
    frl_status status = frl_record_validate(&cx, &verdict, &records, NULL, NULL, record);
    if (status != FRL_OK) return status;
    return frl_digest_record(&cx, digest, &ports, records.algorithm, verdict.kind->profile, record);
}

int main(void) {
    static char line[1024];
    for (size_t len; board_receive(line, sizeof line, &len);) {
        frl_digest digest;
        frl_status status = len <= sizeof line ? check(&digest, (frl_json){line, len}) : FRL_LIMIT_EXCEEDED;
        if (status == FRL_OK) {
            frl_digest_text spelt = frl_digest_format(&digest);
            board_send(spelt.text, spelt.len);
        } else {
            board_send(frl_status_name(status), strlen(frl_status_name(status)));
        }
        board_send("\n", 1);
    }
    return 0;
}
