/* What only a hook in the table of system calls can show: changes at a chosen moment, and calls not made. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for nftw. */

#include "scratch_folder.h"
#include "store_fixture.h"

#include <errno.h>
#include <fcntl.h>

static golden record;
static frl_freezing freezing;
static frl_system hooked;
static unsigned reads, strikes_at;
static void (*strike)(void);
static char victim[128];

static ssize_t read_then_strike(int file, void *buf, size_t cap, uint64_t offset) {
    ssize_t count = frl_posix_system.pread(file, buf, cap, offset);
    if (count > 0 && ++reads == strikes_at) strike();
    return count;
}

static void arm(void (*action)(void), unsigned at) {
    hooked = frl_posix_system;
    hooked.pread = read_then_strike;
    reads = 0;
    strikes_at = at;
    strike = action;
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0, "%s", path);
}

/* A file system's clock may be too coarse to tell two changes apart. */
static void backdate(const char *path) {
    CHECK(utimensat(AT_FDCWD, path, (struct timespec[]){{1, 0}, {1, 0}}, 0) == 0, "%s", path);
}

static void rewrite(void) {
    write_file(victim, "ONE");
}
static void grow(void) {
    write_file(victim, "one more");
}
static void touch(void) {
    CHECK(utimensat(AT_FDCWD, victim, NULL, 0) == 0, "touch");
}
static void make_executable(void) {
    CHECK(chmod(victim, S_IRWXU) == 0, "chmod");
}
static void erase(void) {
    CHECK(unlink(victim) == 0, "unlink");
}
static void add_link(void) {
    CHECK(link(victim, "link") == 0, "link");
}
static void add_file(void) {
    write_file("tree/in/new", "");
}

static void swap_for_fifo(void) {
    CHECK(unlink(victim) == 0 && mkfifo(victim, S_IRWXU) == 0, "mkfifo");
}

static void swap_parent_for_link(void) {
    CHECK(rename("tree/in", "moved") == 0 && symlink("../moved", "tree/in") == 0, "symlink");
}

static void swap_root(void) {
    CHECK(rename("tree", "moved") == 0 && mkdir("tree", S_IRWXU) == 0, "rename");
}

static void test_mutation(void) {
    CHECK(mkdir("tree", S_IRWXU) == 0 && mkdir("tree/in", S_IRWXU) == 0, "mkdir");
    strcpy(victim, "tree/in/a");
    write_file(victim, "one");
    write_file("tree/z", "two");
    backdate(victim);
    backdate("tree/in");
    frl_job job = {0};
    frl_tree tree;
    EXPECT(strikes_at ? FRL_CANDIDATE_MUTATED : FRL_OK,
           frl_posix_snapshot(&job, &tree, &records, &hooked, "tree"));
    frl_job_clear(&job);
}

static void test_mutations(void) {
    void (*const changes[])(void) = {rewrite,  grow,          make_executable,      erase,    add_link,
                                     add_file, swap_for_fifo, swap_parent_for_link, swap_root};
    enum { IN_FIRST_PASS = 1, BETWEEN_PASSES, IN_SECOND_PASS };
    for (size_t i = 0; i < COUNT(changes); i++) {
        for (unsigned at = IN_FIRST_PASS; at <= IN_SECOND_PASS; at++) {
            arm(changes[i], at);
            in_scratch_folder(test_mutation);
        }
    }
    arm(NULL, 0);
    in_scratch_folder(test_mutation);
}

