/* Runs the canonical vectors, and reports each result. */
#include "evidence.h"
#include "frl_json.h"
#include "input.h"
#include "internal/layers/frl_report.h"
#include "report.h"
#include "workspace.h"

#include <stdlib.h>

typedef struct suite {
    FILE *out;
    const frl_records *records;
    const char *path;
    const frl_profile *profile;
    frl_context *cx;
} suite;

/* In the arena; `text` is NULL if the member is no string. */
static frl_str string_member(const suite *s, const frl_node *object, const char *name) {
    const frl_node *node = frl_node_member(object, name);
    size_t len = frl_node_json(node).len;
    char *text = cli_or_exit(frl_allocate(s->cx, len + 1));
    return frl_node_string(text, len + 1, &len, node) ? (frl_str){text, len} : (frl_str){NULL, 0};
}

static bool write_acceptance(const suite *s, frl_str id, frl_str canonical, frl_str expected,
                             const frl_digest *expected_digest) {
    frl_digest digest;
    if (frl_digest_blob(&digest, s->records->ports, expected_digest->algorithm, canonical.text,
                        canonical.len) != FRL_OK)
        return false;
    frl_report_string(s->out, "{\"canonical\":", canonical);
    frl_report_digest(s->out, ",\"digest\":", &digest);
    frl_report_string(s->out, ",\"id\":", id);
    fputs(",\"result\":\"pass\"}", s->out);
    return frl_same_text(canonical.text, canonical.len, expected.text, expected.len) &&
           frl_digest_equal(&digest, expected_digest);
}

static int run_case(const suite *s, const frl_node *node, size_t index) {
    frl_str id = string_member(s, node, "id");
    frl_str input = string_member(s, node, "input_json");
    bool is_valid = false;
    bool is_stated = frl_node_boolean(&is_valid, frl_node_member(node, "valid"));
    frl_str expected = string_member(s, node, is_valid ? "expected_canonical" : "expected_code");
    frl_digest digest;
    if (!is_stated || !id.text || !input.text || !expected.text ||
        (is_valid && frl_digest_parse(&digest, string_member(s, node, "expected_digest")) != FRL_OK))
        return cli_refuse(FRL_FIXTURE_INVALID, "%s: /cases/%zu lacks a member, or has a malformed one",
                          s->path, index);

    size_t cap = 6 * input.len + 1; /* 1e20 grows to 21 digits. */
    char *canonical = cli_or_exit(malloc(cap));
    size_t len;
    frl_status status = frl_canon(s->cx, s->profile, canonical, cap, &len, input.text, input.len);
    bool agrees;
    if (status == FRL_OK) {
        agrees = is_valid && write_acceptance(s, id, (frl_str){canonical, len}, expected, &digest);
    } else {
        agrees = !is_valid && FRL_EQUALS(expected, frl_status_name(status));
        frl_report_string(s->out, "{\"id\":", id);
        frl_report_string(s->out, ",\"reason_code\":", frl_str_of(frl_status_name(status)));
        fputs(",\"result\":\"reject\"}", s->out);
    }
    free(canonical);
    return agrees ? CLI_DONE
                  : cli_refuse(FRL_FIXTURE_MISMATCH, "%s: case %s gives another result (%s)", s->path,
                               id.text, frl_status_name(status));
}

static int run_suite(suite *s, frl_json text, cli_checked checked) {
    /* The strings that are copied out of the file take less room than its index. */
    s->cx = cli_context(2 * FRL_JSON_OPEN_MEMORY(text.len) + FRL_CANON_MEMORY(text.len));
    const frl_node *top;
    if (frl_json_open(s->cx, &top, text) != FRL_OK) {
        char cause[512];
        frl_error_format(cause, sizeof cause, &s->cx->error, NULL, text.text, text.len);
        return cli_refuse(FRL_FIXTURE_INVALID, "%s: %s", s->path, cause);
    }
    frl_str profile = string_member(s, top, "profile");
    const frl_node *cases = frl_node_member(top, "cases");
    s->profile = profile.text ? frl_profile_named(profile.text, profile.len) : NULL;
    if (!s->profile || frl_node_type(cases) != FRL_JSON_ARRAY || frl_node_count(cases) == 0)
        return cli_refuse(FRL_FIXTURE_INVALID, "%s: needs a known profile and some cases", s->path);

    frl_report_string(s->out, "{\"canonicalization_profile\":", frl_str_of(s->profile->name));
    fputs(",\"cases\":[", s->out);
    size_t index = 0;
    for (const frl_node *node = frl_node_first(cases); node; node = frl_node_next(node), index++) {
        if (index > 0) fputc(',', s->out);
        if (run_case(s, node, index) != CLI_DONE) return CLI_REFUSED;
    }
    frl_digest digest;
    frl_status status =
        frl_digest_blob(&digest, s->records->ports, s->records->algorithm, text.text, text.len);
    if (status != FRL_OK) return cli_refuse(status, "%s: hashing failed", s->path);
    frl_report_count(s->out, "],\"golden_record_count\":", checked.goldens);
    frl_report_count(s->out, ",\"registered_schema_count\":", checked.entries);
    frl_report_digest(s->out, ",\"result\":\"pass\",\"schema_version\":\"1.0.0\",\"suite_digest\":", &digest);
    fputc('}', s->out);
    return CLI_DONE;
}

int cli_write_conformance(FILE *out, const frl_records *records, const char *vectors_path,
                          cli_checked checked) {
    suite s = {.out = out, .records = records, .path = vectors_path};
    cli_input input = cli_input_open(vectors_path);
    frl_json text = cli_input_whole(&input, FRL_MAX_SIZE);
    int status = input.error ? CLI_REFUSED : run_suite(&s, text, checked);
    cli_input_close(&input, FRL_FIXTURE_INVALID);
    return status;
}
