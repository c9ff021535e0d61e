#include "frl_rules.h"

frl_status frl_record_write(frl_context *cx, frl_verdict *out, const frl_records *records,
                            const frl_kind *kind, void *value, char *buf, size_t cap, size_t *len) {
    *out = (frl_verdict){.kind = kind, .schema = kind->schema};
    *len = 0;
    if (kind->lifecycle != FRL_LIFECYCLE_ACTIVE) return frl_set_status(cx, FRL_SCHEMA_INACTIVE);
    const frl_rule *rule = frl_rule_of(records, kind);
    if (rule && rule->prepare) FRL_REQUIRE(frl_set_status(cx, rule->prepare(cx, value)));
    FRL_REQUIRE(kind->encode(cx, value, buf, cap, len));
    return frl_record_validate_as(cx, out, records, kind, (frl_json){buf, *len});
}
