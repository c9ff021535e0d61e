/* Times the store beside the hashing and the system calls that it cannot do without, in turns.
 *
 *     store FOLDER ROUNDS
 *
 * It starts in the project's root, works in FOLDER, and prints a name and its seconds on each line. */
#define _DEFAULT_SOURCE

#include "check.h"
#include "frl_posix.h"
#include "hosted_records.h"

#include <fcntl.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#define SUCCEEDS(call) CHECK((call) == FRL_OK, "the store refused")
#define WORKS(call) CHECK((call) >= 0, "a system call failed")

enum {
    BLOB_SIZE = 64 << 20,
    BLOCK = 256 << 10,
    PUT_HASH_PASSES = 2,
    SAMPLES = 101,
    FEW = 1000,
    MANY = 100000
};

static const char *const reading[] = {"artifact.read", NULL};
static const char *const everything[] = {"*", NULL};
static const frl_authority owner = {"bench", reading, everything, FRL_SECRET_REFERENCE};

static char record[1024], id[64];
static char blob[BLOB_SIZE], copy[BLOB_SIZE];

/* Seconds since the last call. */
static double lap(void) {
    static double last;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    double before = last;
    last = (double)now.tv_sec + (double)now.tv_nsec / 1e9;
    return last - before;
}

static void report(const char *name) {
    printf("%s %.9f\n", name, lap());
    lap();
}

static frl_job open_store(frl_storage_port *storage, const frl_system *system, const char *root) {
    frl_job job = {0};
    SUCCEEDS(frl_posix_open(storage, system, root, FRL_STORE_CREATE));
    SUCCEEDS(frl_store_open(&job, storage, &hosted, FRL_STORE_CREATE, NULL));
    return job;
}

static void close_store(frl_job *job, frl_storage_port *storage) {
    frl_job_clear(job);
    frl_store_close(job->store);
    frl_posix_close(storage);
}

static void hash_blob(void) {
    frl_digest digest;
    SUCCEEDS(frl_digest_blob(&digest, hosted.ports, hosted.algorithm, blob, BLOB_SIZE));
}

static frl_status discard(void *to, const void *bytes, size_t len) {
    (void)to;
    (void)bytes;
    (void)len;
    return FRL_OK;
}

static void free_blob(frl_job *job, const char *digest) {
    SUCCEEDS(frl_store_remove_blob(job, digest));
    SUCCEEDS(frl_store_gc(job, &(frl_gc_totals){0}, NULL, false));
}

