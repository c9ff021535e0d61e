/* A store, an authority and a candidate, on any table of system calls. */
#ifndef STORE_FIXTURE_H
#define STORE_FIXTURE_H

#include "../records/golden.h"
#include "frl_hosted.h"
#include "frl_kinds.h"
#include "frl_posix.h"

#define RECORD_PATH "goldens/artifact/credential-ref.json"
#define RECORD_ID "credref_019b76da-a800-7c3e-9f41-5d20a6b7e806"
#define SKILLS_POLICY                                                                                        \
    "{\"schema_version\":\"1.0.0\",\"policy_id\":\"p\",\"surfaces\":[{\"name\":\"skills\",\"roots\":["       \
    "\"skills\"]}]}"

static const frl_records records = {.registry = &frl_kinds, .ports = &frl_hosted_ports};
static const char *const reading[] = {"artifact.read", NULL};
static const char *const everything[] = {"*", NULL};
static const frl_authority owner = {"owner", reading, everything, FRL_SECRET_REFERENCE};

typedef struct handle {
    frl_storage_port storage;
    frl_job job;
} handle;

/* Close it even if this fails. */
static inline frl_status open_store(handle *out, const frl_system *system, const char *root,
                                    frl_store_mode mode) {
    *out = (handle){0};
    frl_status status = frl_posix_open(&out->storage, system, root, mode);
    return status == FRL_OK ? frl_store_open(&out->job, &out->storage, &records, mode, NULL) : status;
}

static inline void close_store(handle *store) {
    frl_job_clear(&store->job);
    frl_store_close(store->job.store);
    frl_posix_close(&store->storage);
}

static inline frl_status capture_files(frl_job *job, frl_tree *out, const frl_records *with,
                                       const void *from) {
    (void)from;
    static frl_tree_file files[2];
    files[0] =
        (frl_tree_file){.path = frl_str_of("skills/heating/README.md"), .bytes = frl_str_of("# Heating\n")};
    files[1] = (frl_tree_file){
        .path = frl_str_of("skills/heating/tune.sh"), .bytes = frl_str_of("exit 0\n"), .is_executable = true};
    for (size_t i = 0; i < COUNT(files); i++)
        EXPECT(FRL_OK, frl_digest_blob(&files[i].digest, with->ports, with->algorithm, files[i].bytes.text,
                                       files[i].bytes.len));
    *out = (frl_tree){.files = files, .count = COUNT(files)};
    return frl_tree_seal(job, out, with);
}

/* The golden candidate, with the files above. What it points to lives in the job. */
static inline frl_freezing golden_freezing(frl_job *job) {
    static golden candidate;
    static frl_surface_policy policy;
    static const char text[] = SKILLS_POLICY;
    EXPECT(FRL_OK, frl_surface_policy_read(job, &policy, records.ports, (frl_json){text, sizeof text - 1}));
    frl_tree tree;
    EXPECT(FRL_OK, capture_files(job, &tree, &records, NULL));
    frl_digest_text digest = frl_digest_format(&tree.digest);
    load_golden(&candidate, "goldens/artifact/candidate-artifact.json");
    char *stated = strstr(candidate.text, "blake2b-256:");
    CHECK(stated, "the candidate states no digest");
    memcpy(stated, digest.text, digest.len);
    return (frl_freezing){
        .candidate = candidate.json, .files = {.capture = capture_files}, .policy = &policy};
}

#endif
