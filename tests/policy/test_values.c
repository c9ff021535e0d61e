/* Values built in C, which no parser has vouched for. */
#include "check.h"
#include "frl_policy_evaluate.h"
#include "frl_policy_load.h"

static char memory[1 << 18];
static frl_context cx;
static frl_policy_refusal why;
static const frl_policy_limits unlimited = {SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX,
                                            SIZE_MAX, SIZE_MAX, SIZE_MAX};

static frl_expression leaf(void) {
    return (frl_expression){
        .variant = FRL_EXPRESSION_IS_ONTOLOGY_RELATION,
        .as.ontology_relation = {.subject = {"a", 1}, .relation = {"b", 1}, .object = {"c", 1}}};
}

static frl_policy rule_with(frl_expression condition) {
    static frl_policy_defs_outcome_status statuses[] = {FRL_POLICY_DEFS_OUTCOME_STATUS_UNKNOWN,
                                                        FRL_POLICY_DEFS_OUTCOME_STATUS_BLOCKED};
    static frl_policy_defs_stage stage = FRL_POLICY_DEFS_STAGE_ACTIVE;
    CHECK(statuses[0] == FRL_POLICY_DEFS_OUTCOME_STATUS_UNKNOWN, "writing has sorted the caller's list");
    frl_adaptation_rule rule = {.id = {"r", 1},
                                .selector = {{statuses, 2, 0}, {&stage, 1, 0}},
                                .condition = condition,
                                .rationale = {"x", 1},
                                .max_applications = 1};
    return (frl_policy){FRL_POLICY_ADAPTATION_RULE, .as.adaptation_rule = rule};
}

static frl_policy action_needing(frl_str *ids, size_t count) {
    frl_attack_action action = {.id = {"a", 1},
                                .executor = {"x", 1},
                                .requirements = leaf(),
                                .confidence_source.predicate = {{"n", 1}, {"n", 1}},
                                .cost = 1,
                                .risk = 1,
                                .prerequisites = {ids, count, 0}};
    return (frl_policy){FRL_POLICY_ATTACK_ACTION, .as.attack_action = action};
}

static void expect_words(const char *words) {
    char line[2048];
    frl_policy_explain(line, sizeof line, &why);
    CHECK(strstr(line, words), "%s lacks %s", line, words);
}

/* Every way in refuses it, and keeps no memory. */
static void expect_refused(frl_policy value, frl_status expected, const char *words) {
    const frl_context before = cx;
    char text[1 << 14];
    size_t len;
    bool equal;
    frl_policy copy;
    frl_policy_set set = {0};
    CHECK(frl_policy_check(&cx, &why, &value) == expected, "check: %s", words);
    expect_words(words);
    CHECK(frl_policy_write(&cx, &why, &value, text, sizeof text, &len) == expected, "write: %s", words);
    expect_words(words);
    CHECK(frl_policy_copy(&cx, &copy, &why, &value) == expected && !copy.kind, "copy: %s", words);
    expect_words(words);
    CHECK(frl_policy_equal(&cx, &equal, &value, &value) == expected && !equal, "compare: %s", words);
    frl_policy good = rule_with(leaf());
    frl_policy_source sources[] = {{.value = &good}, {.value = &value}};
    CHECK(frl_policy_load(&cx, &set, &why, &unlimited, sources, 2) == expected, "load: %s", words);
    expect_words(words);
    CHECK(why.source == 1 && set.adaptation.count == 0, "a part was installed: %s", words);
    CHECK(cx.low == before.low && cx.arena == before.arena, "memory was kept: %s", words);
}

