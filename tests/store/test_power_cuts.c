/* Interrupts each operation at every write, and again at every write of its retry. */
#define _DEFAULT_SOURCE

#include "simulated_disk.h"
#include "store_fixture.h"

typedef enum visibility { ABSENT, WHOLE, PARTIAL } visibility;

typedef struct scenario {
    const char *name;
    frl_status (*set_up)(frl_job *job); /* Acknowledged beforehand. Without it, there is no store yet. */
    frl_status (*run)(frl_job *job);
    visibility (*look)(frl_job *job);
} scenario;

static golden record;
static frl_freezing freezing;
static golden answer; /* The reference or the receipt that was last acknowledged. */
static frl_str old_bytes = {"stored earlier", sizeof "stored earlier" - 1};
static frl_digest_text old_digest;
static const char *ignored_in_retry;
static unsigned long outages;

static frl_status keep_answer(frl_status status, const frl_json *json) {
    if (status == FRL_OK) answer.json = (frl_json){memcpy(answer.text, json->text, json->len), json->len};
    return status;
}

static bool same_json(frl_json a, frl_json b) {
    return frl_same_text(a.text, a.len, b.text, b.len);
}

static frl_status put_old(frl_job *job, frl_classification classification) {
    frl_blob blob;
    frl_status status = frl_store_put_blob(job, &blob, frl_source_of(&old_bytes), classification, NULL);
    old_digest = frl_digest_format(&blob.digest);
    return status;
}

static frl_status put_public(frl_job *job) {
    return put_old(job, FRL_PUBLIC);
}

static frl_status raise_label(frl_job *job) {
    return put_old(job, FRL_PRIVATE_HUMAN);
}

static visibility look_at_label(frl_job *job) {
    frl_blob blob;
    char bytes[32];
    frl_blob_query query = {.digest = old_digest.text, .authority = &owner};
    if (frl_store_get_blob(job, &blob, bytes, sizeof bytes, query) != FRL_OK ||
        !frl_same_text(bytes, blob.size, old_bytes.text, old_bytes.len))
        return PARTIAL;
    return blob.classification == FRL_PRIVATE_HUMAN ? WHOLE : ABSENT;
}

static frl_status put(frl_job *job) {
    frl_artifact artifact;
    return keep_answer(
        frl_store_put(job, &artifact, &(frl_submission){.body = record.json, .created_by = "test"}),
        &artifact.ref_json);
}

/* A reference whose body is gone is FRL_ARTIFACT_UNAVAILABLE too, but the check of the store finds that. */
static visibility look_at_artifact(frl_job *job) {
    frl_artifact artifact;
    frl_status status = frl_store_get(job, &artifact, RECORD_ID, &owner);
    if (status != FRL_OK) return status == FRL_ARTIFACT_UNAVAILABLE ? ABSENT : PARTIAL;
    return same_json(artifact.body, record.json) &&
                   (!answer.json.text || same_json(artifact.ref_json, answer.json))
               ? WHOLE
               : PARTIAL;
}

static frl_status freeze(frl_job *job) {
    frl_frozen frozen;
    return keep_answer(frl_freeze(job, &frozen, &freezing), &frozen.json);
}

/* The check of the store reads each file of each receipt. */
static visibility look_at_receipt(frl_job *job) {
    frl_frozen frozen;
    if (look_at_label(job) == PARTIAL) return PARTIAL;
    return answer.json.text && frl_freeze_admit(job, &frozen, answer.json, freezing.policy, &owner) == FRL_OK
               ? WHOLE
               : ABSENT;
}

static const scenario creating = {"init and put", NULL, put, look_at_artifact};
static const scenario putting = {"put", put_public, put, look_at_artifact};
static const scenario raising = {"raising a label", put_public, raise_label, look_at_label};
static const scenario freezing_files = {"freeze", put_public, freeze, look_at_receipt};

static frl_status attempt(frl_status (*operation)(frl_job *job), unsigned fault_at, int error) {
    faults.calls = 0;
    faults.at = fault_at;
    faults.error = error;
    faults.has_struck = false;
    handle store;
    frl_status status = open_store(&store, &simulated, "store", FRL_STORE_CREATE);
    if (status == FRL_OK) status = operation(&store.job);
    close_store(&store);
    for (size_t i = 0; i < DESCRIPTORS; i++) CHECK(!disk.open[i], "a descriptor stays open");
    return status;
}