static void time_blobs(long rounds) {
    frl_storage_port storage;
    frl_storage_port backup_storage;
    frl_job backup = open_store(&backup_storage, &frl_posix_system, "blobs-backup");
    frl_job job = open_store(&storage, &frl_posix_system, "blobs");
    memset(blob, 'b', BLOB_SIZE);
    memset(copy, 'c', BLOB_SIZE);
    for (long round = 0; round < rounds; round++) {
        memcpy(blob, &round, sizeof round);
        lap();
        for (int pass = 0; pass < PUT_HASH_PASSES; pass++) hash_blob();
        int file = open("plain", O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
        WORKS(file);
        for (size_t at = 0; at < BLOB_SIZE; at += BLOCK) WORKS(write(file, blob + at, BLOCK));
        WORKS(fsync(file));
        report("blob_put_floor");
        WORKS(close(file) | unlink("plain"));

        frl_blob stored;
        lap();
        SUCCEEDS(
            frl_store_put_blob(&job, &stored, frl_source_of(&(frl_str){blob, BLOB_SIZE}), FRL_PUBLIC, NULL));
        report("blob_put");
        frl_digest_text digest = frl_digest_format(&stored.digest);
        frl_blob_query query = {.digest = digest.text, .authority = &owner};
        hash_blob();
        report("blob_get_floor");
        SUCCEEDS(frl_store_get_blob(&job, &stored, copy, BLOB_SIZE, query));
        report("blob_get");
        SUCCEEDS(frl_store_stream_blob(&job, &stored, discard, NULL, query));
        report("blob_stream");
        SUCCEEDS(frl_store_sync(&job, &(frl_sync_totals){0}, NULL, backup.store));
        report("blob_sync");
        free_blob(&job, digest.text);
        free_blob(&backup, digest.text);
    }
    close_store(&backup, &backup_storage);
    close_store(&job, &storage);
}

static void number_record(unsigned number) {
    int len = snprintf(id, sizeof id, "credref_019b76da-a800-7c3e-9f41-%012x", number);
    static char *place;
    if (!place) place = strstr(record, "credref_");
    CHECK(place, "the record has no ID");
    memcpy(place, id, (size_t)len);
}

static void put(frl_job *job, unsigned number) {
    frl_artifact artifact;
    number_record(number);
    SUCCEEDS(frl_store_put(job, &artifact,
                           &(frl_submission){.body = {record, strlen(record)}, .created_by = "bench"}));
    frl_job_clear(job);
}

static void get(frl_job *job, unsigned number) {
    frl_artifact artifact;
    number_record(number);
    SUCCEEDS(frl_store_get(job, &artifact, id, &owner));
    frl_job_clear(job);
}

enum { BODIES, LABELS, BINDINGS, REFERENCES, LOCKS, FOLDERS };

static int take_lock(int folder, const char *name) {
    int lock = openat(folder, name, O_RDWR | O_CREAT, S_IRUSR | S_IWUSR);
    WORKS(lock);
    WORKS(flock(lock, LOCK_EX));
    return lock;
}

/* Two locks, and four files that are written, flushed and named. It looks nothing up and reads nothing back.
 */
static void put_by_hand(const int *folders, unsigned number) {
    char name[80];
    snprintf(name, sizeof name, "%064x.lock", number);
    int id_lock = take_lock(folders[LOCKS], name);
    *name = 'd';
    int digest_lock = take_lock(folders[LOCKS], name);
    for (int part = BODIES; part <= REFERENCES; part++) {
        int folder = folders[part];
        int file = openat(folder, ".new", O_RDWR | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
        WORKS(file);
        WORKS(write(file, record, strlen(record)));
        WORKS(fsync(file));
        WORKS(part == BODIES ? linkat(folder, ".new", folder, name, 0)
                             : renameat(folder, ".new", folder, name));
        if (part == BODIES) WORKS(unlinkat(folder, ".new", 0));
        WORKS(fsync(folder));
        WORKS(close(file));
    }
    WORKS(close(digest_lock) | close(id_lock));
}

static int skip_flush(int file) {
    (void)file;
    return 0;
}

/* Filling is not timed, so it goes without flushes. */
static void fill(const char *root, unsigned count) {
    frl_system hasty = frl_posix_system;
    hasty.fsync = skip_flush;
    frl_storage_port storage;
    frl_job job = open_store(&storage, &hasty, root);
    for (unsigned number = 0; number < count; number++) put(&job, number);
    close_store(&job, &storage);
}

static void time_records(void) {
    int folders[FOLDERS];
    for (int i = 0; i < FOLDERS; i++) {
        char name[] = {(char)('a' + i), '\0'};
        WORKS(mkdir(name, S_IRWXU));
        folders[i] = open(name, O_RDONLY);
        WORKS(folders[i]);
    }
    fill("few", FEW);
    fill("many", MANY);
    sync();
    frl_storage_port storages[2];
    frl_job few = open_store(&storages[0], &frl_posix_system, "few");
    frl_job many = open_store(&storages[1], &frl_posix_system, "many");
    uint64_t seed = 1;
    for (unsigned i = 0; i < SAMPLES; i++) {
        lap();
        put_by_hand(folders, i);
        report("put_floor");
        put(&few, MANY + i);
        report("put_few");
        put(&many, MANY + i);
        report("put_many");
        get(&few,
            MANY + i); /* The first call after waiting for the disk finds the processor's caches cold. */
        get(&many, MANY + i);
        lap();
        get(&few, (unsigned)(next_random(&seed) % FEW));
        report("get_few");
        get(&many, (unsigned)(next_random(&seed) % MANY));
        report("get_many");
    }
    close_store(&few, &storages[0]);
    close_store(&many, &storages[1]);
}

static void time_copying(void) {
    frl_storage_port storages[2];
    frl_job job = open_store(&storages[0], &frl_posix_system, "records");
    frl_job backup = open_store(&storages[1], &frl_posix_system, "records-backup");
    lap();
    for (unsigned number = 0; number < FEW; number++) put(&job, number);
    report("records_put");
    SUCCEEDS(frl_store_sync(&job, &(frl_sync_totals){0}, NULL, backup.store));
    report("records_sync");
    SUCCEEDS(frl_store_sync(&job, &(frl_sync_totals){0}, NULL, backup.store));
    report("records_sync_again");
    for (unsigned number = 0; number < FEW; number++) {
        number_record(number);
        SUCCEEDS(frl_store_tombstone(&job, id));
    }
    report("records_tombstone");
    SUCCEEDS(frl_store_gc(&job, &(frl_gc_totals){0}, NULL, false));
    report("records_gc");
    close_store(&job, &storages[0]);
    close_store(&backup, &storages[1]);
}

int main(int argc, char **argv) {
    FILE *golden = fopen("goldens/artifact/credential-ref.json", "rb");
    CHECK(argc == 3 && golden && fread(record, 1, sizeof record - 1, golden) > 0,
          "usage: store FOLDER ROUNDS");
    fclose(golden);
    WORKS(chdir(argv[1]));
    time_blobs(strtol(argv[2], NULL, 10));
    time_copying();
    time_records();
}
