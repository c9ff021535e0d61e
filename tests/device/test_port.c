/* The suite and the model of every port on the device port, and what is peculiar to it. */
#include "../store/store_model.h"
#include "../store/store_suite.h"
#include "simulated_flash.h"

/* The model's threads take turns, so one that waits for the mutex must hand its turn on. */
static void lock_in_turn(void *user) {
    static size_t holder;
    for (unsigned waits = 0; turns.is_running && flash.lock_depth > 0 && holder != turns.current; waits++) {
        CHECK(waits < 100000, "a deadlock");
        pause_until(turns.clock + 40);
    }
    holder = turns.current;
    flash_lock(user);
}

static void begin_on_empty_flash(session *store) {
    erase_flash();
    EXPECT(FRL_OK, begin_session(store, &on_flash.medium, "store", FRL_STORE_CREATE));
}

static size_t count_nodes(void) {
    size_t count = 0;
    for (size_t i = 0; i < MOST_NODES; i++) count += *flash.nodes[i].path != '\0';
    return count;
}

static void expect_no_waste(void) {
    for (const node *each = flash.nodes; each < flash.nodes + MOST_NODES; each++)
        CHECK(!is_empty_folder(each) && !strstr(each->path, "lock") && !strstr(each->path, "/."),
              "%s is there", each->path);
}

static void test_no_flash_is_wasted(void) {
    session store;
    sample one;
    make_sample(&one, 1, text_of("a"), text_of("b"));
    begin_on_empty_flash(&store);
    CHECK(count_nodes() == 2, "an empty store is its folder and its marker");
    EXPECT(FRL_OK, put_record(&store.job, one.record.json));
    expect_no_waste();
    EXPECT(FRL_OK, frl_store_tombstone(&store.job, one.id));
    EXPECT(FRL_OK, collect(&store.job, NULL));
    expect_no_waste();
    CHECK(!find_node("/store/blake2b-256", strlen("/store/blake2b-256")), "the bodies' folder stays");

    /* What power cuts leave: the next write takes the file, and gc the folders. */
    add_node("/store/.tmp.0", false);
    add_node("/store/blake2b-256", true);
    add_node("/store/blake2b-256/00", true);
    add_node("/store/freeze-receipts", true);
    EXPECT(FRL_OK, put_blob(&store.job, text_of("plain"), FRL_PUBLIC));
    CHECK(!find_node("/store/.tmp.0", strlen("/store/.tmp.0")), "the temporary file stays");
    EXPECT(FRL_OK, collect(&store.job, NULL));
    expect_no_waste();
    end_session(&store);
}

static void test_reading_and_repeating_write_nothing(void) {
    session store;
    sample one;
    make_sample(&one, 1, text_of("a"), text_of("b"));
    begin_on_empty_flash(&store);
    EXPECT(FRL_OK, put_record(&store.job, one.record.json));
    end_session(&store);
    flash.writes = 0;
    EXPECT(FRL_OK, begin_session(&store, &on_flash.medium, "store", FRL_STORE_CREATE));
    EXPECT(FRL_OK, put_record(&store.job, one.record.json));
    EXPECT(FRL_OK, get_record(&store.job, one.id, one.record.json));
    EXPECT(FRL_OK, collect(&store.job, NULL));
    end_session(&store);
    add_node("/store/blake2b-256/00", true);
    EXPECT(FRL_OK, begin_session(&store, &on_flash.medium, "store", FRL_STORE_INSPECT));
    census_of(&store.job);
    end_session(&store);
    CHECK(flash.writes == 0, "%lu writes", flash.writes);
}

static uint64_t room_but_for_a_reserve(void *user) {
    (void)user;
    CHECK(flash.lock_depth > 0, "a call without the mutex");
    size_t taken = used_bytes() + 3000;
    return taken < flash.capacity ? flash.capacity - taken : 0;
}

