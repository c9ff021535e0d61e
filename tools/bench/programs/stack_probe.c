/* Reads a policy Expression, and sends each entry point's status and the bytes of stack that it wrote. It
 * runs on the Cortex-M4's board, and elsewhere on standard input and output. */
#include "board.h"
#include "frl_json.h"
#include "frl_kinds.h"
#include "frl_policy_evaluate.h"
#include "frl_policy_load.h"
#include "frl_policy_rules.h"
#include "frl_record.h"

#ifndef __arm__
#include <stdio.h>

bool board_receive(char *line, size_t cap, size_t *len) {
    *len = fread(line, 1, cap, stdin);
    return *len > 0;
}

void board_send(const void *bytes, size_t len) {
    fwrite(bytes, 1, len, stdout);
}
#endif

#define PAINT 0xa5c3e187U
#define PAINTED_WORDS (64U << 10)

static char input[16 << 10], output[sizeof input], memory[1 << 20];
static size_t output_len;
static frl_json json = {input, 0};
static frl_context cx;
static frl_policy policy;

static frl_status skip(void) {
    return frl_json_validate(&cx, json.text, json.len);
}

static frl_status open_index(void) {
    const frl_node *root;
    return frl_json_open(&cx, &root, json);
}

static frl_status canon(void) {
    return frl_canon(&cx, &frl_profile_rfc8785, output, sizeof output, &output_len, json.text, json.len);
}

static frl_status validate(void) {
    return frl_expression_validate(&cx, json.text, json.len);
}

static frl_status explain(void) {
    frl_error_format(output, sizeof output, &cx.error, &frl_expression_schema, json.text, json.len);
    return cx.error.status;
}

static frl_status parse(void) {
    return frl_expression_parse(&cx, &policy.as.expression, json.text, json.len);
}

static frl_status encode(void) {
    return frl_expression_encode(&cx, &policy.as.expression, output, sizeof output, &output_len);
}

static frl_status validate_record(void) {
    static const frl_rule *const rules[] = {frl_policy_rules, NULL};
    static const frl_ports ports = {0};
    static const frl_records records = {.registry = &frl_kinds, .ports = &ports, .rules = rules};
    static frl_verdict verdict;
    return frl_record_validate(&cx, &verdict, &records, "Expression", NULL, json);
}

static frl_status read_policy(void) {
    return frl_policy_read(&cx, &policy, NULL, FRL_POLICY_EXPRESSION, json);
}

static frl_status admit_policy(void) {
    static const frl_policy_limits unlimited = {SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX,
                                                SIZE_MAX, SIZE_MAX, SIZE_MAX};
    frl_policy_source source = {.kind = FRL_POLICY_EXPRESSION, .json = json};
    return frl_policy_admit(&cx, &policy, NULL, &unlimited, &source);
}

static frl_status write_policy(void) {
    return frl_policy_write(&cx, NULL, &policy, output, sizeof output, &output_len);
}

static frl_status no_record(void *user, frl_knowledge_record *out, size_t *cursor,
                            frl_policy_defs_layer layer, const frl_knowledge_predicate *predicate) {
    (void)user, (void)out, (void)cursor, (void)layer, (void)predicate;
    return FRL_OK;
}

static frl_status evaluate(void) {
    static const frl_knowledge knowledge = {.next_record = no_record};
    bool holds;
    return frl_expression_holds(&holds, &policy.as.expression, &knowledge);
}

/* In the order of the table's rows. Later ones use what earlier ones leave. */
static frl_status (*const volatile entry_points[])(void) = {
    skip,   open_index,      canon,       validate,     explain,      parse,
    encode, validate_record, read_policy, admit_policy, write_policy, evaluate};

FRL_NOINLINE static void measure(uint32_t report[2], frl_status (*entry_point)(void)) {
    volatile uint32_t *top;
#if defined(__x86_64__)
    __asm__ volatile("mov %%rsp, %0" : "=r"(top));
#else
    __asm__ volatile("mov %0, sp" : "=r"(top));
#endif
    volatile uint32_t *word = top;
    while (word != top - PAINTED_WORDS) *--word = PAINT;
    report[0] = entry_point();
    while (word != top && *word == PAINT) word++;
    report[1] = (uint32_t)((size_t)(top - word) * sizeof *word);
}

int main(void) {
    if (!board_receive(input, sizeof input, &json.len) || json.len >= sizeof input) return 1;
    frl_context_init(&cx, memory, sizeof memory);
    for (size_t i = 0; i < sizeof entry_points / sizeof *entry_points; i++) {
        uint32_t report[2];
        if (entry_points[i] == evaluate && policy.kind == FRL_POLICY_NONE) break;
        measure(report, entry_points[i]);
        board_send(report, sizeof report);
    }
    return 0;
}
