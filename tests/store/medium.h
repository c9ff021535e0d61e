/* A port under test. store_suite.h, store_model.h and power_sweep.h run on any. */
#ifndef MEDIUM_H
#define MEDIUM_H

#include "store_fixture.h"

typedef struct medium {
    void (*erase)(void); /* Forgets every store. */
    /* `name` is a short word. Several ports may be open on one store. */
    frl_status (*open)(frl_storage_port *out, const char *name, frl_store_mode mode);
    void (*close)(frl_storage_port *storage); /* Also after a failed `open`. */
    size_t job_memory;                        /* Given to each job; 0 for the heap. */
} medium;

typedef struct session {
    const medium *medium;
    frl_storage_port storage;
    frl_job job;
} session;

/* End it even if this fails. */
static inline frl_status begin_session(session *out, const medium *on, const char *name,
                                       frl_store_mode mode) {
    *out = (session){.medium = on};
    if (on->job_memory) out->job = (frl_job){.memory = malloc(on->job_memory), .memory_size = on->job_memory};
    frl_status status = on->open(&out->storage, name, mode);
    return status == FRL_OK ? frl_store_open(&out->job, &out->storage, &records, mode, NULL) : status;
}

static inline void end_session(session *s) {
    frl_job_clear(&s->job);
    frl_store_close(s->job.store);
    s->medium->close(&s->storage);
    free(s->job.memory);
}

/* Short forms of the store's calls. Each clears the job first, so a small memory serves many. */

static inline frl_digest_text digest_of(frl_json bytes) {
    frl_digest digest;
    EXPECT(FRL_OK, frl_digest_blob(&digest, records.ports, records.algorithm, bytes.text, bytes.len));
    return frl_digest_format(&digest);
}

static inline frl_json text_of(const char *text) {
    return (frl_json){text, strlen(text)};
}

static inline bool same_json(frl_json a, frl_json b) {
    return frl_same_text(a.text, a.len, b.text, b.len);
}

static inline frl_status put_blob(frl_job *job, frl_json bytes, frl_classification classification) {
    frl_job_clear(job);
    frl_blob blob;
    return frl_store_put_blob(job, &blob, frl_source_of(&(frl_str){bytes.text, bytes.len}), classification,
                              NULL);
}

/* Ends the test if other bytes come back. `label` may be NULL. */
static inline frl_status get_blob(frl_job *job, frl_classification *label, frl_json bytes) {
    frl_job_clear(job);
    char found[sizeof(golden)];
    frl_blob blob;
    frl_digest_text digest = digest_of(bytes);
    frl_status status = frl_store_get_blob(job, &blob, found, sizeof found,
                                           (frl_blob_query){.digest = digest.text, .authority = &owner});
    CHECK(status != FRL_OK || same_json((frl_json){found, (size_t)blob.size}, bytes), "other bytes");
    if (label) *label = blob.classification;
    return status;
}

static inline frl_status remove_blob(frl_job *job, frl_json bytes) {
    frl_job_clear(job);
    frl_digest_text digest = digest_of(bytes);
    return frl_store_remove_blob(job, digest.text);
}

static inline frl_status put_record(frl_job *job, frl_json record) {
    frl_job_clear(job);
    frl_artifact artifact;
    return frl_store_put(job, &artifact, &(frl_submission){.body = record, .created_by = "test"});
}

/* Ends the test if other bytes come back. */
static inline frl_status get_record(frl_job *job, const char *id, frl_json record) {
    frl_job_clear(job);
    frl_artifact artifact;
    frl_status status = frl_store_get(job, &artifact, id, &owner);
    CHECK(status != FRL_OK || same_json(artifact.body, record), "%s has other bytes", id);
    return status;
}

static inline frl_status collect(frl_job *job, frl_gc_totals *freed) {
    frl_job_clear(job);
    frl_gc_totals unused;
    return frl_store_gc(job, freed ? freed : &unused, NULL, false);
}

static inline void print_finding(void *user, const frl_finding *finding) {
    (void)user;
    if (finding->kind == FRL_FOUND_DAMAGE && finding->damage != FRL_IO_ERROR)
        fprintf(stderr, "%s %s: %s\n", frl_store_part_name(finding->part), finding->name, finding->detail);
}

/* Ends the test on damage. */
static inline frl_census census_of(frl_job *job) {
    frl_job_clear(job);
    frl_census census;
    EXPECT(FRL_OK, frl_store_check(job, &census, print_finding));
    return census;
}

