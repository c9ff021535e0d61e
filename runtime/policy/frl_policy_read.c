/* From text to a checked value. */
#include "frl_policy_internal.h"

frl_status frli_check_prerequisites(frl_context *cx, const frl_attack_action *action, frl_json text) {
    const frl_attack_action_prerequisites *ids = &action->prerequisites;
    size_t own = frl_find_text(ids->items, ids->count, action->id.text, action->id.len);
    return own == ids->count ? FRL_OK
                             : frl_fail_at_member(cx, FRL_PREREQUISITE_CYCLE, text, "prerequisites", own);
}

static frl_status parse(frl_context *cx, frl_policy *out, frl_json json) {
    switch (out->kind) {
#define PARSE(Name, NAME, name)                                                                              \
    case FRL_POLICY_##NAME: return frl_##name##_parse(cx, &out->as.name, json.text, json.len);
        FRL_POLICY_KINDS(PARSE)
    default: return frl_set_status(cx, FRL_UNKNOWN_KIND);
    }
}

frl_status frl_policy_read(frl_context *cx, frl_policy *out, frl_policy_refusal *why, frl_policy_kind kind,
                           frl_json json) {
    frl_mark mark = frl_context_mark(cx);
    out->kind = kind;
    frl_status status = parse(cx, out, json);
    if (status == FRL_OK && kind == FRL_POLICY_ATTACK_ACTION)
        status = frli_check_prerequisites(cx, &out->as.attack_action, json);
    if (status == FRL_OK) return FRL_OK;
    memset(out, 0, sizeof *out);
    frl_context_release(cx, mark);
    return frli_policy_refuse(cx, why, json, NULL);
}