static void test_a_full_file_system(void) {
    static sample samples[8];
    for (flash.capacity = 4000; flash.capacity < 9000; flash.capacity += 97) {
        session store;
        simulated_flash.room = flash.capacity % 2 ? room_but_for_a_reserve : NULL;
        begin_on_empty_flash(&store);
        unsigned count = 0;
        frl_status status;
        do make_sample(&samples[count], count, text_of("a"), text_of("b"));
        while ((status = put_record(&store.job, samples[count].record.json)) == FRL_OK && ++count < 8);
        CHECK(status == FRL_IO_ERROR && strstr(store.job.why.cause, "is full"), "%s",
              frl_status_name(status));
        expect_no_waste();
        census_of(&store.job);
        for (unsigned i = 0; i < count; i++)
            EXPECT(FRL_OK, get_record(&store.job, samples[i].id, samples[i].record.json));
        if (simulated_flash.room) {
            frl_gc_totals freed;
            EXPECT(FRL_OK, frl_store_tombstone(&store.job, samples[0].id));
            EXPECT(FRL_OK, collect(&store.job, &freed));
            CHECK(freed.bodies == 1, "nothing is freed");
        }
        end_session(&store);
    }
    flash.capacity = 0;
    simulated_flash.room = NULL;
}

static void expect_root(frl_status wanted, const char *root, frl_store_mode mode, const char *cause) {
    frl_device device;
    frl_job job = {0};
    frl_status status = frl_device_init(&device, &simulated_flash, root, mode);
    if (status == FRL_OK) status = frl_store_open(&job, &device.storage, &records, mode, NULL);
    if (status == FRL_OK) status = put_blob(&job, text_of("plain"), FRL_PUBLIC);
    if (status == FRL_OK) census_of(&job);
    CHECK(status == wanted && (!cause || (job.why.cause && strstr(job.why.cause, cause))), "%s: %s", root,
          frl_status_name(status));
    frl_job_clear(&job);
    frl_store_close(job.store);
}

static void test_roots(void) {
    erase_flash();
    expect_root(FRL_STORE_PATH_INVALID, "/absent", FRL_STORE_OPEN, "no store");
    expect_root(FRL_STORE_PATH_INVALID, "", FRL_STORE_CREATE, NULL);
    expect_root(FRL_STORE_PATH_INVALID, "/one-byte-longer-than-the-longest", FRL_STORE_CREATE, NULL);
    expect_root(FRL_IO_ERROR, "/unmounted/store", FRL_STORE_CREATE, "above the store is missing");
    CHECK(count_nodes() == 0, "a refusal leaves something");
    expect_root(FRL_OK, "/just-as-long-as-the-longest-one", FRL_STORE_CREATE, NULL);
    expect_root(FRL_OK, "/just-as-long-as-the-longest-one/", FRL_STORE_OPEN, NULL);
    expect_root(FRL_OK, "/", FRL_STORE_CREATE, NULL);
    expect_root(FRL_STORE_PATH_INVALID, "/ferrule-store.json", FRL_STORE_CREATE, NULL);
}

static void test_a_foreign_name_of_any_length_is_left_alone(void) {
    session store;
    begin_on_empty_flash(&store);
    char path[sizeof flash.nodes->path];
    snprintf(path, sizeof path, "/store/.tmp.%0140d", 0);
    add_node(path, false);
    EXPECT(FRL_OK, collect(&store.job, NULL));
    CHECK(find_node(path, strlen(path)), "it is gone");
    end_session(&store);
}

int main(void) {
    run_store_suite(&on_flash.medium);
    test_no_flash_is_wasted();
    test_reading_and_repeating_write_nothing();
    test_a_full_file_system();
    test_roots();
    test_a_foreign_name_of_any_length_is_left_alone();
    simulated_flash.lock = lock_in_turn;
    run_store_model(&on_flash.medium, 20, NULL);
    run_store_duels(&on_flash.medium);
}
