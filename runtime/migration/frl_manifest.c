#define _DEFAULT_SOURCE

#include "frl_files.h"
#include "frl_json.h"

#include <errno.h>
#include <limits.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>

#define UNTRACKED "Git does not track it, so it is not public"

static bool read_text(char *out, size_t cap, const frl_node *node) {
    size_t len;
    return frl_node_string(out, cap, &len, node) && len > 0 && strlen(out) == len;
}

/* This and the next return what is wrong, or NULL. */
static const char *read_source(frl_legacy_file *source, char path[PATH_MAX], const frl_node *node) {
    if (frl_node_type(node) != FRL_JSON_OBJECT || frl_node_count(node) != 3)
        return "must have just kind, path and format";
    char kind[32];
    source->adapter = read_text(kind, sizeof kind, frl_node_member(node, "kind"))
                          ? frl_adapter_find(frl_str_of(kind))
                          : NULL;
    if (!source->adapter)
        return "kind must be LegacyClaim, LegacyMechanism, LegacyQueueRecord or LegacyRunState";
    const frl_node *format = frl_node_member(node, "format");
    source->has_lines = frl_node_equals(format, "jsonl");
    if (!source->has_lines && !frl_node_equals(format, "json")) return "format must be json or jsonl";
    return read_text(path, PATH_MAX, frl_node_member(node, "path")) ? NULL : "path must name a file";
}

static const char *read_header(frl_manifest *manifest, const frl_node *top) {
    if (frl_node_type(top) != FRL_JSON_OBJECT || frl_node_count(top) != 3)
        return "must have just schema_version, classification and sources";
    if (!frl_node_equals(frl_node_member(top, "schema_version"), "1.0.0"))
        return "schema_version must be 1.0.0";
    const frl_node *classification = frl_node_member(top, "classification");
    manifest->is_public = frl_node_equals(classification, "public");
    if (!manifest->is_public && !frl_node_equals(classification, "private_operational"))
        return "classification must be public or private_operational";
    return frl_node_type(frl_node_member(top, "sources")) == FRL_JSON_ARRAY ? NULL
                                                                            : "sources must be an array";
}

static int compare_sources(const void *first, const void *second) {
    const frl_legacy_file *a = first;
    const frl_legacy_file *b = second;
    int order = strcmp(a->adapter->kind, b->adapter->kind);
    return order ? order : strcmp(a->path, b->path);
}

typedef struct opening {
    frl_manifest *manifest;
    frl_problem *problem;
    char root[PATH_MAX];
    frl_tracked tracked;
    void *seen; /* A tsearch tree of sources. */
} opening;

static frl_status add_source(opening *o, const frl_node *node) {
    size_t index = o->manifest->count++;
    frl_legacy_file *source = &o->manifest->sources[index];
    char path[PATH_MAX];
    const char *fault = read_source(source, path, node);
    if (fault) {
        snprintf(path, sizeof path, "/sources/%zu", index);
        return frl_complain(o->problem, FRL_SOURCE_MANIFEST_INVALID, path, fault);
    }
    frl_status status = frl_locate_source(source, o->problem, o->root, path);
    if (status != FRL_OK) return status;
    if (o->manifest->is_public && !frl_tracked_has(&o->tracked, source->path))
        return frl_complain(o->problem, FRL_SOURCE_NOT_PUBLIC, path, UNTRACKED);
    frl_legacy_file **first = tsearch(source, &o->seen, compare_sources);
    if (!first) return frl_complain(o->problem, FRL_INTERNAL_ERROR, path, strerror(ENOMEM));
    return *first == source
               ? FRL_OK
               : frl_complain(o->problem, FRL_SOURCE_MANIFEST_INVALID, path, "is listed twice as one kind");
}

static frl_status read_manifest(opening *o, const frl_node *top, const char *public_path) {
    frl_manifest *manifest = o->manifest;
    const char *fault = read_header(manifest, top);
    if (fault) return frl_complain(o->problem, FRL_SOURCE_MANIFEST_INVALID, "top level", fault);
    if (manifest->is_public) o->tracked = frl_tracked_list(o->root);
    if (public_path && !frl_tracked_has(&o->tracked, public_path))
        return frl_complain(o->problem, FRL_SOURCE_NOT_PUBLIC, "the manifest itself",
                            manifest->is_public ? UNTRACKED : "its classification is not public");
    const frl_node *sources = frl_node_member(top, "sources");
    manifest->sources = calloc(frl_node_count(sources) + 1, sizeof *manifest->sources);
    if (!manifest->sources) return frl_complain(o->problem, FRL_INTERNAL_ERROR, "sources", strerror(ENOMEM));
    frl_status status = FRL_OK;
    for (const frl_node *node = frl_node_first(sources); node && status == FRL_OK; node = frl_node_next(node))
        status = add_source(o, node);
    return status;
}

frl_status frl_manifest_open(frl_manifest *out, frl_problem *problem, const char *root, frl_json text,
                             const char *public_path) {
    *out = (frl_manifest){0};
    opening o = {.manifest = out, .problem = problem};
    if (!realpath(root, o.root)) return frl_complain(problem, FRL_IO_ERROR, root, strerror(errno));
    size_t size = FRL_JSON_OPEN_MEMORY(text.len);
    void *memory = malloc(size);
    if (!memory) return frl_complain(problem, FRL_INTERNAL_ERROR, "top level", strerror(ENOMEM));
    frl_context cx;
    frl_context_init(&cx, memory, size);
    const frl_node *top;
    frl_status status = FRL_SOURCE_MANIFEST_INVALID;
    if (frl_json_open(&cx, &top, text) == FRL_OK)
        status = read_manifest(&o, top, public_path);
    else
        frl_error_format(problem->text, sizeof problem->text, &cx.error, NULL, text.text, text.len);
    for (size_t i = 0; o.seen && i < out->count; i++) tdelete(&out->sources[i], &o.seen, compare_sources);
    frl_tracked_free(&o.tracked);
    free(memory);
    return status;
}

void frl_manifest_free(frl_manifest *manifest) {
    for (size_t i = 0; i < manifest->count; i++) free(manifest->sources[i].full_path);
    free(manifest->sources);
    *manifest = (frl_manifest){0};
}
