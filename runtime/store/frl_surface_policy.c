#include "frl_freeze.h"

#include "frl_paths.h"
#include "internal/frl_sort.h"
#include "internal/layers/frl_job.h"
#include "internal/layers/frl_tree_path.h"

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

static frl_status normalise_paths(frl_job *job, const frl_ports *ports, frl_str *paths, size_t *count) {
    for (size_t i = 0; i < *count; i++) {
        frl_status status = frl_tree_path_check(ports, paths[i]);
        if (status == FRL_OK) continue;
        frli_fail(job, status, NULL);
        job->why.path = paths[i].text;
        return status;
    }
    *count = frli_sort_distinct(paths, *count);
    return FRL_OK;
}

static frl_status normalise(frl_job *job, const frl_ports *ports, frl_editable_surfaces *rules) {
    frl_editable_surfaces_surface *surfaces = rules->surfaces.items;
    size_t count = rules->surfaces.count;
    _Static_assert(offsetof(frl_editable_surfaces_surface, name) == 0, "surfaces are sorted by name");
    frl_sort_items(surfaces, count, sizeof *surfaces, frli_by_leading_text);
    for (size_t i = 0; i < count; i++) {
        FRL_REQUIRE(normalise_paths(job, ports, surfaces[i].roots.items, &surfaces[i].roots.count));
        if (i > 0 && frl_str_equal(surfaces[i - 1].name, surfaces[i].name))
            return frli_fail(job, FRL_EDITABLE_POLICY_INVALID, "two surfaces have one name");
    }
    rules->has_locked_paths = true;
    return normalise_paths(job, ports, rules->locked_paths.items, &rules->locked_paths.count);
}

frl_status frl_surface_policy_read(frl_job *job, frl_surface_policy *out, const frl_ports *ports,
                                   frl_json json) {
    *out = (frl_surface_policy){0};
    job->verdict = (frl_verdict){.schema = &frl_editable_surfaces_schema};
    frli_attempt reading = {.job = job, .len = json.len};
    while (frli_try(&reading))
        reading.status = frl_editable_surfaces_parse(&reading.cx, &out->rules, json.text, json.len);
    frl_status status = frli_blame(&reading, json, &frl_editable_surfaces_schema);
    /* No member of a policy is a number, so an unsafe one is a wrong shape too. */
    if (status == FRL_SCHEMA_VALIDATION || status == FRL_UNSAFE_NUMBER) return FRL_EDITABLE_POLICY_INVALID;
    FRL_REQUIRE(status);
    FRL_REQUIRE(normalise(job, ports, &out->rules));

    frli_attempt writing = {.job = job, .is_encoding = true};
    while (frli_try(&writing))
        writing.status =
            frl_editable_surfaces_encode(&writing.cx, &out->rules, writing.text, writing.cap, &writing.len);
    out->normal_form = (frl_json){writing.text, writing.len};
    return writing.status;
}

frl_status frl_freeze_policy_digest(frl_digest *out, const frl_records *records,
                                    const frl_surface_policy *policy) {
    FRL_REQUIRE(
        frl_digest_blob(out, records->ports, records->algorithm, base_policy, sizeof base_policy - 1));
    frl_digest_text base = frl_digest_format(out);
    FRL_REQUIRE(frl_digest_blob(out, records->ports, records->algorithm, policy->normal_form.text,
                                policy->normal_form.len));
    frl_digest_text surfaces = frl_digest_format(out);
    const char *const pair[] = {"{\"base_policy_digest\":\"", base.text,
                                "\",\"editable_surface_policy_digest\":\"", surfaces.text, "\"}"};
    frl_hasher hasher;
    frl_hasher_begin(&hasher, records->ports, records->algorithm);
    for (size_t i = 0; i < sizeof pair / sizeof *pair; i++)
        frl_hasher_update(&hasher, pair[i], strlen(pair[i]));
    return frl_hasher_finish(&hasher, out);
}
