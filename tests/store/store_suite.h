/* What a store must do on every port, one call at a time. */
#ifndef STORE_SUITE_H
#define STORE_SUITE_H

#include "medium.h"

#define SECRET_RECORD                                                                                        \
    "{\"schema_version\":\"1.0.0\",\"kind\":\"CredentialRef\",\"id\":\"" RECORD_ID                           \
    "\",\"provider_key\":\"vault\",\"purpose\":\"p\",\"owner_actor_id\":\"o\",\"allowed_operations\":["      \
    "\"read\"],\"classification\":\"secret_reference\",\"resolver_policy\":\"once\"}"

static struct suite {
    session first, second;
    frl_job *job, *copy; /* On the two stores. */
    sample one, one_changed, two;
    frl_json secret, plain, other;
} suite;

static void expect_freed(frl_job *job, uint64_t bodies) {
    frl_gc_totals planned;
    frl_gc_totals freed;
    frl_census before = census_of(job);
    EXPECT(FRL_OK, frl_store_gc(job, &planned, NULL, true));
    CHECK(census_of(job).parts[FRL_PART_BODY] == before.parts[FRL_PART_BODY], "a dry run frees");
    EXPECT(FRL_OK, collect(job, &freed));
    CHECK(memcmp(&planned, &freed, sizeof freed) == 0 && freed.bodies == bodies, "%u planned, %u freed",
          (unsigned)planned.bodies, (unsigned)freed.bodies);
    CHECK(census_of(job).parts[FRL_PART_BODY] == before.parts[FRL_PART_BODY] - bodies, "bodies stay");
}

static frl_sync_totals expect_sync(frl_status wanted, frl_job *from, const frl_job *to) {
    frl_job_clear(from);
    frl_sync_totals copied;
    EXPECT(wanted, frl_store_sync(from, &copied, print_finding, to->store));
    return copied;
}

static frl_status give_pattern(void *from, void *buf, size_t cap, size_t *len, uint64_t offset) {
    uint64_t size = *(const uint64_t *)from;
    *len = (size_t)FRL_LESSER(cap, size - offset);
    for (size_t i = 0; i < *len; i++) ((uint8_t *)buf)[i] = (uint8_t)((offset + i) % 251);
    return FRL_OK;
}

static frl_status take_pattern(void *to, const void *bytes, size_t len) {
    uint64_t *offset = to;
    for (size_t i = 0; i < len; i++, ++*offset)
        CHECK(((const uint8_t *)bytes)[i] == *offset % 251, "byte %u", (unsigned)*offset);
    return FRL_OK;
}

static void suite_blobs_of_any_size(void) {
    const uint64_t sizes[] = {0, 1, 4097, 70000};
    for (size_t i = 0; i < 2 * COUNT(sizes); i++) {
        uint64_t size = sizes[i / 2];
        uint64_t received = 0;
        frl_blob blob;
        frl_source source = {give_pattern, &size, i % 2 == i / 2 % 2 && suite.first.storage.scratch};
        EXPECT(FRL_OK, frl_store_put_blob(suite.job, &blob, source, FRL_PUBLIC, NULL));
        frl_digest_text digest = frl_digest_format(&blob.digest);
        EXPECT(FRL_OK, frl_store_stream_blob(suite.job, &blob, take_pattern, &received,
                                             (frl_blob_query){.digest = digest.text, .authority = &owner}));
        CHECK(received == size && blob.size == size, "%u bytes", (unsigned)received);
    }
    CHECK(census_of(suite.job).parts[FRL_PART_BODY] == COUNT(sizes), "one body for each");
}

