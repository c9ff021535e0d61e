/* Races writers, readers, tombstone, gc and sync on a few IDs and bytes, beside a model of what has been
 * acknowledged. Nothing acknowledged and not withdrawn may be lost, and no label may fall. */
#ifndef STORE_MODEL_H
#define STORE_MODEL_H

#include "turns.h"

/* Each ID has two rival records. The blobs are two plain texts, and the first ID's two records. */
enum { IDS = 3, RIVALS = 2, BLOBS = 4, NOBODY = RIVALS, STEPS = 8 };

typedef struct id_model {
    unsigned winner; /* The rival that was acknowledged, by put or by freeze. */
    bool is_put, is_frozen, may_be_tombstoned, is_tombstoned;
} id_model;

typedef struct blob_model {
    bool is_held;
    unsigned removals_begun, removals_ended;
    frl_classification floor;
} blob_model;

typedef struct promises {
    id_model ids[IDS];
    blob_model blobs[BLOBS];
} promises;

static struct model {
    promises now;
    sample samples[IDS][RIVALS];
    frl_json blobs[BLOBS];
    session stores[ACTORS], copies[ACTORS];
    bool may_fail; /* With FRL_IO_ERROR. */
    unsigned long seed, freed;
} model;

#define HOLDS(condition, status) CHECK(condition, "seed %lu: %s", model.seed, frl_status_name(status))

static bool has_failed(frl_status status) {
    return model.may_fail && status == FRL_IO_ERROR;
}

/* `then` is what was promised before the reading began. Whatever has been withdrawn since is excused. */
static void read_id(frl_job *job, const promises *then, size_t i) {
    const id_model *promised = &then->ids[i];
    if (promised->winner == NOBODY) return;
    const sample *winner = &model.samples[i][promised->winner];
    frl_status status = get_record(job, winner->id, winner->record.json);
    if (has_failed(status)) return;
    bool is_needed = promised->is_put && !model.now.ids[i].may_be_tombstoned;
    HOLDS(status == FRL_OK ? !promised->is_tombstoned : status == FRL_ARTIFACT_UNAVAILABLE && !is_needed,
          status);
    status = promised->is_frozen ? get_frozen(job, winner) : FRL_OK;
    HOLDS(status == FRL_OK || has_failed(status), status);
}

static void read_blob(frl_job *job, const promises *then, size_t i) {
    const blob_model *promised = &then->blobs[i];
    frl_classification label;
    frl_status status = get_blob(job, &label, model.blobs[i]);
    if (has_failed(status)) return;
    bool is_needed = promised->is_held && model.now.blobs[i].removals_begun == promised->removals_begun;
    HOLDS(status == FRL_OK || (status == FRL_ARTIFACT_UNAVAILABLE && !is_needed), status);
    HOLDS(label >= promised->floor, status);
}

static void read_all(frl_job *job, const promises *then) {
    for (size_t i = 0; i < IDS; i++) read_id(job, then, i);
    for (size_t i = 0; i < BLOBS; i++) read_blob(job, then, i);
}

static void step_write(frl_job *job, bool freezes) {
    unsigned i = choose(IDS);
    unsigned rival = choose(4) == 0;
    id_model *id = &model.now.ids[i];
    const sample *candidate = &model.samples[i][rival];
    frl_status status = freezes ? freeze_sample(job, candidate) : put_record(job, candidate->record.json);
    if (status != FRL_OK) {
        HOLDS(status == FRL_IMMUTABLE_ID_CONFLICT || status == FRL_FROZEN_CANDIDATE_CONFLICT ||
                  status == FRL_CLASSIFICATION_DOWNGRADE || has_failed(status) ||
                  (status == FRL_ARTIFACT_UNAVAILABLE && id->may_be_tombstoned),
              status);
        return;
    }
    HOLDS(id->winner == NOBODY || id->winner == rival, status);
    id->winner = rival;
    *(freezes ? &id->is_frozen : &id->is_put) = true;
}

