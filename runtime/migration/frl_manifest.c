#define _DEFAULT_SOURCE

#include "frl_files.h"
#include "frl_source_manifest.h"
#include "internal/layers/frl_result.h"

#include <errno.h>
#include <limits.h>
#include <search.h>
#include <stdlib.h>

#define UNTRACKED "Git does not track it, so it is not public"

static int compare_sources(const void *first, const void *second) {
    const frl_legacy_file *a = first;
    const frl_legacy_file *b = second;
    int order = strcmp(a->kind, b->kind);
    return order ? order : strcmp(a->path, b->path);
}

typedef struct opening {
    frl_manifest *manifest;
    frl_refusal *why;
    char root[PATH_MAX];
    frli_tracked tracked;
    void *seen; /* A tsearch tree of sources. */
} opening;

static frl_status add_source(opening *o, const frl_source_manifest_source *listed) {
    frl_legacy_file *source = &o->manifest->sources[o->manifest->count++];
    const char *path = listed->path.text;
    source->kind = frl_source_manifest_source_kind_name(listed->kind);
    source->has_lines = listed->format == FRL_SOURCE_MANIFEST_SOURCE_FORMAT_JSONL;
    FRL_REQUIRE(frli_locate_source(source, o->why, o->root, path));
    if (o->manifest->is_public && !frli_tracked_has(&o->tracked, source->path))
        return frli_refuse_file(o->why, FRL_SOURCE_NOT_PUBLIC, path, UNTRACKED);
    frl_legacy_file **first = tsearch(source, &o->seen, compare_sources);
    if (!first) return frli_refuse_file(o->why, FRL_INTERNAL_ERROR, path, strerror(ENOMEM));
    return *first == source
               ? FRL_OK
               : frli_refuse_file(o->why, FRL_SOURCE_MANIFEST_INVALID, path, "is listed twice as one kind");
}

static frl_status add_sources(opening *o, const frl_source_manifest *listed, const char *public_path) {
    frl_manifest *manifest = o->manifest;
    manifest->is_public = listed->classification == FRL_SOURCE_MANIFEST_CLASSIFICATION_PUBLIC;
    if (manifest->is_public) o->tracked = frli_tracked_list(o->root);
    if (public_path && !frli_tracked_has(&o->tracked, public_path))
        return frli_refuse_file(o->why, FRL_SOURCE_NOT_PUBLIC, NULL,
                                manifest->is_public ? UNTRACKED : "its classification is not public");
    manifest->sources = calloc(listed->sources.count + 1, sizeof *manifest->sources);
    if (!manifest->sources) return frli_refuse_file(o->why, FRL_INTERNAL_ERROR, NULL, strerror(ENOMEM));
    for (size_t i = 0; i < listed->sources.count; i++) FRL_REQUIRE(add_source(o, &listed->sources.items[i]));
    return FRL_OK;
}

static frl_status parse(frl_manifest *manifest, frl_source_manifest *listed, frl_refusal *why,
                        frl_json text) {
    size_t size = FRL_SOURCE_MANIFEST_PARSE_MEMORY(text.len);
    manifest->memory = malloc(size);
    if (!manifest->memory) return frli_refuse_file(why, FRL_INTERNAL_ERROR, NULL, strerror(ENOMEM));
    frl_context cx;
    frl_context_init(&cx, manifest->memory, size);
    if (frl_source_manifest_parse(&cx, listed, text.text, text.len) == FRL_OK) return FRL_OK;
    *why = (frl_refusal){.error = cx.error, .text = text, .schema = &frl_source_manifest_schema};
    return FRL_SOURCE_MANIFEST_INVALID;
}

frl_status frl_manifest_open(frl_manifest *out, frl_refusal *why, const char *root, frl_json text,
                             const char *public_path) {
    *out = (frl_manifest){0};
    opening o = {.manifest = out, .why = why};
    if (!realpath(root, o.root)) return frli_refuse_file(why, FRL_IO_ERROR, root, strerror(errno));
    frl_source_manifest listed = {0};
    FRL_REQUIRE(parse(out, &listed, why, text));
    frl_status status = add_sources(&o, &listed, public_path);
    for (size_t i = 0; o.seen && i < out->count; i++) tdelete(&out->sources[i], &o.seen, compare_sources);
    frli_tracked_free(&o.tracked);
    return status;
}

void frl_manifest_free(frl_manifest *manifest) {
    for (size_t i = 0; i < manifest->count; i++) free(manifest->sources[i].full_path);
    free(manifest->sources);
    free(manifest->memory);
    *manifest = (frl_manifest){0};
}