/* Gives what is wrong, or NULL. */
static const char *inspect(const scenario *s, bool is_acknowledged) {
    faults.at = 0;
    faults.has_struck = false;
    handle store;
    frl_census census;
    visibility seen = s->set_up ? PARTIAL : ABSENT;
    frl_status status = open_store(&store, &simulated, "store", FRL_STORE_INSPECT);
    if (status == FRL_OK)
        seen = frl_store_check(&store.job, &census, NULL) == FRL_OK ? s->look(&store.job) : PARTIAL;
    else if (status != FRL_STORE_PATH_INVALID)
        seen = PARTIAL;
    close_store(&store);
    if (seen == PARTIAL) return "something partial is visible";
    return is_acknowledged && seen != WHOLE ? "what was acknowledged is lost" : NULL;
}

static void begin(const scenario *s, uint64_t seed) {
    format_disk();
    disk.random = seed;
    if (s->set_up) EXPECT(FRL_OK, attempt(s->set_up, 0, 0));
    answer.json.text = NULL;
}

/* Finishes the work, and cuts the power as soon as it is acknowledged. */
static const char *finish(const scenario *s, outage how) {
    if (ignored_in_retry) faults.ignored_folder = ignored_in_retry;
    frl_status status = attempt(s->run, 0, 0);
    if (ignored_in_retry) faults.ignored_folder = NULL;
    if (status != FRL_OK) return "the retry fails";
    restart(how);
    return inspect(s, true);
}

/* `*was_cut` is false once `at` is past the last write. */
static const char *cut(const scenario *s, bool *was_cut, unsigned at, outage how) {
    answer.json.text = NULL;
    frl_status status = attempt(s->run, at, 0);
    *was_cut = faults.has_struck;
    if (status != FRL_OK && !*was_cut) return "it fails with no fault";
    outages++;
    restart(how);
    return inspect(s, status == FRL_OK);
}

static const char *cut_retries(const scenario *s) {
    static struct disk before;
    before = disk;
    const char *wrong = NULL;
    bool was_cut = true;
    for (unsigned at = 1; was_cut && !wrong; at++) {
        disk = before;
        disk.random += at;
        wrong = cut(s, &was_cut, at, (outage)(next_random(&disk.random) % (ANY_LOST + 1)));
        if (!wrong) wrong = finish(s, at % 2 ? ALL_LOST : BYTES_LOST);
    }
    return wrong;
}

static const char *sweep(const scenario *s, bool cuts_retries) {
    static const outage ways[] = {PROCESS_DIES, ALL_LOST, BYTES_LOST, ANY_LOST, ANY_LOST, ANY_LOST};
    const char *wrong = NULL;
    bool was_cut = true;
    for (unsigned at = 1; was_cut && !wrong; at++) {
        for (size_t i = 0; i < COUNT(ways) && !wrong; i++) {
            begin(s, at * COUNT(ways) + i);
            wrong = cut(s, &was_cut, at, ways[i]);
            /* A dead process leaves the most in the air, and a partial loss the oddest states. */
            bool goes_deeper = cuts_retries && (i == 0 || i == COUNT(ways) - 1);
            if (!wrong) wrong = goes_deeper ? cut_retries(s) : finish(s, ALL_LOST);
        }
    }
    return wrong;
}

static void check_no_temporary_name(const char *name, unsigned at) {
    for (size_t i = 0; i < disk.current.count; i++)
        CHECK(*disk.current.items[i].name != '.', "%s, call %u: %s is left", name, at,
              disk.current.items[i].name);
}

static void sweep_errors(const scenario *s, int error) {
    bool has_struck = true;
    for (unsigned at = 1; has_struck; at++) {
        begin(s, at);
        frl_status status = attempt(s->run, at, error);
        has_struck = faults.has_struck;
        CHECK(status == FRL_OK || (status == FRL_IO_ERROR && has_struck && frl_posix_error() == error),
              "%s, call %u: %s", s->name, at, frl_status_name(status));
        check_no_temporary_name(s->name, at);
        if (status == FRL_OK) restart(ALL_LOST);
        const char *wrong = inspect(s, status == FRL_OK);
        if (!wrong) wrong = finish(s, ALL_LOST);
        CHECK(!wrong, "%s, call %u: %s", s->name, at, wrong);
    }
}