static void suite_labels_only_rise(void) {
    frl_classification label;
    EXPECT(FRL_OK, put_blob(suite.job, suite.plain, FRL_PUBLIC));
    EXPECT(FRL_OK, put_blob(suite.job, suite.plain, FRL_PRIVATE_HUMAN));
    EXPECT(FRL_CLASSIFICATION_DOWNGRADE, put_blob(suite.job, suite.plain, FRL_PUBLIC));
    for (int round = 0; round < 3; round++) {
        EXPECT(FRL_OK, remove_blob(suite.job, suite.plain));
        expect_freed(suite.job, 1);
        EXPECT(FRL_ARTIFACT_UNAVAILABLE, get_blob(suite.job, NULL, suite.plain));
        EXPECT(FRL_CLASSIFICATION_DOWNGRADE, put_blob(suite.job, suite.plain, FRL_PUBLIC));
        EXPECT(FRL_OK, put_blob(suite.job, suite.plain, FRL_PRIVATE_HUMAN));
        expect_freed(suite.job, 0);
        EXPECT(FRL_OK, get_blob(suite.job, &label, suite.plain));
        CHECK(label == FRL_PRIVATE_HUMAN, "%d", label);
    }
    EXPECT(FRL_ARTIFACT_UNAVAILABLE, remove_blob(suite.job, suite.other));
}

static void suite_a_tombstone_is_for_good(void) {
    frl_json record = suite.one.record.json;
    EXPECT(FRL_ARTIFACT_UNAVAILABLE, frl_store_tombstone(suite.job, suite.one.id));
    EXPECT(FRL_OK, put_record(suite.job, record));
    EXPECT(FRL_OK, put_record(suite.job, record));
    EXPECT(FRL_IMMUTABLE_ID_CONFLICT, put_record(suite.job, suite.one_changed.record.json));
    EXPECT(FRL_OK, put_record(suite.job, suite.two.record.json));
    expect_freed(suite.job, 0);
    for (uint64_t round = 0; round < 2; round++) {
        EXPECT(FRL_OK, frl_store_tombstone(suite.job, suite.one.id));
        EXPECT(FRL_ARTIFACT_UNAVAILABLE, get_record(suite.job, suite.one.id, record));
        EXPECT(FRL_ARTIFACT_UNAVAILABLE, put_record(suite.job, record));
        EXPECT(FRL_ARTIFACT_UNAVAILABLE, put_record(suite.job, suite.one_changed.record.json));
        EXPECT(FRL_ARTIFACT_UNAVAILABLE, freeze_sample(suite.job, &suite.one));
        expect_freed(suite.job, 1 - round);
    }
    frl_artifact artifact;
    EXPECT(FRL_OK, frl_store_head(suite.job, &artifact, suite.one.id, &owner));
    CHECK(artifact.ref.availability == FRL_ARTIFACT_REF_AVAILABILITY_TOMBSTONED, "it is available");
    EXPECT(FRL_OK, get_record(suite.job, suite.two.id, suite.two.record.json));
}

static void suite_gc_keeps_what_is_needed(void) {
    /* The second candidate's files are the first one's record and a plain blob. */
    EXPECT(FRL_OK, put_record(suite.job, suite.one.record.json));
    EXPECT(FRL_OK, freeze_sample(suite.job, &suite.two));
    EXPECT(FRL_OK, frl_store_tombstone(suite.job, suite.one.id));
    EXPECT(FRL_OK, remove_blob(suite.job, suite.plain));
    EXPECT(FRL_OK, put_record(suite.job, suite.secret));
    EXPECT(FRL_OK, remove_blob(suite.job, suite.secret));
    expect_freed(suite.job, 0);
    EXPECT(FRL_OK, get_frozen(suite.job, &suite.two));
    EXPECT(FRL_OK, get_record(suite.job, RECORD_ID, suite.secret));
}

static void suite_a_records_bytes_may_be_a_blob_too(void) {
    EXPECT(FRL_OK, put_blob(suite.job, suite.one.record.json, FRL_PUBLIC));
    EXPECT(FRL_OK, put_record(suite.job, suite.one.record.json));
    EXPECT(FRL_OK, put_record(suite.job, suite.two.record.json));
    EXPECT(FRL_OK, put_blob(suite.job, suite.two.record.json, FRL_PUBLIC));
    EXPECT(FRL_OK, frl_store_tombstone(suite.job, suite.one.id));
    EXPECT(FRL_OK, frl_store_tombstone(suite.job, suite.two.id));
    expect_freed(suite.job, 0);
    expect_sync(FRL_OK, suite.job, suite.copy);
    expect_freed(suite.copy, 0);
    EXPECT(FRL_OK, get_blob(suite.copy, NULL, suite.one.record.json));
    EXPECT(FRL_OK, remove_blob(suite.job, suite.two.record.json));
    expect_freed(suite.job, 1);
}

