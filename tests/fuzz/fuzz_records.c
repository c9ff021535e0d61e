/* The first byte picks a registered kind, and the rest is a record: its rules, the policy reader, migration.
 */
#include "frl_hosted.h"
#include "frl_kinds.h"
#include "frl_migrate.h"
#include "frl_policy_load.h"
#include "frl_policy_rules.h"
#include "fuzz.h"
#include "internal/layers/frl_adapter.h"

static const frl_rule *const rules[] = {frl_policy_rules, NULL};
static const frl_records records = {.registry = &frl_kinds, .ports = &frl_hosted_ports, .rules = rules};

/* Written forms gain derived members, but never this much. */
static size_t written_bound(size_t len) {
    return 4 * len + 4096;
}

static frl_status check_verdict(const frl_kind *kind, frl_json json) {
    frl_context cx, small;
    frl_verdict verdict;
    char *block = open_context(&cx, frl_record_memory(&frl_kinds, json.len));
    char *small_block = open_context(&small, dice(json.text, json.len) % (8 * json.len + 256));
    frl_status status = frl_record_validate(&cx, &verdict, &records, kind->name, NULL, json);
    REQUIRE(status != FRL_NO_SPACE && status != FRL_INTERNAL_ERROR);
    if (status == FRL_OK)
        REQUIRE(verdict.kind->validate(&cx, json.text, json.len) == FRL_OK);
    else
        check_message(&cx.error, verdict.schema, json.text, json.len);
    frl_status small_status = frl_record_validate(&small, &verdict, &records, kind->name, NULL, json);
    REQUIRE(small_status == status || small_status == FRL_NO_SPACE);
    free(block);
    free(small_block);
    return status;
}

static frl_json rewrite(const frl_kind *kind, frl_json json) {
    frl_context cx;
    frl_verdict verdict;
    size_t cap = written_bound(json.len), len = 0;
    char *block = open_context(&cx, 2 * frl_record_memory(&frl_kinds, cap));
    char *value = allocate(kind->size), *text = allocate(cap);
    REQUIRE(kind->parse(&cx, value, json.text, json.len) == FRL_OK);
    REQUIRE(frl_record_write(&cx, &verdict, &records, kind, value, text, cap, &len) == FRL_OK);
    free(block);
    free(value);
    return (frl_json){text, len};
}

static void check_written_form(const frl_kind *kind, frl_json json) {
    frl_json once = rewrite(kind, json), twice = rewrite(kind, once);
    REQUIRE(same_bytes(once.text, once.len, twice.text, twice.len));
    free((void *)once.text);
    free((void *)twice.text);
}

static frl_policy_kind policy_kind(const char *name) {
#define MATCH(Name, NAME, lower)                                                                             \
    if (strcmp(name, #Name) == 0) return FRL_POLICY_##NAME;
    FRL_POLICY_KINDS(MATCH)
    return FRL_POLICY_NONE;
}

static void check_policy_value(const frl_policy *value, frl_json json) {
    frl_context cx;
    frl_policy copy, reread;
    size_t cap = written_bound(json.len), len = 0;
    char *block = open_context(&cx, frl_policy_memory(4 * cap)), *text = allocate(cap);
    bool equal = false;
    REQUIRE(frl_policy_copy(&cx, &copy, NULL, value) == FRL_OK);
    REQUIRE(frl_policy_write(&cx, NULL, &copy, text, cap, &len) == FRL_OK);
    REQUIRE(frl_policy_read(&cx, &reread, NULL, value->kind, (frl_json){text, len}) == FRL_OK);
    REQUIRE(frl_policy_equal(&cx, &equal, value, &reread) == FRL_OK && equal);
    free(block);
    free(text);
}

static void check_policy(frl_policy_kind kind, bool is_valid, frl_json json) {
    static const frl_policy_limits unlimited = {SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX,
                                                SIZE_MAX, SIZE_MAX, SIZE_MAX};
    frl_context cx;
    frl_policy value;
    frl_policy_refusal why;
    char *block = open_context(&cx, frl_policy_memory(json.len)), line[256];
    frl_status status = frl_policy_read(&cx, &value, &why, kind, json);
    REQUIRE(status != FRL_NO_SPACE && (status == FRL_OK) == is_valid);
    if (status == FRL_OK)
        check_policy_value(&value, json);
    else
        REQUIRE(frl_policy_explain(line, sizeof line, &why) > 0 && value.kind == FRL_POLICY_NONE);
    frl_context_reset(&cx);
    frl_policy_source source = {.kind = kind, .json = json};
    REQUIRE((frl_policy_admit(&cx, &value, NULL, &unlimited, &source) == FRL_OK) == is_valid);
    free(block);
}

static void check_migration(const frl_kind *kind, frl_json json) {
    frl_context cx;
    frl_proposal proposal;
    frl_json back;
    frl_str path = frl_str_of("queue-a.jsonl");
    char *block = open_context(&cx, frl_migrate_memory(&frl_kinds, json.len, path.len));
    frl_status status = frl_migrate(&cx, &proposal, &records, kind->name, json, path);
    REQUIRE(status != FRL_NO_SPACE && status != FRL_INTERNAL_ERROR);
    if (status == FRL_OK) {
        REQUIRE(frl_rollback(&cx, &back, &records, proposal.envelope) == FRL_OK);
        REQUIRE(same_bytes(back.text, back.len, proposal.source.text, proposal.source.len));
    }
    free(block);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0;
    const frl_kind *kind = &frl_kinds.kinds[data[0] % frl_kinds.count];
    frl_json json = {(const char *)data + 1, size - 1};
    bool is_valid = check_verdict(kind, json) == FRL_OK;
    if (is_valid && kind->lifecycle == FRL_LIFECYCLE_ACTIVE) check_written_form(kind, json);
    if (policy_kind(kind->name) != FRL_POLICY_NONE) check_policy(policy_kind(kind->name), is_valid, json);
    if (frl_adapter_find(frl_str_of(kind->name))) check_migration(kind, json);
    return 0;
}