static void step_put_blob(frl_job *job) {
    unsigned i = choose(BLOBS);
    blob_model *blob = &model.now.blobs[i];
    blob_model before = *blob;
    frl_classification label =
        choose(8) > 0 ? before.floor : (frl_classification)(FRL_PRIVATE_OPERATIONAL + choose(3));
    frl_status status = put_blob(job, model.blobs[i], label);
    HOLDS(status == FRL_OK ? label >= before.floor
                           : status == FRL_CLASSIFICATION_DOWNGRADE || has_failed(status),
          status);
    if (status != FRL_OK) return;
    if (label > blob->floor) blob->floor = label;
    if (before.removals_ended == blob->removals_begun) blob->is_held = true;
}

static void step_remove_blob(frl_job *job) {
    unsigned i = choose(BLOBS);
    blob_model *blob = &model.now.blobs[i];
    blob->is_held = false;
    blob->removals_begun++;
    frl_status status = remove_blob(job, model.blobs[i]);
    HOLDS(status == FRL_OK || status == FRL_ARTIFACT_UNAVAILABLE || has_failed(status), status);
    blob->removals_ended += !has_failed(status); /* A failed one may yet take effect. */
}

static void step_tombstone(frl_job *job) {
    unsigned i = choose(IDS);
    id_model *id = &model.now.ids[i];
    if (!id->is_put) return;
    id->may_be_tombstoned = true;
    frl_job_clear(job);
    frl_status status = frl_store_tombstone(job, model.samples[i][0].id);
    HOLDS(status == FRL_OK || has_failed(status), status);
    id->is_tombstoned |= status == FRL_OK;
}

static void step_gc(frl_job *job) {
    frl_gc_totals freed;
    frl_status status = collect(job, &freed);
    HOLDS(status == FRL_OK || has_failed(status), status);
    model.freed += (unsigned long)freed.bodies;
}

static void step_sync(frl_job *job, frl_job *copy) {
    promises then = model.now;
    frl_sync_totals copied;
    frl_job_clear(job);
    frl_status status = frl_store_sync(job, &copied, print_finding, copy->store);
    HOLDS(status == FRL_OK || has_failed(status), status);
    if (status == FRL_OK) read_all(copy, &then);
}

static void step_check(frl_job *job) {
    if (!model.may_fail) census_of(job);
}

static void act_at_random(size_t actor) {
    frl_job *job = &model.stores[actor].job;
    frl_job *copy = &model.copies[actor].job;
    for (unsigned step = 0; step < STEPS; step++) {
        promises then = model.now;
        /* One actor does little but free what it can, which makes the narrow races likely. */
        unsigned choice = actor == 0 ? choose(8) : choose(24);
        if (choice < 3) {
            step_remove_blob(job);
            step_gc(job);
        } else if (choice < 5) {
            step_remove_blob(job);
        } else if (choice < 6) {
            step_tombstone(job);
            step_gc(job);
        } else if (choice < 8) {
            step_gc(job);
        } else if (choice < 14) {
            step_write(job, choice % 2);
        } else if (choice < 19) {
            step_put_blob(job);
        } else if (choice < 21) {
            read_all(job, &then);
        } else if (choice < 22) {
            step_sync(job, copy);
        } else if (choice < 23) {
            step_gc(copy);
        } else {
            step_check(choose(2) ? job : copy);
        }
    }
}

static void make_samples(void) {
    model.blobs[0] = text_of("first");
    model.blobs[1] = text_of("second");
    for (unsigned rival = 0; rival < RIVALS; rival++) {
        make_sample(&model.samples[0][rival], 0, model.blobs[rival], text_of("own"));
        model.blobs[2 + rival] = model.samples[0][rival].record.json;
    }
    for (unsigned i = 1; i < IDS; i++)
        for (unsigned rival = 0; rival < RIVALS; rival++)
            (i == 2 ? make_large_sample : make_sample)(&model.samples[i][rival], i, model.blobs[i],
                                                       model.blobs[(i + 1 + rival) % BLOBS]);
}

static void begin_race(const medium *on, size_t actors) {
    on->erase();
    model.now = (promises){0};
    for (size_t i = 0; i < IDS; i++) model.now.ids[i].winner = NOBODY;
    for (size_t i = 0; i < actors; i++) {
        EXPECT(FRL_OK, begin_session(&model.stores[i], on, "first", FRL_STORE_CREATE));
        take_turns_on(&model.stores[i].storage);
    }
}