static void test_refused_readers_touch_nothing(void) {
    handle store;
    frl_job *job = &store.job;
    frl_artifact artifact;
    frl_frozen frozen;
    hooked = frl_posix_system;
    EXPECT(FRL_OK, open_store(&store, &hooked, "store", FRL_STORE_CREATE));
    EXPECT(FRL_OK,
           frl_store_put(job, &artifact, &(frl_submission){.body = record.json, .created_by = "test"}));
    EXPECT(FRL_OK, frl_freeze(job, &frozen, &freezing));
    const char *digest = artifact.ref.digest.text;
    frl_json receipt = frozen.json;

    hooked = (frl_system){0}; /* Any call now ends the test. */
    const char *const other[] = {"artifact.write", "credref_*", NULL};
    const frl_authority refused[] = {
        {"a", other, everything, FRL_SECRET_REFERENCE}, {"b", reading, other, FRL_SECRET_REFERENCE}, {0}};
    frl_posix_path out = {&hooked, "made/out"};
    frl_blob blob;
    bool is_missing;
    for (const frl_authority *who = refused; who < refused + COUNT(refused); who++) {
        frl_blob_query query = {.digest = digest, .authority = who};
        EXPECT(FRL_ACCESS_DENIED, frl_store_head(job, &artifact, RECORD_ID, who));
        EXPECT(FRL_ACCESS_DENIED, frl_store_get(job, &artifact, RECORD_ID, who));
        EXPECT(FRL_ACCESS_DENIED, frl_posix_materialize(job, &artifact, RECORD_ID, who, out));
        EXPECT(FRL_ACCESS_DENIED, frl_store_get_blob(job, &blob, NULL, 0, query));
        EXPECT(FRL_ACCESS_DENIED, frl_store_stream_blob(job, &blob, NULL, NULL, query));
        EXPECT(FRL_ACCESS_DENIED, frl_store_verify_blob(job, &blob, &is_missing, query));
        EXPECT(FRL_ACCESS_DENIED,
               frl_posix_materialize_frozen(job, &frozen, receipt, freezing.policy, who, out));
    }

    hooked = frl_posix_system;
    const frl_authority narrow = {"c", reading, (const char *const[]){RECORD_ID, NULL}, FRL_SECRET_REFERENCE};
    EXPECT(FRL_OK, frl_store_get(job, &artifact, RECORD_ID, &narrow));
    EXPECT(FRL_ACCESS_DENIED,
           frl_store_get_blob(job, &blob, NULL, 0, (frl_blob_query){.digest = digest, .authority = &narrow}));
    EXPECT(FRL_NO_SPACE,
           frl_store_get_blob(job, &blob, NULL, 0, (frl_blob_query){digest, &narrow, RECORD_ID, NULL}));
    CHECK(blob.size == record.json.len, "the size that is needed");
    EXPECT(FRL_BINDING_MISMATCH,
           frl_store_get_blob(job, &blob, NULL, 0, (frl_blob_query){digest, &owner, NULL, "repo/a"}));
    close_store(&store);
}

static void test_a_body_that_changes_while_it_is_read(void) {
    handle store;
    frl_blob blob;
    frl_str bytes = frl_str_of("one");
    hooked = frl_posix_system;
    EXPECT(FRL_OK, open_store(&store, &hooked, "store", FRL_STORE_CREATE));
    EXPECT(FRL_OK, frl_store_put_blob(&store.job, &blob, frl_source_of(&bytes), FRL_PUBLIC, NULL));
    frl_digest_text digest = frl_digest_format(&blob.digest);
    frl_locator locator = frl_locator_of(&blob.digest);
    snprintf(victim, sizeof victim, "store/%s", locator.text);
    backdate(victim);
    arm(touch, 2); /* The label is read first. */
    char buffer[3];
    EXPECT(FRL_DIGEST_MISMATCH,
           frl_store_get_blob(&store.job, &blob, buffer, sizeof buffer,
                              (frl_blob_query){.digest = digest.text, .authority = &owner}));
    CHECK(memcmp(buffer, "\0\0", sizeof buffer) == 0, "unverified bytes stay in the buffer");
    close_store(&store);
}

static int create_only_in_tmpdir(int folder, const char *name, int flags, mode_t mode) {
    errno = EROFS;
    bool is_read_only = (flags & O_CREAT) && faccessat(folder, "ferrule-store.json", F_OK, 0) == 0;
    return is_read_only ? -1 : frl_posix_system.openat(folder, name, flags, mode);
}

static frl_status count_bytes(void *to, const void *bytes, size_t len) {
    (void)bytes;
    *(size_t *)to += len;
    return FRL_OK;
}

