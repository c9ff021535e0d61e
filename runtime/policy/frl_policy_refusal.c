#include "frl_policy_internal.h"

#include "frl_policy_defs.h"

frl_status frli_policy_refuse(const frl_context *cx, frl_policy_refusal *why, frl_json text,
                              const char *cause) {
    /* The kinds are compiled together, so one table has the messages for them all. */
    if (why)
        *why = (frl_refusal){.error = cx->error,
                             .text = text.text ? text : (frl_json){"", 0},
                             .schema = &frl_policy_defs_schema,
                             .cause = cause};
    return cx->error.status;
}

size_t frl_policy_explain(char *out, size_t cap, const frl_policy_refusal *why) {
    return frl_refusal_describe(out, cap, why);
}
