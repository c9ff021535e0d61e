/* Places a failure, and puts it into words. */
#include "frl_policy_internal.h"

#include "frl_json.h"
#include "frl_policy_defs.h"

frl_status frl_policy_blame(frl_context *cx, frl_status status, frl_json text, const char *member,
                            size_t index) {
    unsigned char *mark = cx->arena;
    const frl_node *root;
    /* Without the memory to find the place, the whole text is blamed. */
    const frl_node *node =
        member && frl_json_open(cx, &root, text) == FRL_OK ? frl_node_member(root, member) : NULL;
    if (index != FRL_NO_INDEX) node = frl_node_item(node, index);
    cx->error =
        (frl_error){.status = status, .offset = node ? (size_t)(frl_node_json(node).text - text.text) : 0};
    cx->arena = mark;
    return status;
}

frl_status frl_policy_refuse(const frl_context *cx, frl_policy_refusal *why, frl_json text,
                             const char *cause) {
    /* The kinds are compiled together, so one table has the words for them all. */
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
