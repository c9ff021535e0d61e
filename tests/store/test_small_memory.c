/* Each call in a caller's memory of every size: it works, or gives FRL_NO_SPACE and leaves the store whole.
 */
#include "memory_medium.h"

static sample candidate, other;
static session copy;

static frl_status accept_bytes(void *to, const void *bytes, size_t len) {
    (void)to, (void)bytes, (void)len;
    return FRL_OK;
}

static frl_status accept_listed(void *user, const frl_listed *listed) {
    (void)user, (void)listed;
    return FRL_OK;
}

static frl_status move_a_large_blob(frl_job *job) {
    static const char zeros[20000];
    frl_json bytes = {zeros, sizeof zeros};
    frl_digest_text digest = digest_of(bytes);
    frl_blob blob;
    frl_status status = put_blob(job, bytes, FRL_PUBLIC);
    frl_blob_query query = {.digest = digest.text, .authority = &owner};
    return status == FRL_OK ? frl_store_stream_blob(job, &blob, accept_bytes, NULL, query) : status;
}

static frl_status put_and_get(frl_job *job) {
    frl_status status = put_record(job, candidate.record.json);
    return status == FRL_OK ? get_record(job, candidate.id, candidate.record.json) : status;
}

static frl_status freeze(frl_job *job) {
    return freeze_sample(job, &other);
}

static frl_status list(frl_job *job) {
    return frl_store_list(job, accept_listed, NULL, (frl_list_query){.authority = &owner});
}

static frl_status check(frl_job *job) {
    return frl_store_check(job, &(frl_census){0}, print_finding);
}

static frl_status copy_out(frl_job *job) {
    return frl_store_sync(job, &(frl_sync_totals){0}, print_finding, copy.job.store);
}

static frl_status withdraw(frl_job *job) {
    frl_status status = frl_store_tombstone(job, candidate.id);
    return status == FRL_OK ? collect(job, NULL) : status;
}

/* Gives the least memory in which the operation works. Its start is misaligned, and its end is the heap's. */
static size_t least_memory(session *roomy, frl_status (*operation)(frl_job *job)) {
    for (size_t size = 1;; size += 13) {
        char *block = malloc(size + 1);
        frl_job job = {.memory = block + 1, .memory_size = size};
        frl_status status = frl_store_open(&job, &roomy->storage, &records, FRL_STORE_OPEN, NULL);
        if (status == FRL_OK) status = operation(&job);
        CHECK(job.borrowed == 0 && !memory.is_locked, "%zu bytes: something is not given back", size);
        free(block);
        if (status == FRL_OK) return size;
        CHECK(status == FRL_NO_SPACE && size < 16000, "%zu bytes: %s", size, frl_status_name(status));
        if (size % 8 == 0) census_of(&roomy->job);
    }
}

static void test_reopening_takes_no_more(const session *roomy) {
    char block[2048];
    frl_job job = {.memory = block, .memory_size = sizeof block};
    for (int round = 0; round < 100; round++) {
        EXPECT(FRL_OK, frl_store_open(&job, &roomy->storage, &records, FRL_STORE_OPEN, NULL));
        frl_job_clear(&job);
        frl_store_close(job.store);
    }
}

int main(void) {
    medium device = WITH_ONE_LOCK;
    session roomy;
    make_sample(&candidate, 1, text_of("a"), text_of("b"));
    make_sample(&other, 2, text_of("a"), text_of("b"));
    EXPECT(FRL_OK, begin_session(&roomy, &device, "first", FRL_STORE_CREATE));
    EXPECT(FRL_OK, begin_session(&copy, &device, "second", FRL_STORE_CREATE));
    frl_status (*const operations[])(frl_job * job) = {put_and_get, freeze, list, check, copy_out, withdraw};
    for (size_t i = 0; i < COUNT(operations); i++) printf("%zu bytes\n", least_memory(&roomy, operations[i]));
    CHECK(least_memory(&roomy, move_a_large_blob) < 1400, "a blob takes memory by its size");
    CHECK(census_of(&roomy.job).parts[FRL_PART_BODY] == 3 && census_of(&copy.job).parts[FRL_PART_BODY] == 3,
          "bodies");
    test_reopening_takes_no_more(&roomy);
    end_session(&copy);
    end_session(&roomy);
    memory_erase();
}
