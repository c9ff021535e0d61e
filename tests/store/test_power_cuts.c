/* The sweeps of power cuts and errors, on the POSIX port over a simulated disk. */
#define _DEFAULT_SOURCE

#include "simulated_disk.h"

static struct disk saved;
static const char *ignored_in_retry;

static frl_status open_on_disk(frl_storage_port *out, const char *name, frl_store_mode mode) {
    return frl_posix_open(out, &simulated, name, mode);
}

static void close_on_disk(frl_storage_port *storage) {
    frl_posix_close(storage);
    for (size_t i = 0; i < DESCRIPTORS; i++) CHECK(!disk.open[i], "a descriptor stays open");
}

static void arm(unsigned at, int error) {
    faults.calls = faults.syncfs_calls = 0;
    faults.at = at;
    faults.error = error;
    faults.has_struck = false;
}

static bool has_struck(void) {
    return faults.has_struck;
}

static void save(void) {
    saved = disk;
}

static void restore(void) {
    disk = saved;
}

static void expect_no_temporary_name(void) {
    for (size_t i = 0; i < disk.current.count; i++)
        CHECK(*disk.current.items[i].name != '.', "call %u: %s is left", faults.at,
              disk.current.items[i].name);
}

static void after_error(int error) {
    CHECK(frl_posix_error() == error, "call %u: another error is told", faults.at);
    expect_no_temporary_name();
}

static const supply on_disk = {{format_disk, open_on_disk, close_on_disk, 24 << 10},
                               arm,
                               has_struck,
                               restart,
                               save,
                               restore,
                               after_error};

static void ignore_flushes(bool is_before) {
    faults.ignored_folder = is_before ? ignored_in_retry : NULL;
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
        {&freezing, .files = "freeze-receipts"},
        {&freezing, .folder = "freeze-receipts"},
        {&freezing, .folder_in_retry = "freeze-receipts"},
        {&tombstoning, .folder = "refs"},
        {&tombstoning, .folder_in_retry = "refs"},
        {&removing, .files = "custody"},
        {&removing, .folder_in_retry = "custody"},
        {&collecting, .folder = "custody"},
        {&collecting, .folder_in_retry = "shard"},
        {&reviving, .folder_in_retry = "custody"},
        {&syncing, .folder = "refs"},
        {&creating, .files = "store"},
        {&creating, .folder = "store"},
        {&creating, .folder = "top"},
        {&creating, .folder = "records"},
        {&creating, .folder = "blake2b-256"},
        {&creating, .folder_in_retry = "blake2b-256"},
    };
    for (size_t i = 0; i < COUNT(omissions); i++) {
        faults = (struct faults){.ignored_files = omissions[i].files, .ignored_folder = omissions[i].folder};
        ignored_in_retry = omissions[i].folder_in_retry;
        sweep.around_last_retry = ignored_in_retry ? ignore_flushes : NULL;
        CHECK(sweep_cuts(omissions[i].scenario, false), "omission %zu goes unnoticed", i);
    }
    faults = (struct faults){0};
    sweep.around_last_retry = NULL;
}

static frl_status materialize(frl_job *job) {
    frl_artifact artifact;
    return frl_posix_materialize(job, &artifact, sweep.record.id, &owner,
                                 (frl_posix_path){&simulated, "out"});
}

static frl_status materialize_frozen(frl_job *job) {
    frl_frozen frozen;
    frl_surface_policy policy;
    EXPECT(FRL_OK, frl_surface_policy_read(job, &policy, records.ports, text_of(SKILLS_POLICY)));
    frl_status status = frl_store_get_receipt(job, &frozen, sweep.frozen.id, &owner);
    return THEN(status, frl_posix_materialize_frozen(job, &frozen, frozen.json, &policy, &owner,
                                                     (frl_posix_path){&simulated, "out"}));
}

static bool is_whole(const node *out) {
    if (S_ISREG(out->mode)) return same_json((frl_json){out->bytes, out->size}, sweep.record.record.json);
    frl_job job = {0};
    frl_tree found;
    frl_tree wanted;
    EXPECT(FRL_OK, capture_sample(&job, &wanted, &records, &sweep.frozen));
    EXPECT(FRL_OK, frl_posix_snapshot(&job, &found, &records, &simulated, "out"));
    bool is_same = same_json(found.entries, wanted.entries);
    frl_job_clear(&job);
    return is_same;
}

/* `lacks` tells what the file system cannot do while the copy is made. */
static void sweep_copying_out(const scenario *s, struct faults lacks, int error, outage how) {
    bool was_struck = true;
    for (unsigned at = 1; was_struck; at++) {
        begin(s);
        faults = lacks;
        frl_status status = attempt(s->run, at, error);
        was_struck = faults.has_struck;
        CHECK(was_struck || status == FRL_OK, "%s", frl_status_name(status));
        if (error) expect_no_temporary_name();
        restart(how, at);
        faults = (struct faults){0};
        int out = look_up(AT_FDCWD, "out");
        bool may_be_empty = lacks.lacks_links && lacks.lacks_exclusive_rename && status != FRL_OK;
        CHECK(out ? is_whole(&disk.nodes[out]) || (may_be_empty && disk.nodes[out].size == 0)
                  : status != FRL_OK,
              "%s, write %u", s->name, at);
    }
}

static void test_copying_out(void) {
    const scenario file = {.name = "a record", .set_up = put, .run = materialize};
    const scenario tree = {.name = "a tree", .set_up = freeze, .run = materialize_frozen};
    for (outage how = ALL_LOST; how <= ANY_LOST; how++) {
        for (int error = 0; error <= ENOSPC; error += ENOSPC) {
            sweep_copying_out(&tree, (struct faults){.lacks_links = true}, error, how);
            for (unsigned lacks = 0; lacks < 4; lacks++)
                sweep_copying_out(
                    &file, (struct faults){.lacks_links = lacks & 1, .lacks_exclusive_rename = lacks & 2},
                    error, how);
        }
    }
}

/* There a body is published by a hard link, and a cut can leave it with two names. */
static void test_without_exclusive_rename(void) {
    faults.lacks_exclusive_rename = true;
    const scenario *scenarios[] = {&creating, &reviving};
    for (size_t i = 0; i < COUNT(scenarios); i++) {
        const char *wrong = sweep_cuts(scenarios[i], false);
        CHECK(!wrong, "%s: %s", scenarios[i]->name, wrong);
    }
    faults = (struct faults){0};
}

static void test_a_freeze_in_batches(void) {
    supply with_heap = on_disk;
    with_heap.medium.job_memory = 0;
    sweep.supply = &with_heap;
    make_large_sample(&sweep.frozen, 2, text_of("new"), text_of("newer"));
    faults.has_syncfs = true;
    const char *wrong = sweep_cuts(&freezing, false);
    CHECK(!wrong, "%s", wrong);
    sweep_errors(&freezing, ENOSPC);
    for (faults.ignored_syncfs = 1; faults.ignored_syncfs <= 2; faults.ignored_syncfs++)
        CHECK(sweep_cuts(&freezing, false), "flush %u is omitted unnoticed", faults.ignored_syncfs);
}

int main(void) {
    prepare_sweeps(&on_disk);
    run_sweeps();
    test_without_exclusive_rename();
    test_the_sweep_bites();
    test_copying_out();
    test_a_freeze_in_batches();
}
