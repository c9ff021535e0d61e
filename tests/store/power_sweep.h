/* Interrupts each operation at every write, and again at every write of its retry, on any port whose medium
 * can be made to fail. */
#ifndef POWER_SWEEP_H
#define POWER_SWEEP_H

#include "memory_medium.h"

#include <errno.h>

typedef enum outage {
    PROCESS_DIES, /* Nothing is lost, but nothing more is safe. */
    ALL_LOST,     /* All that was not flushed. */
    BYTES_LOST,   /* The names reach the medium before the bytes. */
    ANY_LOST      /* Any of the changes to names, and any part of the bytes. */
} outage;

typedef struct supply {
    medium medium;
    /* Makes the `at`th call from now fail, or none for 0. `error` 0 cuts the power at a write, so that all
     * later calls fail too; ENOSPC fails one write, and EIO one call of any sort. */
    void (*arm)(unsigned at, int error);
    bool (*has_struck)(void);
    void (*restart)(outage how, uint64_t seed);
    void (*save)(void), (*restore)(void); /* The whole state of the medium. */
    void (*after_error)(int error);       /* Further checks once a call has failed with it. May be NULL. */
} supply;

typedef enum visibility { ABSENT, WHOLE, PARTIAL } visibility;

typedef struct scenario {
    const char *name;
    frl_status (*set_up)(frl_job *job); /* Acknowledged beforehand. Without it, there is no store yet. */
    frl_status (*run)(frl_job *job);
    visibility (*look)(frl_job *job);
    bool is_long; /* Its retries are not cut, since that takes the square of its writes. */
} scenario;

static struct sweep {
    const supply *supply;
    sample record, frozen, withdrawn;
    frl_json old_bytes;
    session source; /* What sync copies. It is in memory, and never fails. */
    golden answer;  /* The reference that was last acknowledged. */
    void (*around_last_retry)(bool is_before);
    unsigned long outages;
    unsigned may_spare;
} sweep;

#define THEN(status, call) ((status) == FRL_OK ? (call) : (status))

static visibility seen_as(frl_status status) {
    return status == FRL_OK ? WHOLE : status == FRL_ARTIFACT_UNAVAILABLE ? ABSENT : PARTIAL;
}

static frl_status put_public(frl_job *job) {
    return put_blob(job, sweep.old_bytes, FRL_PUBLIC);
}

static frl_status raise_label(frl_job *job) {
    return put_blob(job, sweep.old_bytes, FRL_PRIVATE_HUMAN);
}

static visibility look_at_label(frl_job *job) {
    frl_classification label;
    if (get_blob(job, &label, sweep.old_bytes) != FRL_OK) return PARTIAL;
    return label == FRL_PRIVATE_HUMAN ? WHOLE : ABSENT;
}

static frl_status put(frl_job *job) {
    frl_artifact artifact;
    frl_status status = frl_store_put(
        job, &artifact, &(frl_submission){.body = sweep.record.record.json, .created_by = "test"});
    frl_json ref = artifact.ref_json;
    if (status == FRL_OK)
        sweep.answer.json = (frl_json){memcpy(sweep.answer.text, ref.text, ref.len), ref.len};
    return status;
}

/* A reference whose body is gone is FRL_ARTIFACT_UNAVAILABLE too, but the check of the store finds that. */
static visibility look_at_artifact(frl_job *job) {
    frl_artifact artifact;
    visibility seen = seen_as(get_record(job, sweep.record.id, sweep.record.record.json));
    if (seen != WHOLE || !sweep.answer.json.text) return seen;
    EXPECT(FRL_OK, frl_store_head(job, &artifact, sweep.record.id, &owner));
    return same_json(artifact.ref_json, sweep.answer.json) ? WHOLE : PARTIAL;
}

static frl_status freeze(frl_job *job) {
    return freeze_sample(job, &sweep.frozen);
}

static visibility look_at_receipt(frl_job *job) {
    return look_at_label(job) == PARTIAL ? PARTIAL : seen_as(get_frozen(job, &sweep.frozen));
}

static frl_status tombstone(frl_job *job) {
    return frl_store_tombstone(job, sweep.record.id);
}

static visibility look_at_tombstone(frl_job *job) {
    frl_artifact artifact;
    if (frl_store_head(job, &artifact, sweep.record.id, &owner) != FRL_OK) return PARTIAL;
    return artifact.ref.availability == FRL_ARTIFACT_REF_AVAILABILITY_TOMBSTONED ? WHOLE : ABSENT;
}

static frl_status make_garbage(frl_job *job) {
    frl_status status = put_public(job);
    status = THEN(status, put_blob(job, text_of("unwanted"), FRL_PUBLIC));
    status = THEN(status, remove_blob(job, text_of("unwanted")));
    status = THEN(status, put(job));
    return THEN(status, tombstone(job));
}

static frl_status run_gc(frl_job *job) {
    return collect(job, NULL);
}

