/* Serves the policy tests. A request is a verb and its arguments, a frame each, and is answered with a line.
 */
#include "frames.h"
#include "frl_policy_evaluate.h"
#include "frl_policy_load.h"

enum { MOST_BLOCKS = 1 << 15, MOST_FACTS = 64 };

/* What the request has taken from the heap. */
static void *blocks[MOST_BLOCKS];
static size_t block_count;

static void *keep(void *block) {
    CHECK(block && block_count < MOST_BLOCKS, "the request is too large");
    return blocks[block_count++] = block;
}

static frl_json take_text(void) {
    size_t len = 0;
    const char *text = keep(read_frame(&len, stdin));
    return (frl_json){text, len};
}

static size_t take_number(void) {
    frl_json digits = take_text();
    size_t number = 0;
    for (size_t i = 0; i < digits.len; i++) number = 10 * number + (size_t)(digits.text[i] - '0');
    return number;
}

static frl_policy_kind take_kind(void) {
    frl_json given = take_text();
#define MATCH(Name, NAME, name)                                                                              \
    if (FRL_EQUALS(given, #Name)) return FRL_POLICY_##NAME;
    FRL_POLICY_KINDS(MATCH)
    return FRL_POLICY_NONE;
}

static frl_context context_of(size_t size) {
    frl_context cx;
    frl_context_init(&cx, keep(malloc(size)), size);
    return cx;
}

static frl_policy valid(frl_policy_kind kind, frl_json text) {
    frl_context cx = context_of(frl_policy_memory(text.len));
    frl_policy value;
    CHECK(frl_policy_read(&cx, &value, NULL, kind, text) == FRL_OK, "%.*s", (int)text.len, text.text);
    return value;
}

static void explain(const frl_policy_refusal *why) {
    char line[4096];
    frl_policy_explain(line, sizeof line, why);
    puts(line);
}

/* Writes a copy whose original is gone. Each step has just the memory that is promised to suffice. */
static void rewrite(void) {
    frl_policy_kind kind = take_kind();
    frl_json text = take_text();
    size_t size = frl_policy_memory(text.len);
    frl_context first = context_of(size);
    frl_context second = context_of(size);
    frl_context work = context_of(size);
    frl_policy original;
    frl_policy copy;
    frl_policy_refusal why;
    if (frl_policy_read(&first, &original, &why, kind, text) != FRL_OK) {
        explain(&why);
        return;
    }
    bool equal;
    CHECK(frl_policy_check(&work, NULL, &original) == FRL_OK, "check");
    CHECK(frl_policy_copy(&second, &copy, NULL, &original) == FRL_OK, "copy");
    CHECK(frl_policy_equal(&work, &equal, &original, &copy) == FRL_OK && equal, "compare");
    memset(first.low, '?', (size_t)(first.high - first.low));

    size_t len;
    CHECK(frl_policy_write(&work, NULL, &copy, NULL, 0, &len) == FRL_NO_SPACE, "size");
    char *written = keep(malloc(len));
    CHECK(frl_policy_write(&work, NULL, &copy, written, len, &len) == FRL_OK, "write");
    printf("%.*s\n", (int)len, written);
}

#define PRINT_IDS(list)                                                                                      \
    for (size_t i = 0; i <= (list).count; i++) printf("%s ", i < (list).count ? (list).items[i].id.text : "|")

static void load(void) {
    frl_policy_limits limits;
    size_t *in_order[] = {&limits.bytes,           &limits.tree_depth, &limits.tree_nodes,
                          &limits.string_bytes,    &limits.list_items, &limits.actions,
                          &limits.dependency_depth};
    for (size_t i = 0; i < COUNT(in_order); i++) *in_order[i] = take_number();
    bool as_values = take_number();
    size_t count = take_number();
    frl_policy_source *sources = keep(calloc(count + 1, sizeof *sources));
    frl_policy *values = keep(calloc(count + 1, sizeof *values));
    size_t size = 1;
    for (size_t i = 0; i < count; i++) {
        sources[i].kind = take_kind();
        sources[i].json = take_text();
        size += frl_policy_memory(sources[i].json.len);
        if (!as_values) continue;
        values[i] = valid(sources[i].kind, sources[i].json);
        sources[i] = (frl_policy_source){.value = &values[i]};
    }
    frl_context cx = context_of(size);
    frl_policy_set set;
    frl_policy_refusal why;
    if (frl_policy_load(&cx, &set, &why, &limits, sources, count) != FRL_OK) {
        printf("source %zu: ", why.source);
        explain(&why);
        return;
    }
    PRINT_IDS(set.reasoning);
    PRINT_IDS(set.adaptation);
    PRINT_IDS(set.verifiers[FRL_POLICY_DEFS_STAGE_PASSIVE]);
    PRINT_IDS(set.verifiers[FRL_POLICY_DEFS_STAGE_ACTIVE]);
    PRINT_IDS(set.actions);
    puts("loaded");
}

typedef struct fact {
    size_t layer;
    frl_policy predicate, value;
    frl_json correlation_id; /* Empty for none. */
} fact;

static fact facts[MOST_FACTS];
static size_t fact_count;

static frl_status next_record(void *user, frl_knowledge_record *out, size_t *cursor,
                              frl_policy_defs_layer layer, const frl_knowledge_predicate *predicate) {
    (void)user;
    while (!out->value && *cursor < fact_count) {
        const fact *each = &facts[(*cursor)++];
        frl_json id = each->correlation_id;
        if (each->layer == layer && frl_predicate_equal(&each->predicate.as.knowledge_predicate, predicate))
            *out = (frl_knowledge_record){&each->value.as.evidence_value, {id.len ? id.text : NULL, id.len}};
    }
    return FRL_OK;
}

/* The relation "a" is unknown. Any other holds from a shorter name to a longer one. */
static frl_status relates(void *user, bool *holds, const frl_expression_ontology_relation *question) {
    (void)user;
    *holds = question->subject.len < question->object.len;
    return FRL_EQUALS(question->relation, "a") ? FRL_ONTOLOGY_UNKNOWN : FRL_OK;
}

static void apply(void) {
    fact_count = take_number();
    CHECK(fact_count > 0 && fact_count <= MOST_FACTS, "%zu facts", fact_count);
    for (fact *each = facts; each < facts + fact_count; each++) {
        each->layer = take_number();
        each->predicate = valid(FRL_POLICY_KNOWLEDGE_PREDICATE, take_text());
        each->value = valid(FRL_POLICY_EVIDENCE_VALUE, take_text());
        each->correlation_id = take_text();
    }
    frl_policy_outcome outcome;
    outcome.status = (frl_policy_defs_outcome_status)take_number();
    outcome.stage = (frl_policy_defs_stage)take_number();
    size_t applications = take_number();
    frl_policy subject = valid(FRL_POLICY_VERIFICATION_CASE, take_text());
    frl_policy_kind kind = take_kind();
    frl_policy asked = valid(kind, take_text());

    const frl_knowledge knowledge = {.next_record = next_record, .relates = relates};
    bool applies = true;
    frl_status status = FRL_OK;
    if (kind == FRL_POLICY_EXPRESSION)
        status = frl_expression_holds(&applies, &asked.as.expression, &knowledge);
    if (kind == FRL_POLICY_REASONING_RULE)
        status = frl_reasoning_rule_applies(&applies, &asked.as.reasoning_rule, &knowledge);
    if (kind == FRL_POLICY_ADAPTATION_RULE)
        status = frl_adaptation_rule_applies(&applies, &asked.as.adaptation_rule, &knowledge, outcome,
                                             applications);
    if (kind == FRL_POLICY_VERIFICATION_RULE)
        status = frl_verification_rule_applies(&applies, &asked.as.verification_rule, &knowledge,
                                               outcome.stage, &subject.as.verification_case);
    if (kind == FRL_POLICY_EVIDENCE_SELECTOR)
        applies = frl_evidence_selector_applies(&asked.as.evidence_selector,
                                                &facts->predicate.as.knowledge_predicate,
                                                &facts->value.as.evidence_value);
    printf("%s %s\n", frl_status_name(status), applies ? "True" : "False");
}

int main(void) {
    for (frl_json verb; (verb.text = read_frame(&verb.len, stdin));) {
        keep((void *)verb.text);
        if (FRL_EQUALS(verb, "write")) rewrite();
        if (FRL_EQUALS(verb, "load")) load();
        if (FRL_EQUALS(verb, "apply")) apply();
        while (block_count > 0) free(blocks[--block_count]);
    }
    return 0;
}