static void test_a_large_blob_streams_from_a_read_only_store(void) {
    static char zeros[5 << 20];
    handle store;
    frl_blob blob;
    frl_str bytes = {zeros, sizeof zeros};
    hooked = frl_posix_system;
    EXPECT(FRL_OK, open_store(&store, &hooked, "store", FRL_STORE_CREATE));
    EXPECT(FRL_OK, frl_store_put_blob(&store.job, &blob, frl_source_of(&bytes), FRL_PUBLIC, NULL));
    frl_digest_text digest = frl_digest_format(&blob.digest);
    frl_blob_query query = {.digest = digest.text, .authority = &owner};
    size_t streamed = 0;
    hooked.openat = create_only_in_tmpdir;
    CHECK(setenv("TMPDIR", "spare", 1) == 0, "setenv");
    EXPECT(FRL_IO_ERROR, frl_store_stream_blob(&store.job, &blob, count_bytes, &streamed, query));
    CHECK(mkdir("spare", S_IRWXU) == 0, "mkdir");
    EXPECT(FRL_OK, frl_store_stream_blob(&store.job, &blob, count_bytes, &streamed, query));
    CHECK(streamed == sizeof zeros && rmdir("spare") == 0, "%zu bytes, or a copy is left", streamed);
    close_store(&store);
}

static int refuse_creating(int folder, const char *name, int flags, mode_t mode) {
    errno = EROFS;
    return flags & O_CREAT ? -1 : frl_posix_system.openat(folder, name, flags, mode);
}

static int refuse_folders(int folder, const char *name, mode_t mode) {
    (void)folder, (void)name, (void)mode;
    errno = EROFS;
    return -1;
}

/* A device's store lacks the folders that it has not needed. */
static void test_a_read_only_store_is_read_and_blamed(void) {
    handle store;
    frl_artifact artifact;
    frl_submission submission = {.body = record.json, .created_by = "test"};
    EXPECT(FRL_OK, open_store(&store, &frl_posix_system, "store", FRL_STORE_CREATE));
    EXPECT(FRL_OK, frl_store_put(&store.job, &artifact, &submission));
    close_store(&store);
    CHECK(rmdir("store/freeze-receipts") == 0 && rename("store/locks", "elsewhere") == 0, "rmdir");
    hooked = frl_posix_system;
    hooked.openat = refuse_creating;
    hooked.mkdirat = refuse_folders;
    EXPECT(FRL_OK, open_store(&store, &hooked, "store", FRL_STORE_OPEN));
    EXPECT(FRL_OK, frl_store_get(&store.job, &artifact, RECORD_ID, &owner));
    EXPECT(FRL_IO_ERROR, frl_store_put(&store.job, &artifact, &submission));
    CHECK(store.job.failed_storage == &store.storage && strcmp(store.job.why.cause, strerror(EROFS)) == 0,
          "the cause");
    close_store(&store);
}

static frl_status read_other_bytes_each_time(void *from, void *buf, size_t cap, size_t *len,
                                             uint64_t offset) {
    *len = offset == 0 && cap > 0;
    if (*len) *(char *)buf = ++*(char *)from;
    return FRL_OK;
}

static void test_refused_writes_leave_nothing(void) {
    handle store;
    frl_job *job = &store.job;
    EXPECT(FRL_OK, open_store(&store, &frl_posix_system, "store", FRL_STORE_CREATE));
    static const struct {
        frl_identity stated;
        frl_status status;
    } cases[] = {
        {{.kind = "Nothing", .version = "1.0.0"}, FRL_UNKNOWN_KIND},
        {{.kind = "CredentialRef", .version = "2.0.0"}, FRL_UNSUPPORTED_MAJOR},
        {{.kind = "LegacyClaim", .version = "1.0.0", .media_type = "text/plain"},
         FRL_ARTIFACT_ID_UNSUPPORTED},
        {{.media_type = "text/plain"}, FRL_MEDIA_TYPE_MISMATCH},
        {{.kind = "ArtifactRef", .version = "1.0.0"}, FRL_DISCRIMINATOR_MISMATCH},
        {{.id = "rec_019b76da-a800-7c3e-9f41-5d20a6b7e806"}, FRL_PREFIX_KIND_MISMATCH},
        {{.id = "credref_019b76da-a800-5c3e-9f41-5d20a6b7e806"}, FRL_INVALID_ID},
        {{.id = "credref_019b76da-a800-7c3e-9f41-5d20a6b7e807"}, FRL_ARTIFACT_IDENTITY_MISMATCH},
        {{.classification = "public"}, FRL_ARTIFACT_IDENTITY_MISMATCH},
        {{.classification = "top"}, FRL_UNKNOWN_CLASSIFICATION},
    };
    frl_artifact artifact;
    for (size_t i = 0; i < COUNT(cases); i++)
        EXPECT(cases[i].status,
               frl_store_put(job, &artifact,
                             &(frl_submission){
                                 .body = record.json, .created_by = "test", .identity = cases[i].stated}));
    frl_blob blob;
    char byte = 0;
    EXPECT(FRL_DIGEST_MISMATCH,
           frl_store_put_blob(job, &blob, (frl_source){.read = read_other_bytes_each_time, .from = &byte},
                              FRL_PUBLIC, NULL));
    close_store(&store);

    frl_census census;
    EXPECT(FRL_OK, open_store(&store, &frl_posix_system, "store", FRL_STORE_INSPECT));
    EXPECT(FRL_ACCESS_DENIED,
           frl_store_put(job, &artifact, &(frl_submission){.body = record.json, .created_by = "test"}));
    EXPECT(FRL_OK, frl_store_check(job, &census, NULL));
    CHECK(memcmp(&census, &(frl_census){0}, sizeof census) == 0, "the store is not empty");
    close_store(&store);
}

