#include "policy_set.h"

#include "document.h"
#include "frl_json.h"
#include "internal/layers/frl_report.h"
#include "internal/layers/frl_size.h"
#include "workspace.h"

#include <stdlib.h>

/* A policy object does not state its kind, but each kind has required members that the others lack. An action
 * comes first, since its extensions may have any name. */
static const struct {
    const char *name;
    frl_policy_kind kind;
    const char *members[2];
} kinds[] = {
    {"AttackAction", FRL_POLICY_ATTACK_ACTION, {"executor", "requirements"}},
    {"AdaptationRule", FRL_POLICY_ADAPTATION_RULE, {"selector", "directive"}},
    {"VerificationRule", FRL_POLICY_VERIFICATION_RULE, {"stage", "outcome"}},
    {"ReasoningRule", FRL_POLICY_REASONING_RULE, {"conclusion", "conclusion"}},
};
enum { KIND_COUNT = sizeof kinds / sizeof *kinds };

static frl_policy_kind kind_by_members(const frl_node *object) {
    for (size_t i = 0; i < KIND_COUNT; i++)
        if (frl_node_member(object, kinds[i].members[0]) || frl_node_member(object, kinds[i].members[1]))
            return kinds[i].kind;
    return FRL_POLICY_NONE;
}

static frl_policy_kind kind_by_option(const cli_call *call) {
    const char *name = cli_value(call, "kind");
    if (!name) return FRL_POLICY_NONE;
    for (size_t i = 0; i < KIND_COUNT; i++)
        if (strcmp(name, kinds[i].name) == 0) return kinds[i].kind;
    cli_wrong_usage(call, "--kind takes AttackAction, AdaptationRule, VerificationRule or ReasoningRule");
}

/* `why` refers to `part`, which lies in the file. */
static int refuse_part(cli_document file, frl_json part, frl_refusal why) {
    why.error.offset += (size_t)(part.text - file.json.text);
    why.text = file.json;
    return cli_refuse_for(why.error.status, file.path, &why);
}

/* A file holds one object, or an array of them. */
static int add_sources(cli_policy_set *policy, size_t file, frl_policy_kind given) {
    cli_document document = policy->files[file];
    frl_context *cx = cli_context(FRL_JSON_OPEN_MEMORY(document.json.len));
    const frl_node *root;
    if (frl_json_open(cx, &root, document.json) != FRL_OK)
        return cli_refuse_document(document, &cx->error, NULL, false);
    bool is_array = frl_node_type(root) == FRL_JSON_ARRAY;
    size_t most = policy->source_count + frl_node_count(root) + 1;
    policy->sources = cli_or_exit(realloc(policy->sources, most * sizeof *policy->sources));
    policy->file_of_source = cli_or_exit(realloc(policy->file_of_source, most * sizeof(size_t)));

    for (const frl_node *node = is_array ? frl_node_first(root) : root; node;
         node = is_array ? frl_node_next(node) : NULL) {
        frl_policy_source source = {.kind = given ? given : kind_by_members(node),
                                    .json = frl_node_json(node)};
        if (source.kind == FRL_POLICY_NONE)
            return refuse_part(document, source.json,
                               (frl_refusal){.error = {.status = FRL_MISSING_DISCRIMINATOR},
                                             .cause = "it has the members of no rule or action; see --kind"});
        policy->sources[policy->source_count] = source;
        policy->file_of_source[policy->source_count++] = file;
    }
    return CLI_DONE;
}

static size_t limit(const cli_call *call, const char *option) {
    return (size_t)cli_number(call, option, SIZE_MAX, SIZE_MAX);
}

static int load(cli_policy_set *policy, const frl_policy_limits *limits) {
    size_t len = 0;
    size_t most = frl_policy_memory(0);
    for (size_t i = 0; i < policy->source_count; i++) {
        len += policy->sources[i].json.len;
        most = frl_size_sum(most, frl_policy_memory(policy->sources[i].json.len));
    }
    frl_context *cx = cli_usual_context(len);
    frl_refusal why;
    frl_status status;
    do status = frl_policy_load(cx, &policy->set, &why, limits, policy->sources, policy->source_count);
    while (status == FRL_NO_SPACE && cli_context_grow(most));
    if (status == FRL_OK) return CLI_DONE;
    if (status == FRL_NO_SPACE) return cli_refuse(status, "the set does not fit in memory");
    return refuse_part(policy->files[policy->file_of_source[why.source]], policy->sources[why.source].json,
                       why);
}

static size_t warn_unless_action(const frl_policy_set *set, const char *kind, frl_str id, frl_str action_id) {
    if (frl_policy_find_action(set, action_id)) return 0;
    fprintf(stderr, "warning: %s ", kind);
    frl_report_string(stderr, "", id);
    fputs(" has the action_id ", stderr);
    frl_report_string(stderr, "", action_id);
    fputs(", which names no action of the set\n", stderr);
    return 1;
}

static size_t warn_of_unknown_actions(const frl_policy_set *set) {
    size_t count = 0;
    for (size_t stage = 0; stage < sizeof set->verifiers / sizeof *set->verifiers; stage++) {
        for (size_t i = 0; i < set->verifiers[stage].count; i++) {
            const frl_verification_rule *rule = &set->verifiers[stage].items[i];
            if (rule->has_action_id && !rule->action_id_is_null)
                count += warn_unless_action(set, "VerificationRule", rule->id, rule->action_id);
        }
    }
    for (size_t i = 0; i < set->adaptation.count; i++) {
        const frl_adaptation_rule *rule = &set->adaptation.items[i];
        if (rule->directive.variant == FRL_PIPELINE_DIRECTIVE_IS_SCHEDULE_ACTION)
            count += warn_unless_action(set, "AdaptationRule", rule->id,
                                        rule->directive.as.schedule_action.action_id);
    }
    return count;
}

int cli_policy_load(cli_policy_set *out, size_t *warning_count, const cli_call *call) {
    const frl_policy_limits limits = {
        .bytes = limit(call, "bytes"),
        .tree_depth = limit(call, "tree-depth"),
        .tree_nodes = limit(call, "tree-nodes"),
        .string_bytes = limit(call, "string-bytes"),
        .list_items = limit(call, "list-items"),
        .actions = limit(call, "actions"),
        .dependency_depth = limit(call, "dependency-depth"),
    };
    frl_policy_kind given = kind_by_option(call);
    *out = (cli_policy_set){.files = cli_or_exit(calloc(call->operand_count, sizeof *out->files))};
    for (size_t i = 1; i < call->operand_count; i++) {
        size_t file = out->file_count++;
        if (cli_read_document(&out->files[file], call, call->operands[i]) != CLI_DONE ||
            add_sources(out, file, given) != CLI_DONE)
            return CLI_REFUSED;
    }
    if (load(out, &limits) != CLI_DONE) return CLI_REFUSED;
    *warning_count = warn_of_unknown_actions(&out->set);
    return CLI_DONE;
}

void cli_policy_free(cli_policy_set *policy) {
    for (size_t i = 0; i < policy->file_count; i++) free((void *)policy->files[i].json.text);
    free(policy->files);
    free(policy->sources);
    free(policy->file_of_source);
}
