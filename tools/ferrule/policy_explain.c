/* Plays the host: answers the evaluator from a file of evidence, and prints its trace. */
#include "document.h"
#include "frl_policy_evaluate.h"
#include "frl_policy_evidence.h"
#include "internal/layers/frl_report.h"
#include "policy_set.h"
#include "workspace.h"

#include <stdlib.h>

enum { LONGEST_STEP = 4096 };

typedef struct host {
    const cli_call *call;
    frl_policy_evidence evidence; /* Its records and relations are sorted. */
    size_t step_count;
    size_t failure_count;
    frl_status first_failure;
} host;

/* Any total order serves, since only equal texts matter. */
static int order_texts(frl_str a, frl_str b) {
    return a.len != b.len ? (a.len > b.len) - (a.len < b.len) : memcmp(a.text, b.text, a.len);
}

static int order_records(const void *first, const void *second) {
    const frl_policy_evidence_record *a = first;
    const frl_policy_evidence_record *b = second;
    int order = (a->layer > b->layer) - (a->layer < b->layer);
    if (!order) order = order_texts(a->predicate.namespace_, b->predicate.namespace_);
    return order ? order : order_texts(a->predicate.name, b->predicate.name);
}

static int order_relations(const void *first, const void *second) {
    const frl_policy_evidence_relation *a = first;
    const frl_policy_evidence_relation *b = second;
    int order = order_texts(a->subject, b->subject);
    if (!order) order = order_texts(a->relation, b->relation);
    return order ? order : order_texts(a->object, b->object);
}

/* `*cursor` is the position of the next record plus one. */
static frl_status next_record(void *user, frl_knowledge_record *out, size_t *cursor,
                              frl_policy_defs_layer layer, const frl_knowledge_predicate *predicate) {
    const frl_policy_evidence_records *records = &((const host *)user)->evidence.records;
    const frl_policy_evidence_record wanted = {.layer = layer, .predicate = *predicate};
    if (*cursor == 0) {
        size_t first = 0;
        for (size_t end = records->count; first < end;) {
            size_t middle = first + (end - first) / 2;
            if (order_records(&records->items[middle], &wanted) < 0)
                first = middle + 1;
            else
                end = middle;
        }
        *cursor = first + 1;
    }
    if (*cursor > records->count) return FRL_OK;
    const frl_policy_evidence_record *record = &records->items[(*cursor)++ - 1];
    if (order_records(record, &wanted) == 0)
        *out = (frl_knowledge_record){&record->value, record->correlation_id};
    return FRL_OK;
}

static frl_status relates(void *user, bool *holds, const frl_expression_ontology_relation *question) {
    const frl_policy_evidence_relations *relations = &((const host *)user)->evidence.relations;
    if (relations->count == 0) return FRL_ONTOLOGY_UNKNOWN;
    const frl_policy_evidence_relation wanted = {
        .subject = question->subject, .relation = question->relation, .object = question->object};
    const frl_policy_evidence_relation *found =
        bsearch(&wanted, relations->items, relations->count, sizeof wanted, order_relations);
    if (!found) return FRL_ONTOLOGY_UNKNOWN;
    *holds = found->holds;
    return FRL_OK;
}

static void print_step(void *user, const frl_trace_step *step) {
    host *h = user;
    char line[LONGEST_STEP];
    frl_trace_describe(line, sizeof line, step);
    if (h->call->json)
        cli_print_json(h->step_count++ ? "," : "", line);
    else
        printf("  %s\n", line);
}

/* One rule or action of the set. */
typedef struct item {
    const char *kind;
    frl_str id;
    const void *value;
    frl_status (*applies)(bool *applies, const void *value, const frl_knowledge *knowledge);
    const char *lacking; /* The member of the evidence that it needs and lacks, or NULL. */
} item;

static frl_status action_applies(bool *applies, const void *value, const frl_knowledge *knowledge) {
    return frl_attack_action_applies(applies, value, knowledge);
}

static frl_status reasoning_applies(bool *applies, const void *value, const frl_knowledge *knowledge) {
    return frl_reasoning_rule_applies(applies, value, knowledge);
}

static frl_status verification_applies(bool *applies, const void *value, const frl_knowledge *knowledge) {
    const frl_policy_evidence *evidence = &((const host *)knowledge->user)->evidence;
    return frl_verification_rule_applies(applies, value, knowledge, evidence->stage, &evidence->case_);
}

static frl_status adaptation_applies(bool *applies, const void *value, const frl_knowledge *knowledge) {
    const frl_policy_evidence *evidence = &((const host *)knowledge->user)->evidence;
    const frl_adaptation_rule *rule = value;
    const frl_policy_evidence_applications_entry *applied = evidence->applications.entries.items;
    size_t applications = 0;
    for (size_t i = 0; i < evidence->applications.entries.count; i++)
        if (frl_str_equal(applied[i].name, rule->id)) applications = applied[i].value;
    frl_policy_outcome outcome = {evidence->outcome, evidence->stage};
    return frl_adaptation_rule_applies(applies, rule, knowledge, outcome, applications);
}

