#include "frl_job.h"

#include "frl_registry.h"

#include <stdlib.h>

enum { USUAL_MEMORY = 4096, USUAL_MEMORY_PER_BYTE = 8, USUAL_TEXT = 1024 };

struct frl_block {
    struct frl_block *older;
    max_align_t bytes[];
};

void *frl_job_allocate(frl_job *job, size_t size) {
    struct frl_block *block = size <= SIZE_MAX - sizeof *block ? malloc(sizeof *block + size) : NULL;
    if (!block) return NULL;
    block->older = job->blocks;
    job->blocks = block;
    return block->bytes;
}

void frl_job_release(frl_job *job, struct frl_block *mark) {
    while (job->blocks != mark) {
        struct frl_block *block = job->blocks;
        job->blocks = block->older;
        free(block);
    }
}

void frl_job_clear(frl_job *job) {
    frl_job_release(job, NULL);
    *job = (frl_job){.store = job->store, .progress = job->progress, .user = job->user};
}

char *frl_job_copy(frl_job *job, frl_str text) {
    char *copy = frl_job_allocate(job, text.len + 1);
    if (!copy) return NULL;
    memcpy(copy, text.text, text.len);
    copy[text.len] = '\0';
    return copy;
}

frl_status frl_job_context(frl_job *job, frl_context *out, size_t size) {
    void *memory = frl_job_allocate(job, size);
    if (!memory) return FRL_INTERNAL_ERROR;
    frl_context_init(out, memory, size);
    out->max_size = FRL_MAX_SIZE; /* frl_records has the limit that counts. */
    return FRL_OK;
}

void frl_job_progress(const frl_job *job, uint64_t done, uint64_t total, const char *unit) {
    if (job->progress) job->progress(job->user, done, total, unit);
}

static frl_status blame(frl_job *job, const frl_context *cx, frl_json json, frl_status status) {
    if (status == FRL_OK) return FRL_OK;
    job->faulty = json;
    job->error = cx->error;
    return status;
}

frl_status frl_job_validate(frl_job *job, const frl_records *records, const char *kind, const char *version,
                            frl_json json) {
    /* The size that always suffices is many times larger, and seldom needed. */
    frl_context cx;
    FRL_REQUIRE(frl_job_context(job, &cx, USUAL_MEMORY + USUAL_MEMORY_PER_BYTE * json.len));
    frl_status status = frl_record_validate(&cx, &job->verdict, records, kind, version, json);
    if (status == FRL_NO_SPACE) {
        FRL_REQUIRE(frl_job_context(job, &cx, frl_record_memory(records->registry, json.len)));
        status = frl_record_validate(&cx, &job->verdict, records, kind, version, json);
    }
    return blame(job, &cx, json, status);
}

frl_status frl_job_parse(frl_job *job, void *out, const frl_records *records, const char *kind,
                         frl_json json) {
    FRL_REQUIRE(frl_job_validate(job, records, kind, NULL, json));
    frl_context cx;
    FRL_REQUIRE(frl_job_context(job, &cx, job->verdict.kind->memory(json.len)));
    return blame(job, &cx, json, job->verdict.kind->parse(&cx, out, json.text, json.len));
}

frl_status frl_job_encode(frl_job *job, frl_json *out, const frl_records *records, const char *kind,
                          void *value) {
    const frl_kind *entry;
    FRL_REQUIRE(frl_registry_resolve(&entry, records->registry, frl_str_of(kind), (frl_str){NULL, 0},
                                     FRL_FOR_WRITING));
    for (size_t cap = USUAL_TEXT;; cap = out->len) {
        frl_context cx;
        char *text = frl_job_allocate(job, cap);
        if (!text) return FRL_INTERNAL_ERROR;
        FRL_REQUIRE(frl_job_context(job, &cx, USUAL_MEMORY + entry->memory(cap) + FRL_CANON_MEMORY(cap)));
        out->text = text;
        frl_status status = frl_record_write(&cx, &job->verdict, records, entry, value, text, cap, &out->len);
        if (status != FRL_NO_SPACE) return blame(job, &cx, *out, status);
        if (out->len <= cap) return FRL_INTERNAL_ERROR;
    }
}

frl_status frl_job_canon(frl_job *job, frl_str *out, frl_json json) {
    frl_context cx;
    char *text = frl_job_allocate(job, json.len); /* Without fractions, the canonical form is never longer. */
    if (!text) return FRL_INTERNAL_ERROR;
    FRL_REQUIRE(frl_job_context(job, &cx, FRL_CANON_MEMORY(json.len)));
    out->text = text;
    return frl_canon(&cx, &frl_profile_safe_integer, text, json.len, &out->len, json.text, json.len);
}