static visibility look_at_garbage(frl_job *job) {
    if (look_at_label(job) == PARTIAL || look_at_tombstone(job) != WHOLE) return PARTIAL;
    visibility body = seen_as(get_blob(job, NULL, sweep.record.record.json));
    return body == PARTIAL ? PARTIAL : body == WHOLE ? ABSENT : WHOLE;
}

static frl_status make_and_collect_garbage(frl_job *job) {
    frl_status status = make_garbage(job);
    return THEN(status, run_gc(job));
}

static frl_status put_again(frl_job *job) {
    return put_blob(job, sweep.record.record.json, FRL_PUBLIC);
}

/* It counts only if the next gc would leave it. */
static visibility look_at_revived(frl_job *job) {
    frl_gc_totals planned;
    if (frl_store_gc(job, &planned, NULL, true) != FRL_OK) return PARTIAL;
    return planned.bodies > 0 ? ABSENT : seen_as(get_blob(job, NULL, sweep.record.record.json));
}

static frl_status remove_old(frl_job *job) {
    return remove_blob(job, sweep.old_bytes);
}

static visibility look_at_removal(frl_job *job) {
    frl_gc_totals planned;
    if (frl_store_gc(job, &planned, NULL, true) != FRL_OK) return PARTIAL;
    return planned.bodies == 1 || get_blob(job, NULL, sweep.old_bytes) == FRL_ARTIFACT_UNAVAILABLE ? WHOLE
                                                                                                   : ABSENT;
}

static frl_status run_sync(frl_job *job) {
    frl_sync_totals copied;
    frl_job_clear(&sweep.source.job);
    return frl_store_sync(&sweep.source.job, &copied, NULL, job->store);
}

static visibility look_at_copy(frl_job *job) {
    frl_artifact artifact;
    const visibility parts[] = {look_at_label(job),
                                seen_as(get_record(job, sweep.record.id, sweep.record.record.json)),
                                seen_as(get_frozen(job, &sweep.frozen)),
                                seen_as(frl_store_head(job, &artifact, sweep.withdrawn.id, &owner))};
    visibility seen = WHOLE;
    for (size_t i = 0; i < COUNT(parts); i++)
        if (seen != PARTIAL && parts[i] != WHOLE) seen = parts[i];
    return seen;
}

static const scenario creating = {"init and put", NULL, put, look_at_artifact, false};
static const scenario putting = {"put", put_public, put, look_at_artifact, false};
static const scenario raising = {"raising a label", put_public, raise_label, look_at_label, false};
static const scenario freezing = {"freeze", put_public, freeze, look_at_receipt, false};
static const scenario tombstoning = {"tombstone", put, tombstone, look_at_tombstone, false};
static const scenario removing = {"remove-blob", put_public, remove_old, look_at_removal, false};
static const scenario collecting = {"gc", make_garbage, run_gc, look_at_garbage, false};
static const scenario reviving = {"a put after gc", make_and_collect_garbage, put_again, look_at_revived,
                                  false};
static const scenario syncing = {"sync", put_public, run_sync, look_at_copy, true};

static frl_status attempt(frl_status (*operation)(frl_job *job), unsigned fault_at, int error) {
    sweep.supply->arm(fault_at, error);
    session store;
    frl_status status = begin_session(&store, &sweep.supply->medium, "store", FRL_STORE_CREATE);
    status = THEN(status, operation(&store.job));
    end_session(&store);
    return status;
}

/* Gives what is wrong, or NULL. */
static const char *inspect(const scenario *s, bool is_acknowledged) {
    sweep.supply->arm(0, 0);
    session store;
    frl_census census;
    visibility seen = s->set_up ? PARTIAL : ABSENT;
    frl_status status = begin_session(&store, &sweep.supply->medium, "store", FRL_STORE_INSPECT);
    if (status == FRL_OK)
        seen = frl_store_check(&store.job, &census, NULL) == FRL_OK ? s->look(&store.job) : PARTIAL;
    else if (status != FRL_STORE_PATH_INVALID)
        seen = PARTIAL;
    end_session(&store);
    if (seen == PARTIAL) return "something partial is visible";
    return is_acknowledged && seen != WHOLE ? "what was acknowledged is lost" : NULL;
}

static void begin(const scenario *s) {
    sweep.supply->medium.erase();
    sweep.may_spare = s == &syncing;
    if (s->set_up) EXPECT(FRL_OK, attempt(s->set_up, 0, 0));
    sweep.answer.json.text = NULL;
}

/* Finishes the work, and cuts the power as soon as it is acknowledged. */
static const char *finish(const scenario *s, outage how) {
    if (sweep.around_last_retry) sweep.around_last_retry(true);
    frl_status status = attempt(s->run, 0, 0);
    if (sweep.around_last_retry) sweep.around_last_retry(false);
    if (status != FRL_OK) return "the retry fails";
    sweep.supply->restart(how, 0);
    return inspect(s, true);
}