static void end_race(size_t actors) {
    frl_job *job = &model.stores[0].job;
    step_gc(job);
    read_all(job, &model.now);
    HOLDS(census_of(job).orphaned == 0 || !turns.real.lock, FRL_OK);
    for (size_t i = 0; i < actors; i++) end_session(&model.stores[i]);
}

/* `set_mishaps` may be NULL. It makes the medium fail at random from a seed, and behave again for 0. */
static inline void run_store_model(const medium *on, unsigned long seeds,
                                   void (*set_mishaps)(uint64_t seed)) {
    const char *first = getenv("FERRULE_SEED");
    const char *count = getenv("FERRULE_RACES");
    unsigned long start = first ? strtoul(first, NULL, 10) : 1;
    if (count) seeds = strtoul(count, NULL, 10);
    make_samples();
    model.freed = 0;
    for (model.seed = start; model.seed < start + seeds; model.seed++) {
        begin_race(on, ACTORS);
        for (size_t i = 0; i < ACTORS; i++) {
            EXPECT(FRL_OK, begin_session(&model.copies[i], on, "second", FRL_STORE_CREATE));
            take_turns_on(&model.copies[i].storage);
        }
        model.may_fail = set_mishaps != NULL;
        if (set_mishaps) set_mishaps(model.seed);
        run_in_turns(act_at_random, model.seed);
        if (set_mishaps) set_mishaps(0);
        model.may_fail = false;

        frl_job *copy = &model.copies[0].job;
        step_sync(&model.stores[0].job, copy);
        step_gc(copy);
        read_all(copy, &model.now);
        HOLDS(census_of(copy).orphaned == 0 || !turns.real.lock, FRL_OK);
        for (size_t i = 0; i < ACTORS; i++) end_session(&model.copies[i]);
        end_race(ACTORS);
    }
    CHECK(seeds < 10 || model.freed > 0, "gc never freed a body");
    on->erase();
}

/* The narrowest races, which chance may miss. One actor frees a blob while another needs its bytes. */

enum { CONTESTED = 2 }; /* The first ID's record, which is also a file of the second ID. */

static struct duel {
    enum { BY_PUT, BY_FREEZE, BY_PUT_BLOB, WAYS_TO_NEED } need;
    size_t writer;
    uint64_t first_actors_calls;
} duel;

static void act_in_duel(size_t actor) {
    if (actor > 1) return;
    frl_job *job = &model.stores[actor].job;
    if (actor != duel.writer) {
        /* Removing it after a put-blob would rightly free it. */
        if (duel.need != BY_PUT_BLOB) EXPECT(FRL_OK, remove_blob(job, model.blobs[CONTESTED]));
        step_gc(job);
    } else if (duel.need == BY_PUT) {
        EXPECT(FRL_OK, put_record(job, model.blobs[CONTESTED]));
        model.now.ids[0] = (id_model){.is_put = true};
    } else if (duel.need == BY_FREEZE) {
        EXPECT(FRL_OK, freeze_sample(job, &model.samples[1][0]));
        model.now.ids[1] = (id_model){.is_frozen = true};
    } else {
        EXPECT(FRL_OK, put_blob(job, model.blobs[CONTESTED], FRL_PUBLIC));
        model.now.blobs[CONTESTED].is_held = true;
    }
    if (actor == 0) duel.first_actors_calls = turns.clock;
}

/* Stops each of the two at each of its calls, and lets the other go as far as it can. */
static inline void run_store_duels(const medium *on) {
    make_samples();
    for (duel.need = BY_PUT; duel.need < WAYS_TO_NEED; duel.need++) {
        for (duel.writer = 0; duel.writer < 2; duel.writer++) {
            duel.first_actors_calls = 1;
            for (turns.only_pause = 1; turns.only_pause <= duel.first_actors_calls; turns.only_pause++) {
                model.seed = (unsigned long)turns.only_pause;
                begin_race(on, 2);
                frl_job *job = &model.stores[0].job;
                EXPECT(FRL_OK, put_blob(job, model.blobs[CONTESTED], FRL_PUBLIC));
                if (duel.need == BY_PUT_BLOB) EXPECT(FRL_OK, remove_blob(job, model.blobs[CONTESTED]));
                run_in_turns(act_in_duel, 0);
                end_race(2);
            }
        }
    }
    turns.only_pause = 0;
    on->erase();
}

#endif
