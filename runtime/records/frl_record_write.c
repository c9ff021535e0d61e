#include "frl_rule_search.h"
#include "internal/layers/frl_result.h"

frl_status frl_record_write(frl_context *cx, frl_verdict *out, const frl_records *records,
                            const frl_kind *kind, void *value, char *buf, size_t cap, size_t *len) {
    *out = (frl_verdict){.kind = kind, .schema = kind->schema};
    *len = 0;
    if (kind->lifecycle != FRL_LIFECYCLE_ACTIVE) return frl_set_status(cx, FRL_SCHEMA_INACTIVE);
    frli_rule_search search = {.records = records, .kind = kind};
    for (const frl_rule *rule; (rule = frli_rule_next(&search));)
        if (rule->prepare) FRL_REQUIRE(frl_set_status(cx, rule->prepare(cx, value)));
    FRL_REQUIRE(kind->encode(cx, value, buf, cap, len));
    return frl_record_validate_as(cx, out, records, kind, (frl_json){buf, *len});
}