static void test_bad_values(void) {
    expect_refused((frl_policy){0}, FRL_UNKNOWN_KIND, "[UNKNOWN_KIND]");
    expect_refused(rule_with((frl_expression){0}), FRL_SCHEMA_VALIDATION, "/condition/expressions");
    expect_refused(rule_with((frl_expression){.variant = FRL_EXPRESSION_IS_NOT}), FRL_SCHEMA_VALIDATION,
                   "/condition/expression: a pointer is NULL");
    expect_refused(rule_with((frl_expression){.as.all.expressions.count = 2}), FRL_SCHEMA_VALIDATION,
                   "/condition/expressions");

    frl_policy rule = rule_with(leaf());
    frl_adaptation_rule *damaged = &rule.as.adaptation_rule;
    damaged->has_condition_policy_guard = damaged->condition_policy_guard = damaged->condition_is_null = true;
    expect_refused(rule, FRL_SCHEMA_VALIDATION, "/condition_policy_guard: the guard disagrees");
    rule = rule_with(leaf());
    damaged->selector.statuses.items = NULL;
    expect_refused(rule, FRL_SCHEMA_VALIDATION, "/selector/statuses");

    expect_refused(action_needing((frl_str[]){{"a", 1}}, 1), FRL_PREREQUISITE_CYCLE, "/prerequisites/0");
    expect_refused(action_needing((frl_str[]){{"b", 1}, {NULL, 1}}, 2), FRL_SCHEMA_VALIDATION,
                   "/prerequisites/1: a pointer is NULL");
    frl_policy action = action_needing(NULL, 0);
    action.as.attack_action.extra = (frl_members){&(frl_member){{"payload_x", 9}, {"1", 1}}, 1, 0};
    expect_refused(action, FRL_SCHEMA_VALIDATION, "/payload_x: the name has a reserved prefix");
    action.as.attack_action.extra.items->name = frl_str_of("cost");
    expect_refused(action, FRL_DUPLICATE_KEY, "[DUPLICATE_KEY]");
}

static void expect_no_answer(const frl_expression *root, frl_status expected) {
    bool holds = true;
    CHECK(frl_expression_holds(&holds, root, &(frl_knowledge){0}) == expected && !holds, "%d", (int)expected);
}

static void test_endless_trees(void) {
    frl_expression loop[2];
    loop[0] = loop[1] = (frl_expression){.as.all.expressions = {loop, 2, 0}};
    expect_refused(rule_with(*loop), FRL_LIMIT_EXCEEDED, "[LIMIT_EXCEEDED]");
    expect_no_answer(loop, FRL_LIMIT_EXCEEDED);

    static frl_expression chain[100000];
    chain[0] = leaf();
    for (size_t i = 1; i < COUNT(chain); i++)
        chain[i] = (frl_expression){FRL_EXPRESSION_IS_NOT, .as.not_.expression = &chain[i - 1]};
    expect_refused(rule_with(chain[COUNT(chain) - 1]), FRL_LIMIT_EXCEEDED, "[LIMIT_EXCEEDED]");
    expect_no_answer(&chain[COUNT(chain) - 1], FRL_LIMIT_EXCEEDED);
    expect_no_answer(&chain[1], FRL_ONTOLOGY_UNKNOWN);
    expect_no_answer(&(frl_expression){0}, FRL_SCHEMA_VALIDATION);

    /* Each level names the next one twice, which makes 2^50 nodes. */
    static frl_expression shared[50][2];
    shared[0][0] = shared[0][1] = leaf();
    for (size_t i = 1; i < COUNT(shared); i++)
        shared[i][0] = shared[i][1] = (frl_expression){.as.all.expressions = {shared[i - 1], 2, 0}};
    frl_policy rule = rule_with(shared[COUNT(shared) - 1][0]);
    frl_policy_limits limits = unlimited;
    limits.tree_nodes = 1000;
    frl_policy admitted;
    CHECK(frl_policy_admit(&cx, &admitted, &why, &limits, &(frl_policy_source){.value = &rule}) != FRL_OK,
          "2^50");
    expect_words("more nodes than the limit");
}

static frl_status store_frame(void *frame, bool *holds, const frl_expression_ontology_relation *question) {
    (void)question;
    *(void **)frame = __builtin_frame_address(0);
    *holds = true;
    return FRL_OK;
}