static void suite_a_candidate_id_names_one_record(void) {
    EXPECT(FRL_OK, put_record(suite.job, suite.one.record.json));
    EXPECT(FRL_IMMUTABLE_ID_CONFLICT, freeze_sample(suite.job, &suite.one_changed));
    EXPECT(FRL_OK, freeze_sample(suite.copy, &suite.one_changed));
    EXPECT(FRL_IMMUTABLE_ID_CONFLICT, put_record(suite.copy, suite.one.record.json));
    CHECK(expect_sync(FRL_IMMUTABLE_ID_CONFLICT, suite.job, suite.copy).conflicts == 1, "the reference");
    CHECK(expect_sync(FRL_IMMUTABLE_ID_CONFLICT, suite.copy, suite.job).conflicts == 1, "the receipt");
    EXPECT(FRL_OK, freeze_sample(suite.job, &suite.one));
    EXPECT(FRL_OK, put_record(suite.copy, suite.one_changed.record.json));
}

static frl_status count_listed(void *user, const frl_listed *listed) {
    *(unsigned *)user += listed->candidate_id ? 100 : strcmp(listed->availability, "available") != 0 ? 10 : 1;
    return FRL_OK;
}

/* `wanted` has a decimal digit each for receipts, tombstones and records. */
static void expect_listed(unsigned wanted, frl_list_query query) {
    unsigned found = 0;
    frl_job_clear(suite.job);
    EXPECT(FRL_OK, frl_store_list(suite.job, count_listed, &found, query));
    CHECK(found == wanted, "%u, not %u", found, wanted);
}

static void suite_listing(void) {
    const frl_authority public = {"p", reading, everything, FRL_PUBLIC};
    const frl_authority narrow = {"n", reading, (const char *const[]){suite.two.id, NULL}, FRL_PRIVATE_HUMAN};
    expect_listed(0, (frl_list_query){.authority = &owner});
    EXPECT(FRL_OK, put_record(suite.job, suite.secret));
    EXPECT(FRL_OK, put_record(suite.job, suite.one.record.json));
    EXPECT(FRL_OK, put_record(suite.job, suite.two.record.json));
    EXPECT(FRL_OK, freeze_sample(suite.job, &suite.two));
    expect_listed(103, (frl_list_query){.authority = &owner});
    expect_listed(2, (frl_list_query){.authority = &public});
    expect_listed(101, (frl_list_query){.authority = &narrow});
    expect_listed(100, (frl_list_query){.authority = &owner, .kind = "FreezeReceipt"});
    expect_listed(1, (frl_list_query){&owner, "CredentialRef", "1.0.0", false});
    expect_listed(0, (frl_list_query){&owner, "CredentialRef", "1.1.0", false});
    EXPECT(FRL_OK, put_blob(suite.job, suite.two.record.json, FRL_RESTRICTED_SOURCE));
    EXPECT(FRL_OK, frl_store_tombstone(suite.job, suite.one.id));
    expect_listed(0, (frl_list_query){.authority = &public});
    expect_listed(10, (frl_list_query){.authority = &public, .includes_unavailable = true});
    EXPECT(
        FRL_ACCESS_DENIED,
        frl_store_list(suite.job, count_listed, NULL,
                       (frl_list_query){.authority = &(frl_authority){"x", NULL, everything, FRL_PUBLIC}}));

    frl_frozen by_candidate;
    frl_frozen by_own_id;
    EXPECT(FRL_ACCESS_DENIED, frl_store_get_receipt(suite.job, &by_candidate, suite.two.id, &public));
    EXPECT(FRL_OK, frl_store_get_receipt(suite.job, &by_candidate, suite.two.id, &narrow));
    EXPECT(FRL_OK, frl_store_get_receipt(suite.job, &by_own_id, by_candidate.receipt.id.text, &owner));
    CHECK(same_json(by_own_id.json, by_candidate.json), "another receipt");
}