static void print_heading(const host *h, item each, bool applies, frl_status status) {
    printf(h->call->json ? "{\"kind\":\"%s\",\"id\":" : "%s ", each.kind);
    frl_report_string(stdout, "", each.id);
    if (each.lacking)
        printf(h->call->json ? ",\"applies\":null,\"needs\":\"%s\""
                             : ": not evaluated, since the evidence has no \"%s\"\n",
               each.lacking);
    else if (status != FRL_OK)
        printf(h->call->json ? ",\"applies\":false,\"code\":\"%s\"" : ": fails with %s\n",
               frl_status_name(status));
    else if (h->call->json)
        printf(",\"applies\":%s", applies ? "true" : "false");
    else
        puts(applies ? ": applies" : ": does not apply");
}

/* The answer is printed above its trace, so the item is evaluated twice. */
static void explain(host *h, item each) {
    frl_knowledge knowledge = {.user = h, .next_record = next_record, .relates = relates};
    bool applies = false;
    frl_status status = each.lacking ? FRL_OK : each.applies(&applies, each.value, &knowledge);
    if (status != FRL_OK && h->failure_count++ == 0) h->first_failure = status;
    print_heading(h, each, applies, status);
    if (h->call->json) fputs(",\"trace\":[", stdout);
    knowledge.trace = print_step;
    h->step_count = 0;
    if (!each.lacking) each.applies(&applies, each.value, &knowledge);
    if (h->call->json) puts("]}");
}

static int explain_all(host *h, const frl_policy_set *set) {
    for (size_t i = 0; i < set->reasoning.count; i++) {
        const frl_reasoning_rule *rule = &set->reasoning.items[i];
        explain(h, (item){"ReasoningRule", rule->id, rule, reasoning_applies, NULL});
    }
    for (size_t i = 0; i < set->actions.count; i++) {
        const frl_attack_action *action = &set->actions.items[i];
        explain(h, (item){"AttackAction", action->id, action, action_applies, NULL});
    }
    for (size_t stage = 0; stage < sizeof set->verifiers / sizeof *set->verifiers; stage++) {
        for (size_t i = 0; i < set->verifiers[stage].count; i++) {
            const frl_verification_rule *rule = &set->verifiers[stage].items[i];
            explain(h, (item){"VerificationRule", rule->id, rule, verification_applies,
                              h->evidence.has_case ? NULL : "case"});
        }
    }
    for (size_t i = 0; i < set->adaptation.count; i++) {
        const frl_adaptation_rule *rule = &set->adaptation.items[i];
        explain(h, (item){"AdaptationRule", rule->id, rule, adaptation_applies,
                          h->evidence.has_outcome ? NULL : "outcome"});
    }
    if (h->failure_count == 0) return CLI_DONE;
    return cli_refuse(h->first_failure, "%zu of the evaluations failed; list each relation in the evidence",
                      h->failure_count);
}

static int sort_evidence(frl_policy_evidence *evidence, const char *path) {
    frl_policy_evidence_relation *relations = evidence->relations.items;
    if (evidence->records.count > 0)
        qsort(evidence->records.items, evidence->records.count, sizeof *evidence->records.items,
              order_records);
    if (evidence->relations.count > 0)
        qsort(relations, evidence->relations.count, sizeof *relations, order_relations);
    for (size_t i = 1; i < evidence->relations.count; i++)
        if (order_relations(&relations[i - 1], &relations[i]) == 0 &&
            relations[i - 1].holds != relations[i].holds)
            return cli_refuse(FRL_POLICY_CONFLICT, "%s: a relation is listed as both true and false", path);
    return CLI_DONE;
}

int cli_policy_explain(const cli_call *call, const frl_policy_set *set, const char *evidence_path) {
    cli_document document;
    if (cli_read_document(&document, call, evidence_path) != CLI_DONE) return CLI_REFUSED;
    size_t size = FRL_POLICY_EVIDENCE_PARSE_MEMORY(document.json.len);
    void *memory = cli_or_exit(malloc(size));
    frl_context cx;
    frl_context_init(&cx, memory, size);
    host h = {.call = call};
    int status = frl_policy_evidence_parse(&cx, &h.evidence, document.json.text, document.json.len) == FRL_OK
                     ? sort_evidence(&h.evidence, evidence_path)
                     : cli_refuse_document(document, &cx.error,
                                           &(frl_verdict){.schema = &frl_policy_evidence_schema}, false);
    if (status == CLI_DONE) status = explain_all(&h, set);
    free(memory);
    free((void *)document.json.text);
    return status;
}