static void test_depth_takes_no_stack(void) {
    static frl_expression chain[FRL_POLICY_MAX_DEPTH + 1];
    chain[0] = leaf();
    void *frames[COUNT(chain)] = {0};
    for (size_t i = 0; i < COUNT(chain); i++) {
        if (i > 0) chain[i] = (frl_expression){FRL_EXPRESSION_IS_NOT, .as.not_.expression = &chain[i - 1]};
        bool holds;
        const frl_knowledge knowledge = {
            .user = (void *)&frames[i], .relates = store_frame, .max_depth = UINT32_MAX};
        frl_status status = frl_expression_holds(&holds, &chain[i], &knowledge);
        if (i < FRL_POLICY_MAX_DEPTH)
            CHECK(status == FRL_OK && holds == (i % 2 == 0) && frames[i] == frames[0], "%zu negations", i);
        else
            CHECK(status == FRL_LIMIT_EXCEEDED && !holds, "past the limit");
    }
}

static void test_writing_derives_guards(void) {
    char text[1024];
    size_t len;
    frl_policy rule = rule_with(leaf());
    CHECK(frl_policy_write(&cx, NULL, &rule, text, sizeof text - 1, &len) == FRL_OK, "rule");
    text[len] = '\0';
    CHECK(strstr(text, "\"condition_policy_guard\":true") && strstr(text, "[\"blocked\",\"unknown\"]"), "%s",
          text);

    frl_policy action = action_needing(NULL, 0);
    frl_policy plain = action;
    action.as.attack_action.has_verification_target = true;
    action.as.attack_action.verification_target = (frl_policy_defs_verification_target){
        FRL_POLICY_DEFS_VERIFICATION_TARGET_IS_STRING,
        .as.string = FRL_POLICY_DEFS_VERIFICATION_TARGET_STRING_KNOWLEDGE_ONLY};
    CHECK(frl_policy_check(&cx, NULL, &action) == FRL_SCHEMA_VALIDATION, "this guard is mandatory");
    CHECK(frl_policy_write(&cx, NULL, &action, text, sizeof text - 1, &len) == FRL_OK, "action");
    text[len] = '\0';
    CHECK(strstr(text, "\"payload_claim_policy_guard\":true"), "%s", text);

    bool equal;
    CHECK(frl_policy_equal(&cx, &equal, &action, &plain) == FRL_OK && !equal, "other targets");
    action.as.attack_action.verification_target.as.string =
        FRL_POLICY_DEFS_VERIFICATION_TARGET_STRING_MOTIVATION;
    CHECK(frl_policy_equal(&cx, &equal, &action, &plain) == FRL_OK && equal, "the default, spelt out");
}

static void test_every_size_of_memory(void) {
    frl_policy rule = rule_with(leaf());
    frl_policy action = action_needing(NULL, 0);
    const frl_policy_source sources[] = {{.value = &rule}, {.value = &action}, {.value = &rule}};
    frl_policy_set set = {0};
    frl_status status = FRL_NO_SPACE;
    for (size_t size = 1; status == FRL_NO_SPACE; size += 7) {
        CHECK(set.adaptation.count == 0 && size < sizeof memory, "%zu bytes", size);
        void *block = malloc(size);
        frl_context tight;
        frl_context_init(&tight, block, size);
        status = frl_policy_load(&tight, &set, &why, &unlimited, sources, COUNT(sources));
        if (status != FRL_OK) expect_words("[NO_SPACE]");
        if (status == FRL_OK) CHECK(frl_policy_find_action(&set, frl_str_of("a")), "%zu bytes", size);
        free(block);
    }
    CHECK(set.adaptation.count == 1, "%s", frl_status_name(status));
}

int main(void) {
    frl_context_init(&cx, memory, sizeof memory);
    test_bad_values();
    test_endless_trees();
    test_depth_takes_no_stack();
    test_writing_derives_guards();
    test_every_size_of_memory();
    return 0;
}