/* A binding whose body never came is spared, since nothing tells whose lock guards it. */
static frl_status leave_no_orphan(frl_job *job) {
    frl_gc_totals freed;
    frl_status status = collect(job, &freed);
    bool is_clean = census_of(job).orphaned == freed.spared && freed.spared <= sweep.may_spare;
    return THEN(status, is_clean ? FRL_OK : FRL_STORE_CORRUPT);
}

/* `*was_cut` is false once `at` is past the last write. */
static const char *cut(const scenario *s, bool *was_cut, unsigned at, outage how) {
    sweep.answer.json.text = NULL;
    frl_status status = attempt(s->run, at, 0);
    *was_cut = sweep.supply->has_struck();
    if (status != FRL_OK && !*was_cut) return "it fails with no fault";
    sweep.supply->restart(how, ++sweep.outages);
    return inspect(s, status == FRL_OK);
}

static const char *cut_retries(const scenario *s) {
    sweep.supply->save();
    const char *wrong = NULL;
    bool was_cut = true;
    for (unsigned at = 1; was_cut && !wrong; at++) {
        sweep.supply->restore();
        wrong = cut(s, &was_cut, at, (outage)(next_random(&(uint64_t){sweep.outages}) % (ANY_LOST + 1)));
        if (!wrong) wrong = finish(s, at % 2 ? ALL_LOST : BYTES_LOST);
    }
    return wrong;
}

static const char *sweep_cuts(const scenario *s, bool cuts_retries) {
    static const outage ways[] = {PROCESS_DIES, ALL_LOST, BYTES_LOST, ANY_LOST, ANY_LOST};
    const char *wrong = NULL;
    bool was_cut = true;
    for (unsigned at = 1; was_cut && !wrong; at++) {
        for (size_t i = 0; i < COUNT(ways) && !wrong; i++) {
            begin(s);
            wrong = cut(s, &was_cut, at, ways[i]);
            /* gc must clear up after any cut, and spoil nothing for the retry. */
            if (!wrong && ways[i] != PROCESS_DIES && i % 2 == at % 2 &&
                attempt(leave_no_orphan, 0, 0) != FRL_OK)
                wrong = "gc leaves an orphan";
            /* A dead process leaves the most in the air, and a partial loss the oddest states. */
            bool goes_deeper = cuts_retries && i == (at % 2 ? 0 : COUNT(ways) - 2);
            if (!wrong) wrong = goes_deeper ? cut_retries(s) : finish(s, ALL_LOST);
        }
    }
    return wrong;
}

static void sweep_errors(const scenario *s, int error) {
    bool has_struck = true;
    for (unsigned at = 1; has_struck; at++) {
        begin(s);
        frl_status status = attempt(s->run, at, error);
        has_struck = sweep.supply->has_struck();
        CHECK(status == FRL_OK || (status == FRL_IO_ERROR && has_struck), "%s, call %u: %s", s->name, at,
              frl_status_name(status));
        if (status == FRL_OK)
            sweep.supply->restart(ALL_LOST, at);
        else if (sweep.supply->after_error)
            sweep.supply->after_error(error);
        const char *wrong = inspect(s, status == FRL_OK);
        if (!wrong) wrong = finish(s, ALL_LOST);
        CHECK(!wrong, "%s, call %u: %s", s->name, at, wrong);
    }
}

static inline void prepare_sweeps(const supply *power) {
    static medium in_memory;
    in_memory = WITHOUT_LOCKS;
    in_memory.job_memory = 24 << 10;
    sweep.supply = power;
    sweep.old_bytes = text_of("stored earlier");
    make_sample(&sweep.record, 1, text_of("a"), text_of("b"));
    make_sample(&sweep.frozen, 2, text_of("# Heating\n"), text_of("exit 0\n"));
    make_sample(&sweep.withdrawn, 3, text_of("a"), text_of("b"));
    frl_job *job = &sweep.source.job;
    EXPECT(FRL_OK, begin_session(&sweep.source, &in_memory, "source", FRL_STORE_CREATE));
    EXPECT(FRL_OK, raise_label(job));
    EXPECT(FRL_OK, put(job));
    EXPECT(FRL_OK, freeze(job));
    EXPECT(FRL_OK, put_record(job, sweep.withdrawn.record.json));
    EXPECT(FRL_OK, frl_store_tombstone(job, sweep.withdrawn.id));
}

/* Call prepare_sweeps first. */
static inline void run_sweeps(void) {
    const scenario *scenarios[] = {&creating, &putting,    &raising,  &freezing, &tombstoning,
                                   &removing, &collecting, &reviving, &syncing};
    for (size_t i = 0; i < COUNT(scenarios); i++) {
        const char *wrong = sweep_cuts(scenarios[i], !scenarios[i]->is_long);
        CHECK(!wrong, "%s: %s", scenarios[i]->name, wrong);
        sweep_errors(scenarios[i], ENOSPC);
        sweep_errors(scenarios[i], EIO);
    }
    printf("%lu outages\n", sweep.outages);
}

#endif