static void test_the_sweep_bites(void) {
    static const struct {
        const scenario *scenario;
        const char *files, *folder, *folder_in_retry;
    } omissions[] = {
        {&putting, .files = "shard"},
        {&putting, .folder = "shard"},
        {&putting, .folder_in_retry = "shard"},
        {&putting, .files = "metadata"},
        {&putting, .folder = "metadata"},
        {&putting, .files = "bindings"},
        {&putting, .folder = "bindings"},
        {&putting, .files = "refs"},
        {&putting, .folder = "refs"},
        {&putting, .folder_in_retry = "refs"},
        {&freezing_files, .files = "freeze-receipts"},
        {&freezing_files, .folder = "freeze-receipts"},
        {&freezing_files, .folder_in_retry = "freeze-receipts"},
        {&creating, .files = "store"},
        {&creating, .folder = "store"},
        {&creating, .folder = "top"},
        {&creating, .folder = "records"},
        {&creating, .folder = "blake2b-256"},
        {&creating, .folder_in_retry = "blake2b-256"},
    };
    for (size_t i = 0; i < COUNT(omissions); i++) {
        faults = (struct faults){0};
        ignored_in_retry = NULL;
        bool is_new = i == 0 || omissions[i].scenario != omissions[i - 1].scenario;
        CHECK(!is_new || !sweep(omissions[i].scenario, false), "the sweep fails with nothing omitted");
        faults = (struct faults){.ignored_files = omissions[i].files, .ignored_folder = omissions[i].folder};
        ignored_in_retry = omissions[i].folder_in_retry;
        CHECK(sweep(omissions[i].scenario, false), "omission %zu goes unnoticed", i);
    }
    faults = (struct faults){0};
    ignored_in_retry = NULL;
}

static frl_status materialize(frl_job *job) {
    frl_artifact artifact;
    return frl_posix_materialize(job, &artifact, RECORD_ID, &owner, (frl_posix_path){&simulated, "out"});
}

static frl_status materialize_frozen(frl_job *job) {
    frl_frozen frozen;
    return frl_posix_materialize_frozen(job, &frozen, answer.json, freezing.policy, &owner,
                                        (frl_posix_path){&simulated, "out"});
}

static bool is_whole(const node *out) {
    if (S_ISREG(out->mode)) return same_json((frl_json){out->bytes, out->size}, record.json);
    frl_job job = {0};
    frl_tree found;
    frl_tree wanted;
    EXPECT(FRL_OK, capture_files(&job, &wanted, &records, NULL));
    EXPECT(FRL_OK, frl_posix_snapshot(&job, &found, &records, &simulated, "out"));
    bool is_same = same_json(found.entries, wanted.entries);
    frl_job_clear(&job);
    return is_same;
}

static void sweep_copying_out(frl_status (*store)(frl_job *job), frl_status (*copy_out)(frl_job *job),
                              int error, outage how) {
    bool has_struck = true;
    for (unsigned at = 1; has_struck; at++) {
        begin(&(scenario){.set_up = store}, at);
        answer.json.text = answer.text;
        frl_status status = attempt(copy_out, at, error);
        has_struck = faults.has_struck;
        CHECK(has_struck || status == FRL_OK, "%s", frl_status_name(status));
        if (error) check_no_temporary_name("materialize", at);
        restart(how);
        faults = (struct faults){0};
        int out = look_up(AT_FDCWD, "out");
        CHECK(out ? is_whole(&disk.nodes[out]) : status != FRL_OK, "write %u", at);
    }
}

int main(void) {
    frl_job job = {0};
    load_golden(&record, RECORD_PATH);
    freezing = golden_freezing(&job);
    const scenario *scenarios[] = {&creating, &putting, &raising, &freezing_files};
    for (size_t i = 0; i < COUNT(scenarios); i++) {
        const char *wrong = sweep(scenarios[i], true);
        CHECK(!wrong, "%s: %s", scenarios[i]->name, wrong);
        sweep_errors(scenarios[i], ENOSPC);
        sweep_errors(scenarios[i], EIO);
    }
    printf("%lu outages\n", outages);
    test_the_sweep_bites();
    for (outage how = ALL_LOST; how <= ANY_LOST; how++) {
        for (int error = 0; error <= ENOSPC; error += ENOSPC) {
            sweep_copying_out(put, materialize, error, how);
            sweep_copying_out(freeze, materialize_frozen, error, how);
        }
    }
    frl_job_clear(&job);
}