static void suite_sync_copies_all_once(void) {
    EXPECT(FRL_OK, put_record(suite.job, suite.secret));
    EXPECT(FRL_OK, freeze_sample(suite.job, &suite.two));
    EXPECT(FRL_OK, put_blob(suite.job, suite.other, FRL_PRIVATE_HUMAN));
    frl_sync_totals copied = expect_sync(FRL_OK, suite.job, suite.copy);
    CHECK(copied.references == 1 && copied.receipts == 1 && copied.bodies == 9, "%u bodies",
          (unsigned)copied.bodies);
    copied = expect_sync(FRL_OK, suite.job, suite.copy);
    CHECK(memcmp(&copied, &(frl_sync_totals){0}, sizeof copied) == 0, "a repeat copies");
    frl_census ours = census_of(suite.job);
    frl_census theirs = census_of(suite.copy);
    CHECK(memcmp(&ours, &theirs, sizeof ours) == 0, "the stores differ");
    EXPECT(FRL_OK, get_frozen(suite.copy, &suite.two));
    EXPECT(FRL_OK, get_record(suite.copy, RECORD_ID, suite.secret));
}

static void suite_sync_raises_labels_and_carries_tombstones(void) {
    EXPECT(FRL_OK, put_blob(suite.job, suite.plain, FRL_PUBLIC));
    EXPECT(FRL_OK, put_blob(suite.copy, suite.plain, FRL_RESTRICTED_SOURCE));
    EXPECT(FRL_OK, put_record(suite.job, suite.one.record.json));
    expect_sync(FRL_OK, suite.job, suite.copy);
    EXPECT(FRL_CLASSIFICATION_DOWNGRADE, put_blob(suite.copy, suite.plain, FRL_PRIVATE_HUMAN));
    EXPECT(FRL_OK, put_record(suite.copy, suite.secret));
    EXPECT(FRL_OK, frl_store_tombstone(suite.copy, RECORD_ID));
    EXPECT(FRL_OK, frl_store_tombstone(suite.copy, suite.one.id));
    expect_freed(suite.copy, 2);
    /* The older store brings nothing back. */
    CHECK(expect_sync(FRL_OK, suite.job, suite.copy).bodies == 0, "a freed body is back");
    frl_sync_totals copied = expect_sync(FRL_OK, suite.copy, suite.job);
    CHECK(copied.raised_labels == 1 && copied.tombstones == 1 && copied.references == 1,
          "not all is carried");
    expect_freed(suite.job, 1);
    EXPECT(FRL_CLASSIFICATION_DOWNGRADE, put_blob(suite.job, suite.plain, FRL_PRIVATE_HUMAN));
    EXPECT(FRL_CLASSIFICATION_DOWNGRADE, put_blob(suite.job, suite.secret, FRL_PUBLIC));
    EXPECT(FRL_ARTIFACT_UNAVAILABLE, put_record(suite.job, suite.secret));
}

static void suite_sync_leaves_a_conflict_alone(void) {
    EXPECT(FRL_OK, put_record(suite.job, suite.one.record.json));
    EXPECT(FRL_OK, put_record(suite.copy, suite.one_changed.record.json));
    EXPECT(FRL_OK, put_record(suite.job, suite.secret));
    EXPECT(FRL_OK, put_record(suite.copy, suite.secret)); /* The same, under another reference. */
    EXPECT(FRL_OK, put_record(suite.job, suite.two.record.json));
    for (int round = 0; round < 2; round++) {
        CHECK(expect_sync(FRL_IMMUTABLE_ID_CONFLICT, suite.job, suite.copy).conflicts == 1, "one conflict");
        EXPECT(FRL_OK, get_record(suite.copy, suite.one.id, suite.one_changed.record.json));
        EXPECT(FRL_OK, get_record(suite.copy, suite.two.id, suite.two.record.json));
        CHECK(census_of(suite.copy).parts[FRL_PART_BODY] == 3, "the conflicting body came along");
        EXPECT(FRL_OK, frl_store_tombstone(suite.job, suite.one.id));
    }
}

