/* Loads a set, and checks what involves several objects: repeated ids, and the graph of prerequisites. */
#include "frl_policy_load.h"

#include "frl_policy_internal.h"

/* Ids are unique within a group. */
typedef enum group { REASONING, ADAPTATION, PASSIVE, ACTIVE, ACTIONS, GROUPS } group;

typedef struct entry {
    group group;
    frl_str id;
    size_t source;
    const frl_policy *policy;
} entry;

typedef struct loading {
    frl_context *cx;
    const frl_policy_limits *limits;
    const frl_policy_source *sources;
    frl_policy_refusal why;
    entry *entries;
    size_t count;
    frl_policy_set set;
} loading;

/* Refuses the load, at a member of one source's text. */
static frl_status refuse(loading *l, size_t source, frl_status status, const char *member, size_t index,
                         const char *cause) {
    const frl_policy *value = l->sources[source].value;
    frl_json text = l->sources[source].json;
    if (value && frli_policy_encode_to_scratch(l->cx, &text, value, SIZE_MAX) != FRL_OK)
        text = (frl_json){"", 0};
    frl_fail_at_member(l->cx, status, text, member, index);
    frli_policy_refuse(l->cx, &l->why, text, cause);
    l->why.source = source;
    return status;
}

static frl_status fail(loading *l, frl_status status) {
    frl_set_status(l->cx, status);
    return frli_policy_refuse(l->cx, &l->why, (frl_json){NULL, 0}, NULL);
}

static entry entry_of(const frl_policy *policy, size_t source) {
    const frl_verification_rule *verification = &policy->as.verification_rule;
    switch (policy->kind) {
    case FRL_POLICY_REASONING_RULE: return (entry){REASONING, policy->as.reasoning_rule.id, source, policy};
    case FRL_POLICY_ADAPTATION_RULE:
        return (entry){ADAPTATION, policy->as.adaptation_rule.id, source, policy};
    case FRL_POLICY_ATTACK_ACTION: return (entry){ACTIONS, policy->as.attack_action.id, source, policy};
    case FRL_POLICY_VERIFICATION_RULE:
        return (entry){verification->stage == FRL_POLICY_DEFS_STAGE_PASSIVE ? PASSIVE : ACTIVE,
                       verification->id, source, policy};
    default: return (entry){.group = GROUPS};
    }
}

static frl_status admit_all(loading *l) {
    frl_policy *policies = frl_scratch_take(l->cx, l->count, sizeof *policies);
    l->entries = frl_scratch_take(l->cx, l->count, sizeof *l->entries);
    if (!policies || !l->entries) return fail(l, FRL_NO_SPACE);
    for (size_t i = 0; i < l->count; i++) {
        frl_status status = frl_policy_admit(l->cx, &policies[i], &l->why, l->limits, &l->sources[i]);
        l->why.source = i;
        if (status != FRL_OK) return status;
        l->entries[i] = entry_of(&policies[i], i);
        if (l->entries[i].group == GROUPS)
            return refuse(l, i, FRL_UNKNOWN_KIND, NULL, FRL_NO_INDEX, "a set holds only rules and actions");
    }
    return FRL_OK;
}

static int order_entries(const void *a, const void *b) {
    const entry *left = a;
    const entry *right = b;
    if (left->group != right->group) return left->group < right->group ? -1 : 1;
    int order = frli_order_texts(&left->id, &right->id);
    return order ? order : (left->source > right->source) - (left->source < right->source);
}

static frl_status drop_repeats(loading *l) {
    frl_sort_items(l->entries, l->count, sizeof *l->entries, order_entries);
    size_t kept = 0;
    for (size_t i = 0; i < l->count; i++) {
        const entry *next = &l->entries[i];
        const entry *last = kept > 0 ? &l->entries[kept - 1] : NULL;
        if (!last || last->group != next->group || frli_order_texts(&last->id, &next->id) != 0) {
            l->entries[kept++] = *next;
            continue;
        }
        bool equal;
        frl_status status = frl_policy_equal(l->cx, &equal, last->policy, next->policy);
        if (status != FRL_OK) return fail(l, status);
        if (!equal) return refuse(l, next->source, FRL_POLICY_CONFLICT, "id", FRL_NO_INDEX, NULL);
    }
    l->count = kept;
    return FRL_OK;
}

/* Moves the structs of one group, which take `size` bytes each, to the arena. */
static const void *gather(loading *l, size_t *count, group wanted, size_t size) {
    *count = 0;
    for (size_t i = 0; i < l->count; i++) *count += l->entries[i].group == wanted;
    char *items = frl_allocate(l->cx, *count * size);
    for (size_t i = 0, done = 0; items && i < l->count; i++)
        if (l->entries[i].group == wanted) memcpy(items + done++ * size, &l->entries[i].policy->as, size);
    return items;
}

