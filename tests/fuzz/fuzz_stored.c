/* Damages one file of a store that holds an artifact and a frozen candidate. The input is which file, two
 * bytes of offset, how many bytes to cut there, and then what to put in their place. */
#define _DEFAULT_SOURCE

#include "../store/memory_medium.h"
#include "fuzz.h"

#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

/* The marker, a custody, the receipt, three labels, three bodies, the binding and the reference. */
enum { FILES = 11, HEADER = 4 };

/* With these two, the files are the same on every run. */
static bool fixed_time(void *user, int64_t *unix_ms) {
    (void)user;
    *unix_ms = INT64_C(1767225600000);
    return true;
}

static bool fixed_entropy(void *user, uint8_t *bytes, size_t len) {
    (void)user;
    memset(bytes, 1, len);
    return true;
}

static frl_ports ports;
static const frl_records repeatable = {.registry = &frl_kinds, .ports = &ports};
static golden record;
static char root[] = "/tmp/ferrule-fuzz-XXXXXX";
static frl_storage_port storage;
static glob_t entries;
static size_t file_count;
static struct stored_file {
    int descriptor;
    size_t len;
    char text[2048];
} files[FILES];

static void remove_store(void) {
    for (size_t i = entries.gl_pathc; i-- > 0;) (void)remove(entries.gl_pathv[i]);
    rmdir(root);
}

static void find_files(void) {
    char pattern[sizeof root + sizeof "/*/*/*"];
    for (int depth = 1; depth <= 3; depth++) {
        (void)snprintf(pattern, sizeof pattern, "%s%.*s", root, 2 * depth, "/*/*/*");
        REQUIRE(glob(pattern, depth > 1 ? GLOB_APPEND : 0, NULL, &entries) == 0);
    }
    for (size_t i = 0; i < entries.gl_pathc; i++) {
        int descriptor = strstr(entries.gl_pathv[i], ".lock") ? -1 : open(entries.gl_pathv[i], O_RDWR);
        if (descriptor < 0) continue;
        REQUIRE(file_count < FILES);
        struct stored_file *file = &files[file_count++];
        file->descriptor = descriptor;
        file->len = (size_t)read(descriptor, file->text, sizeof file->text);
        REQUIRE(file->len < sizeof file->text);
    }
    REQUIRE(file_count == FILES);
}

static void make_store(void) {
    static const frl_clock_port clock = {NULL, fixed_time};
    static const frl_entropy_port entropy = {NULL, fixed_entropy};
    ports = frl_hosted_ports;
    ports.clock = &clock;
    ports.entropy = &entropy;
    frl_job job = {0};
    frl_artifact artifact;
    frl_frozen frozen;
    load_golden(&record, RECORD_PATH);
    frl_submission submission = {.body = record.json, .created_by = "writer"};
    frl_freezing freezing = golden_freezing(&job);
    REQUIRE(mkdtemp(root) && atexit(remove_store) == 0);
    REQUIRE(frl_posix_open(&storage, &frl_posix_system, root, FRL_STORE_CREATE) == FRL_OK);
    REQUIRE(frl_store_open(&job, &storage, &repeatable, FRL_STORE_CREATE, NULL) == FRL_OK);
    REQUIRE(frl_store_put(&job, &artifact, &submission) == FRL_OK);
    REQUIRE(frl_freeze(&job, &frozen, &freezing) == FRL_OK);
    /* So that gc must ask the records whether they need this body. */
    REQUIRE(frl_store_remove_blob(&job, frozen.receipt.entries.items[0].digest.text) == FRL_OK);
    frl_job_clear(&job);
    frl_store_close(job.store);
    find_files();
}

/* Returns the file's new length. */
static size_t write_at(const struct stored_file *file, size_t offset, const void *bytes, size_t len) {
    REQUIRE(pwrite(file->descriptor, bytes, len, (off_t)offset) == (ssize_t)len);
    return offset + len;
}

static frl_status count_listed(void *user, const frl_listed *listed) {
    ++*(unsigned *)user;
    REQUIRE(!strpbrk(listed->id, " \n\"") && !strpbrk(listed->created_at, " \n\""));
    return FRL_OK;
}

/* What a store that passes the check holds is all listed, kept and copied. A copy is never damaged. */
static void check_upkeep(frl_job *job, bool is_whole) {
    unsigned listed = 0;
    frl_gc_totals freed;
    frl_sync_totals copied;
    session copy;
    medium in_memory = WITH_ONE_LOCK;
    frl_list_query query = {.authority = &owner, .includes_unavailable = true};
    frl_status list = frl_store_list(job, count_listed, &listed, query);
    frl_status gc = frl_store_gc(job, &freed, NULL, true);
    REQUIRE(begin_session(&copy, &in_memory, "copy", FRL_STORE_CREATE) == FRL_OK);
    frl_status sync = frl_store_sync(job, &copied, NULL, copy.job.store);
    if (is_whole)
        REQUIRE(list == FRL_OK && listed == 2 && gc == FRL_OK && freed.bodies == 0 && sync == FRL_OK &&
                copied.bodies == 3);
    frl_census census;
    frl_status check = frl_store_check(&copy.job, &census, NULL);
    /* sync needs no registry, so it does not hold a reference against the record in its body. */
    REQUIRE(check == FRL_OK || (census.damaged == 1 && copied.references == 1 && !is_whole));
    end_session(&copy);
    memory_erase();
}

static void check_reads(frl_job *job, bool is_intact) {
    frl_artifact artifact;
    frl_census census;
    frl_status head = frl_store_head(job, &artifact, RECORD_ID, &owner);
    frl_job_clear(job);
    frl_status get = frl_store_get(job, &artifact, RECORD_ID, &owner);
    if (get == FRL_OK)
        REQUIRE(head == FRL_OK &&
                same_bytes(artifact.body.text, artifact.body.len, record.text, record.json.len));
    frl_job_clear(job);
    frl_status check = frl_store_check(job, &census, NULL);
    REQUIRE(check == (census.damaged ? FRL_STORE_CORRUPT : FRL_OK));
    REQUIRE(get != FRL_INTERNAL_ERROR && get != FRL_NO_SPACE);
    REQUIRE(check == FRL_OK ? (get == FRL_OK || census.unreadable == 1) && census.parts[FRL_PART_RECEIPT] == 1
                            : !is_intact);
    check_upkeep(job, check == FRL_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < HEADER) return 0;
    if (file_count == 0) make_store();
    const struct stored_file *file = &files[data[0] % FILES];
    size_t start = ((size_t)data[1] << 8 | data[2]) % (file->len + 1);
    size_t end = FRL_LESSER(start + data[3], file->len);
    size_t len = write_at(file, write_at(file, start, data + HEADER, size - HEADER), file->text + end,
                          file->len - end);
    REQUIRE(ftruncate(file->descriptor, (off_t)len) == 0);

    bool is_intact = same_bytes(file->text + start, end - start, (const char *)data + HEADER, size - HEADER);
    frl_job job = {0};
    frl_status status = frl_store_open(&job, &storage, &repeatable, FRL_STORE_INSPECT, NULL);
    if (status == FRL_OK)
        check_reads(&job, is_intact);
    else
        REQUIRE(!is_intact && (status == FRL_STORE_CORRUPT || status == FRL_UNSUPPORTED_MAJOR));
    frl_job_clear(&job);
    if (status == FRL_OK) frl_store_close(job.store);
    REQUIRE(ftruncate(file->descriptor, (off_t)write_at(file, 0, file->text, file->len)) == 0);
    return 0;
}