static void suite_sync_restores_a_removed_blob(void) {
    EXPECT(FRL_OK, put_blob(suite.job, suite.plain, FRL_PUBLIC));
    expect_sync(FRL_OK, suite.job, suite.copy);
    EXPECT(FRL_OK, remove_blob(suite.job, suite.plain));
    expect_freed(suite.job, 1);
    expect_sync(FRL_OK, suite.job, suite.copy);
    expect_freed(suite.copy, 0);
    expect_sync(FRL_OK, suite.copy, suite.job);
    expect_freed(suite.job, 0);
    EXPECT(FRL_OK, get_blob(suite.job, NULL, suite.plain));
}

static frl_status list_but_labels(void *user, const char *folder, frl_visitor *visit, void *visitor) {
    return strcmp(folder, "metadata") == 0 ? FRL_OK : suite.second.storage.list(user, folder, visit, visitor);
}

/* As when each label is being replaced during the listing. */
static void suite_sync_finds_a_label_that_is_not_listed(void) {
    if (!suite.first.storage.lock) return;
    EXPECT(FRL_OK, put_blob(suite.job, suite.plain, FRL_PUBLIC));
    suite.first.storage.list = list_but_labels;
    expect_sync(FRL_OK, suite.job, suite.copy);
    EXPECT(FRL_OK, get_blob(suite.copy, NULL, suite.plain));
}

static frl_status list_but_bodies(void *user, const char *folder, frl_visitor *visit, void *visitor) {
    return strcmp(folder, "blake2b-256") == 0 ? FRL_OK
                                              : suite.second.storage.list(user, folder, visit, visitor);
}

/* As when the body comes back just after the bodies were listed. */
static void suite_sync_finds_a_body_that_came_back(void) {
    EXPECT(FRL_OK, put_blob(suite.job, suite.plain, FRL_PRIVATE_HUMAN));
    EXPECT(FRL_OK, remove_blob(suite.job, suite.plain));
    expect_freed(suite.job, 1);
    EXPECT(FRL_OK, put_blob(suite.job, suite.plain, FRL_PRIVATE_HUMAN));
    suite.first.storage.list = list_but_bodies;
    expect_sync(FRL_OK, suite.job, suite.copy);
    EXPECT(FRL_CLASSIFICATION_DOWNGRADE, put_blob(suite.copy, suite.plain, FRL_PUBLIC));
}

static inline void run_store_suite(const medium *on) {
    void (*const tests[])(void) = {
        suite_blobs_of_any_size,
        suite_labels_only_rise,
        suite_a_tombstone_is_for_good,
        suite_gc_keeps_what_is_needed,
        suite_a_records_bytes_may_be_a_blob_too,
        suite_a_candidate_id_names_one_record,
        suite_listing,
        suite_sync_copies_all_once,
        suite_sync_raises_labels_and_carries_tombstones,
        suite_sync_leaves_a_conflict_alone,
        suite_sync_restores_a_removed_blob,
        suite_sync_finds_a_body_that_came_back,
        suite_sync_finds_a_label_that_is_not_listed,
    };
    suite = (struct suite){.job = &suite.first.job,
                           .copy = &suite.second.job,
                           .plain = text_of("plain"),
                           .other = text_of("other")};
    suite.secret = text_of(SECRET_RECORD);
    make_sample(&suite.one, 1, text_of("a"), text_of("b"));
    make_sample(&suite.one_changed, 1, text_of("a"), text_of("c"));
    make_large_sample(&suite.two, 2, suite.one.record.json, suite.plain);
    for (size_t i = 0; i < COUNT(tests); i++) {
        on->erase();
        EXPECT(FRL_OK, begin_session(&suite.first, on, "first", FRL_STORE_CREATE));
        EXPECT(FRL_OK, begin_session(&suite.second, on, "second", FRL_STORE_CREATE));
        tests[i]();
        CHECK(census_of(suite.job).orphaned + census_of(suite.copy).orphaned == 0, "test %zu leaves orphans",
              i);
        end_session(&suite.second);
        end_session(&suite.first);
    }
    on->erase();
}

#endif
