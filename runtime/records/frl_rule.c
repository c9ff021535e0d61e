#include "frl_rules.h"

#include "frl_registry.h"
#include "internal/frl_pick.h"

frl_status frl_blame(const frl_subject *subject, const char *member, frl_status status) {
    if (status == FRL_OK) return FRL_OK;
    return frl_fail_at_member(subject->cx, status, subject->json, member, FRL_NO_INDEX);
}

frl_status frli_digest_holds(const frl_subject *subject, bool *holds, frl_str stated, frl_json part,
                             const char *const *without) {
    frl_context *cx = subject->cx;
    const frl_ports *ports = subject->records->ports;
    const frl_profile *profile = subject->verdict->kind->profile;
    frl_digest expected;
    frl_digest actual;
    *holds = false;
    if (frl_digest_parse(&expected, stated) != FRL_OK) return FRL_OK;
    FRL_REQUIRE(
        without ? frl_digest_record_without(cx, &actual, ports, expected.algorithm, profile, part, without)
                : frl_digest_record(cx, &actual, ports, expected.algorithm, profile, part));
    *holds = frl_digest_equal(&expected, &actual);
    return FRL_OK;
}

frl_status frli_resolve_target(const frl_subject *subject, const frl_kind **target, frl_str name,
                               frl_str version) {
    frl_status status =
        frl_registry_resolve(target, subject->records->registry, name, version, FRL_FOR_READING);
    return frl_blame(subject, status == FRL_UNKNOWN_KIND ? "artifact_kind" : "artifact_schema_version",
                     status);
}

bool frli_is_among(frl_str text, const frl_str *items, size_t count) {
    return frl_find_text(items, count, text.text, text.len) < count;
}