#define GATHER(l, list, wanted) ((list).items = gather(l, &(list).count, wanted, sizeof *(list).items))

static frl_status fill_set(loading *l) {
    frl_policy_set *set = &l->set;
    bool fits = GATHER(l, set->reasoning, REASONING) && GATHER(l, set->adaptation, ADAPTATION) &&
                GATHER(l, set->verifiers[FRL_POLICY_DEFS_STAGE_PASSIVE], PASSIVE) &&
                GATHER(l, set->verifiers[FRL_POLICY_DEFS_STAGE_ACTIVE], ACTIVE) &&
                GATHER(l, set->actions, ACTIONS);
    return fits ? FRL_OK : fail(l, FRL_NO_SPACE);
}

const frl_attack_action *frl_policy_find_action(const frl_policy_set *set, frl_str id) {
    for (size_t low = 0, high = set->actions.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = frli_order_texts(&id, &set->actions.items[middle].id);
        if (order == 0) return &set->actions.items[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

static frl_status refuse_action(loading *l, size_t action, frl_status status, size_t prerequisite,
                                const char *cause) {
    size_t source = l->entries[l->count - l->set.actions.count + action].source; /* Actions sort last. */
    return refuse(l, source, status, prerequisite == FRL_NO_INDEX ? "id" : "prerequisites", prerequisite,
                  cause);
}

/* An action's state in the depth-first search. It holds the way back, so that a long chain takes no stack. */
typedef struct visit {
    size_t depth; /* Of the longest chain so far; 0 until the search comes here. */
    size_t next;  /* The first prerequisite that is not done. */
    size_t from;
    bool is_done;
} visit;

static frl_status search_from(loading *l, visit *visits, size_t start) {
    const frl_attack_action *actions = l->set.actions.items;
    visits[start] = (visit){.depth = 1, .from = FRL_NO_INDEX};
    for (size_t at = start; at != FRL_NO_INDEX;) {
        visit *here = &visits[at];
        if (here->next == actions[at].prerequisites.count) {
            if (here->depth > l->limits->dependency_depth)
                return refuse_action(l, at, FRL_LIMIT_EXCEEDED, FRL_NO_INDEX,
                                     "the chain of prerequisites is longer than the limit");
            here->is_done = true;
            at = here->from;
            continue;
        }
        const frl_attack_action *needed =
            frl_policy_find_action(&l->set, actions[at].prerequisites.items[here->next]);
        if (!needed) return refuse_action(l, at, FRL_PREREQUISITE_UNKNOWN, here->next, NULL);
        visit *there = &visits[needed - actions];
        if (there->is_done) {
            if (there->depth >= here->depth) here->depth = there->depth + 1;
            here->next++;
        } else if (there->depth == 0) {
            *there = (visit){.depth = 1, .from = at};
            at = (size_t)(needed - actions);
        } else {
            return refuse_action(l, at, FRL_PREREQUISITE_CYCLE, here->next, NULL);
        }
    }
    return FRL_OK;
}

static frl_status check_actions(loading *l) {
    size_t count = l->set.actions.count;
    if (count > l->limits->actions)
        return refuse_action(l, l->limits->actions, FRL_LIMIT_EXCEEDED, FRL_NO_INDEX,
                             "there are more actions than the limit");
    visit *visits = frl_scratch_take(l->cx, count, sizeof *visits);
    if (!visits) return fail(l, FRL_NO_SPACE);
    memset(visits, 0, count * sizeof *visits);
    for (size_t i = 0; i < count; i++)
        if (!visits[i].is_done) FRL_REQUIRE(search_from(l, visits, i));
    return FRL_OK;
}

static frl_status load(loading *l) {
    FRL_REQUIRE(admit_all(l));
    FRL_REQUIRE(drop_repeats(l));
    FRL_REQUIRE(fill_set(l));
    FRL_REQUIRE(check_actions(l));
    return frl_set_status(l->cx, FRL_OK);
}

frl_status frl_policy_load(frl_context *cx, frl_policy_set *out, frl_policy_refusal *why,
                           const frl_policy_limits *limits, const frl_policy_source *sources, size_t count) {
    frl_mark mark = frl_context_mark(cx);
    loading l = {.cx = cx, .limits = limits, .sources = sources, .count = count};
    frl_status status = load(&l);
    frl_scratch_release(cx, mark);
    if (status == FRL_OK) {
        *out = l.set;
        return FRL_OK;
    }
    frl_context_release(cx, mark);
    if (why) *why = l.why;
    return status;
}
