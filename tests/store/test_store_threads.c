/* Threads that share one handle. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for nftw. */

#include "scratch_folder.h"
#include "store_fixture.h"

#include <pthread.h>

enum { THREADS = 8 };

static golden record;
static handle store;

static void *put_and_get(void *reference_id) {
    frl_job job = {.store = store.job.store};
    frl_artifact artifact;
    EXPECT(FRL_OK,
           frl_store_put(&job, &artifact, &(frl_submission){.body = record.json, .created_by = "test"}));
    memcpy(reference_id, artifact.ref.id.text, artifact.ref.id.len);
    frl_blob blob;
    frl_str bytes = frl_str_of("shared");
    EXPECT(FRL_OK, frl_store_put_blob(&job, &blob, frl_source_of(&bytes), FRL_PUBLIC, NULL));
    EXPECT(FRL_OK, frl_store_get(&job, &artifact, RECORD_ID, &owner));
    frl_job_clear(&job);
    return NULL;
}

static void test_one_reference_wins(void) {
    EXPECT(FRL_OK, open_store(&store, &frl_posix_system, "store", FRL_STORE_CREATE));
    pthread_t threads[THREADS];
    static char ids[THREADS][FRL_ID_SIZE(4)];
    for (size_t i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, put_and_get, ids[i]) == 0, "%zu", i);
    for (size_t i = 0; i < THREADS; i++)
        CHECK(pthread_join(threads[i], NULL) == 0 && strcmp(ids[i], ids[0]) == 0, "%s", ids[i]);
    frl_census census;
    EXPECT(FRL_OK, frl_store_check(&store.job, &census, NULL));
    CHECK(census.parts[FRL_PART_BODY] == 2 && census.orphaned == 0, "two bodies, and nothing else");
    close_store(&store);
}

int main(void) {
    load_golden(&record, RECORD_PATH);
    in_scratch_folder(test_one_reference_wins);
}
