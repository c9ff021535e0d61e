#include "frl_job.h"

#include "../records/frl_spell.h"
#include "frl_json.h"
#include "frl_paths.h"
#include "frl_tree_path.h"

#include <stdio.h>
#include <stdlib.h>

#define DIGITS(number) #number
#define NUMBER(macro) DIGITS(macro)

/* clang-format off */
static const char base_policy[] =
    "{\"allowed_entry_types\":[\"file\"]"
    ",\"maximum_file_bytes\":" NUMBER(FRL_MOST_FILE_BYTES)
    ",\"maximum_tree_bytes\":" NUMBER(FRL_MOST_TREE_BYTES)
    ",\"maximum_tree_files\":" NUMBER(FRL_MOST_TREE_FILES)
    ",\"mode_profile\":\"executable-bit-only-v1\""
    ",\"path_profile\":\"nfc-posix-ascii-casefold-v1\""
    ",\"schema_version\":\"1.0.0\""
    ",\"tree_canonicalization_profile\":\"jcs-rfc8785-integer-v1\"}";
/* clang-format on */

static frl_status malformed(frl_job *job, const char *detail) {
    return frl_job_fail(job, FRL_EDITABLE_POLICY_INVALID, detail);
}

static bool is_text(const frl_node *node) {
    return frl_node_type(node) == FRL_JSON_STRING && !frl_node_equals(node, "");
}

static frl_status read_string(frl_job *job, frl_str *out, const frl_node *node) {
    size_t cap = frl_node_json(node).len;
    char *text = frl_job_allocate(job, cap);
    if (!text) return FRL_INTERNAL_ERROR;
    out->text = text;
    return frl_node_string(text, cap, &out->len, node) ? FRL_OK : malformed(job, "a path must be a string");
}

static frl_status read_paths(frl_job *job, frl_paths *out, const frl_ports *ports, const frl_node *array) {
    if (frl_node_type(array) != FRL_JSON_ARRAY)
        return malformed(job, "roots and locked_paths must be arrays");
    *out = (frl_paths){frl_job_allocate(job, frl_node_count(array) * sizeof(frl_str)), 0};
    if (!out->items) return FRL_INTERNAL_ERROR;
    for (const frl_node *item = frl_node_first(array); item; item = frl_node_next(item)) {
        frl_str *path = &out->items[out->count++];
        FRL_REQUIRE(read_string(job, path, item));
        FRL_REQUIRE(frl_tree_path_check(ports, *path));
    }
    frl_paths_normalise(out);
    return FRL_OK;
}

static frl_status read_surfaces(frl_job *job, frl_surface_policy *out, const frl_ports *ports,
                                const frl_node *array) {
    if (frl_node_type(array) != FRL_JSON_ARRAY) return malformed(job, "surfaces must be an array");
    out->surfaces = frl_job_allocate(job, frl_node_count(array) * sizeof *out->surfaces);
    if (!out->surfaces) return FRL_INTERNAL_ERROR;
    for (const frl_node *item = frl_node_first(array); item; item = frl_node_next(item)) {
        const frl_node *name = frl_node_member(item, "name");
        const frl_node *roots = frl_node_member(item, "roots");
        if (frl_node_count(item) != 2 || !is_text(name) || frl_node_count(roots) == 0)
            return malformed(job, "a surface has just a name, and one or more roots");
        frl_surface *surface = &out->surfaces[out->surface_count++];
        FRL_REQUIRE(read_string(job, &surface->name, name));
        FRL_REQUIRE(read_paths(job, &surface->roots, ports, roots));
    }
    qsort(out->surfaces, out->surface_count, sizeof *out->surfaces, frl_by_leading_text);
    for (size_t i = 1; i < out->surface_count; i++)
        if (frl_str_equal(out->surfaces[i - 1].name, out->surfaces[i].name))
            return malformed(job, "two surfaces have one name");
    return FRL_OK;
}

static char *spell_paths(char *out, frl_paths paths) {
    for (size_t i = 0; i < paths.count; i++) out = frl_spell(out, i > 0 ? "," : "", paths.items[i]);
    return out;
}

static frl_status spell_normal_form(frl_job *job, frl_surface_policy *policy, frl_str id, size_t source_len) {
    /* No string is spelt longer than in the source, and only this member can be new. */
    char *text = frl_job_allocate(job, source_len + sizeof "\"locked_paths\":[]," + FRL_SPELT_SIZE(1));
    if (!text) return FRL_INTERNAL_ERROR;
    char *end = spell_paths(text + sprintf(text, "{\"locked_paths\":["), policy->locked);
    end = frl_spell(end, "],\"policy_id\":", id);
    end += sprintf(end, ",\"schema_version\":\"1.0.0\",\"surfaces\":[");
    for (size_t i = 0; i < policy->surface_count; i++) {
        end = frl_spell(end, i > 0 ? ",{\"name\":" : "{\"name\":", policy->surfaces[i].name);
        end = spell_paths(end + sprintf(end, ",\"roots\":["), policy->surfaces[i].roots);
        end += sprintf(end, "]}");
    }
    end += sprintf(end, "]}");
    policy->normal_form = (frl_json){text, (size_t)(end - text)};
    return FRL_OK;
}

frl_status frl_surface_policy_read(frl_job *job, frl_surface_policy *out, const frl_ports *ports,
                                   frl_json json) {
    *out = (frl_surface_policy){0};
    frl_context cx;
    const frl_node *root;
    FRL_REQUIRE(frl_job_context(job, &cx, FRL_JSON_OPEN_MEMORY(json.len)));
    if (frl_json_open(&cx, &root, json) != FRL_OK) {
        job->faulty = json;
        job->error = cx.error;
        job->verdict = (frl_verdict){0};
        return cx.error.status;
    }
    const frl_node *id = frl_node_member(root, "policy_id");
    const frl_node *locked = frl_node_member(root, "locked_paths");
    if (!frl_node_equals(frl_node_member(root, "schema_version"), "1.0.0") || !is_text(id) ||
        frl_node_count(root) != (locked ? 4U : 3U))
        return malformed(
            job, "a policy has just schema_version 1.0.0, policy_id, surfaces and perhaps locked_paths");
    frl_str id_text;
    FRL_REQUIRE(read_string(job, &id_text, id));
    FRL_REQUIRE(read_surfaces(job, out, ports, frl_node_member(root, "surfaces")));
    if (locked) FRL_REQUIRE(read_paths(job, &out->locked, ports, locked));
    return spell_normal_form(job, out, id_text, json.len);
}

frl_status frl_freeze_policy_digest(frl_digest *out, const frl_records *records,
                                    const frl_surface_policy *policy) {
    FRL_REQUIRE(
        frl_digest_blob(out, records->ports, records->algorithm, base_policy, sizeof base_policy - 1));
    frl_digest_text base = frl_digest_format(out);
    FRL_REQUIRE(frl_digest_blob(out, records->ports, records->algorithm, policy->normal_form.text,
                                policy->normal_form.len));
    frl_digest_text surfaces = frl_digest_format(out);
    char pair[256];
    snprintf(pair, sizeof pair, "{\"base_policy_digest\":\"%s\",\"editable_surface_policy_digest\":\"%s\"}",
             base.text, surfaces.text);
    return frl_digest_blob(out, records->ports, records->algorithm, pair, strlen(pair));
}