/* A public candidate and its files. It must stay where it was made. */
typedef struct sample {
    char id[FRL_ID_SIZE(4)];
    golden record;
    frl_tree_file files[10];
    size_t count;
} sample;

static inline frl_status capture_sample(frl_job *job, frl_tree *out, const frl_records *with,
                                        const void *from) {
    sample *candidate = (sample *)from;
    *out = (frl_tree){.files = candidate->files, .count = candidate->count};
    return frl_tree_seal(job, out, with);
}

static inline void make_sample_of(sample *out, unsigned number, const frl_json *contents, size_t count) {
    static const char *const paths[] = {"skills/a", "skills/b", "skills/c", "skills/d", "skills/e",
                                        "skills/f", "skills/g", "skills/h", "skills/i", "skills/j"};
    char declared[COUNT(paths) * sizeof ",'skills/a'"];
    out->count = count;
    for (size_t i = 0, used = 0; i < count; i++) {
        used +=
            (size_t)snprintf(declared + used, sizeof declared - used, "%s\"%s\"", i > 0 ? "," : "", paths[i]);
        out->files[i] =
            (frl_tree_file){.path = frl_str_of(paths[i]), .bytes = {contents[i].text, contents[i].len}};
        EXPECT(FRL_OK, frl_digest_blob(&out->files[i].digest, records.ports, records.algorithm,
                                       contents[i].text, contents[i].len));
    }
    frl_job job = {0};
    frl_tree tree;
    EXPECT(FRL_OK, capture_sample(&job, &tree, &records, out));
    frl_job_clear(&job);
    frl_digest_text digest = frl_digest_format(&tree.digest);
    snprintf(out->id, sizeof out->id, "cand_019b76da-a800-7c3e-9f41-%012x", number);
    int len = snprintf(
        out->record.text, sizeof out->record.text,
        "{\"schema_version\":\"1.0.0\",\"kind\":\"CandidateArtifact\",\"id\":\"%.41s\","
        "\"candidate_type\":\"skill_change\",\"parent_candidate_ids\":[],\"root_production_epoch\":\"e\","
        "\"target_editable_surface\":\"skills\",\"declared_changed_surfaces\":[%s],"
        "\"causal_hypothesis_ref\":\"h\",\"artifact_ref_ids\":[],\"draft_tree_digest\":\"%s\","
        "\"preservation_obligations\":[],\"proposed_by\":\"p\",\"classification\":\"public\","
        "\"created_at\":\"2026-01-01T00:00:00Z\"}",
        out->id, declared, digest.text);
    out->record.json = (frl_json){out->record.text, (size_t)len};
}

static inline void make_sample(sample *out, unsigned number, frl_json first, frl_json second) {
    make_sample_of(out, number, (const frl_json[]){first, second}, 2);
}

/* Enough files to be written as a batch. Two are equal. */
static inline void make_large_sample(sample *out, unsigned number, frl_json first, frl_json second) {
    const frl_json contents[] = {first,        second,       text_of("1"), text_of("2"),
                                 text_of("3"), text_of("3"), text_of("4"), text_of("")};
    make_sample_of(out, number, contents, COUNT(contents));
}

static inline frl_status freeze_sample(frl_job *job, const sample *candidate) {
    frl_job_clear(job);
    frl_surface_policy policy;
    frl_frozen frozen;
    frl_status status = frl_surface_policy_read(job, &policy, records.ports, text_of(SKILLS_POLICY));
    frl_freezing freezing = {
        .candidate = candidate->record.json, .files = {capture_sample, candidate}, .policy = &policy};
    return status == FRL_OK ? frl_freeze(job, &frozen, &freezing) : status;
}

/* Reads the receipt and its files. */
static inline frl_status get_frozen(frl_job *job, const sample *candidate) {
    frl_job_clear(job);
    frl_frozen frozen;
    frl_status status = frl_store_get_receipt(job, &frozen, candidate->id, &owner);
    for (size_t i = 0; i < candidate->count && status == FRL_OK; i++) {
        frl_str bytes = candidate->files[i].bytes;
        status = get_blob(job, NULL, (frl_json){bytes.text, bytes.len});
        CHECK(status != FRL_ARTIFACT_UNAVAILABLE, "%s has lost a file", candidate->id);
    }
    return status;
}

#endif