static int rename_unavailable(int folder, const char *name, const char *new_name) {
    (void)folder;
    (void)name;
    (void)new_name;
    errno = EINVAL;
    return -1;
}

static int rename_too_late(int folder, const char *name, const char *new_name) {
    CHECK(mkdirat(folder, new_name, S_IRWXU) == 0, "mkdir");
    return frl_posix_system.rename_exclusive(folder, name, new_name);
}

static int open_unless_secret(int folder, const char *name, int flags, mode_t mode) {
    errno = EACCES;
    return strcmp(name, victim) == 0 ? -1 : frl_posix_system.openat(folder, name, flags, mode);
}

static void test_publishing_and_unreadable_trees(void) {
    handle store;
    frl_frozen frozen;
    EXPECT(FRL_OK, open_store(&store, &frl_posix_system, "store", FRL_STORE_CREATE));
    EXPECT(FRL_OK, frl_freeze(&store.job, &frozen, &freezing));
    frl_json receipt = frozen.json;
    frl_posix_path out = {&hooked, "made/out"};
    hooked = frl_posix_system;
    hooked.rename_exclusive = rename_unavailable;
    EXPECT(FRL_ATOMIC_PUBLISH_UNAVAILABLE,
           frl_posix_materialize_frozen(&store.job, &frozen, receipt, freezing.policy, &owner, out));
    hooked.rename_exclusive = rename_too_late;
    EXPECT(FRL_OUTPUT_EXISTS,
           frl_posix_materialize_frozen(&store.job, &frozen, receipt, freezing.policy, &owner, out));
    CHECK(rmdir("made/out") == 0 && rmdir("made") == 0, "something is left behind");

    hooked = frl_posix_system;
    EXPECT(FRL_OK, frl_posix_materialize_frozen(&store.job, &frozen, receipt, freezing.policy, &owner, out));
    hooked.openat = open_unless_secret; /* Modes would not stop root. */
    const char *const secrets[] = {"made/out", "heating", "tune.sh"};
    for (size_t i = 0; i < COUNT(secrets); i++) {
        frl_tree tree;
        snprintf(victim, sizeof victim, "%s", secrets[i]);
        EXPECT(FRL_CANDIDATE_UNREADABLE,
               frl_posix_snapshot(&store.job, &tree, &records, &hooked, "made/out"));
    }
    close_store(&store);
}

int main(void) {
    frl_job job = {0};
    load_golden(&record, RECORD_PATH);
    freezing = golden_freezing(&job);
    test_mutations();
    in_scratch_folder(test_refused_readers_touch_nothing);
    in_scratch_folder(test_a_body_that_changes_while_it_is_read);
    in_scratch_folder(test_a_large_blob_streams_from_a_read_only_store);
    in_scratch_folder(test_a_read_only_store_is_read_and_blamed);
    in_scratch_folder(test_refused_writes_leave_nothing);
    in_scratch_folder(test_publishing_and_unreadable_trees);
    frl_job_clear(&job);
}
