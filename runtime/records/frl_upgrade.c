#include "frl_upgrade.h"

#include "frl_classification.h"
#include "frl_record_parse.h"
#include "frl_registry.h"
#include "internal/frl_pick.h"
#include "internal/frl_scratch.h"
#include "internal/layers/frl_result.h"

enum { UUID_LEN = FRL_ID_SIZE(0) - sizeof "_" };

typedef struct reading {
    frl_context *cx;
    const frl_records *records;
    const frl_upgrade_plan *plan;
    frl_verdict stored;
    frl_refusal why; /* Its `error` is copied from the context at the end. */
} reading;

static frl_status refuse(reading *r, frl_status status, const char *member, const char *cause) {
    r->why.cause = cause;
    return frl_fail_at_member(r->cx, status, r->why.text, member, FRL_NO_INDEX);
}

static const frl_upgrade_step *step_from(const frl_upgrade_plan *plan, const frl_kind *kind) {
    for (size_t i = 0; i < plan->step_count; i++)
        if (FRL_EQUALS(frl_str_of(kind->version), plan->steps[i].from)) return &plan->steps[i];
    return NULL;
}

static bool has_same_uuid(frl_str a, frl_str b) {
    return memcmp(a.text + a.len - UUID_LEN, b.text + b.len - UUID_LEN, UUID_LEN) == 0;
}

/* A step that forgets the classification leaves the first of its enum, which is usually "public". */
static frl_status check_identity(reading *r, const frl_verdict *upgraded) {
    const frl_verdict *stored = &r->stored;
    if (stored->id.text && upgraded->id.text && !has_same_uuid(stored->id, upgraded->id))
        return refuse(r, FRL_INVALID_ID, "id", "an upgrade step changed the ID");
    if (stored->has_classification && upgraded->has_classification &&
        !frl_classification_within(stored->classification, upgraded->classification))
        return refuse(r, FRL_CLASSIFICATION_DOWNGRADE, "classification",
                      "an upgrade step lowered the classification");
    return FRL_OK;
}

static frl_status encode(reading *r, frl_verdict *verdict, void *value, char *buf, size_t cap, size_t *len) {
    const frl_kind *kind = verdict->kind;
    frl_status status = kind->lifecycle == FRL_LIFECYCLE_ACTIVE
                            ? frl_record_write(r->cx, verdict, r->records, kind, value, buf, cap, len)
                            : kind->encode(r->cx, value, buf, cap, len);
    r->why = (frl_refusal){.text = {buf, *len <= cap ? *len : 0}, .schema = verdict->schema};
    return status;
}

/* Checks a step's result by encoding it into scratch. */
static frl_status check_result(reading *r, const frl_kind *kind, void *value) {
    frl_verdict verdict = {.kind = kind, .schema = kind->schema};
    size_t cap;
    /* A value that cannot be encoded gives no size. It is encoded again all the same, since the error points
     * into the partial text. */
    if (encode(r, &verdict, value, NULL, 0, &cap) != FRL_NO_SPACE) cap = frl_scratch_room(r->cx) / 2;
    char *buf = frl_scratch_take(r->cx, cap, 1);
    if (!buf) return frl_set_status(r->cx, FRL_NO_SPACE);
    size_t len;
    FRL_REQUIRE(encode(r, &verdict, value, buf, cap, &len));
    return check_identity(r, &verdict);
}

static frl_status run_step(reading *r, const frl_upgrade_step *step, const frl_kind *to, void *out,
                           const void *in) {
    frl_status status = step->run(r->cx, out, in);
    if (status != FRL_OK) return refuse(r, status, NULL, "an upgrade step failed");
    frl_mark mark = frl_context_mark(r->cx);
    frl_refusal of_record = r->why;
    FRL_REQUIRE(check_result(r, to, out));
    frl_scratch_release(r->cx, mark);
    r->why = of_record;
    return FRL_OK;
}

static frl_status read_and_upgrade(reading *r, void *out, const char *version, frl_json json) {
    const frl_upgrade_plan *plan = r->plan;
    const frl_registry *registry = r->records->registry;
    const frl_kind *active =
        frl_registry_entry(registry, frl_str_of(plan->kind), frl_str_of(plan->active_version));
    if (!active || active->lifecycle != FRL_LIFECYCLE_ACTIVE || active->size != plan->size)
        return refuse(r, FRL_UNKNOWN_KIND, NULL,
                      "the struct is not that of an active version of this registry");

    void *value = out;
    frl_status status = frli_record_parse(r->cx, &r->stored, &value, r->records, plan->kind, version, json);
    r->why.schema = r->stored.schema;
    FRL_REQUIRE(status);
    /* No step runs twice, so counting them also stops a plan that has a cycle. */
    size_t steps_left = plan->step_count;
    for (const frl_kind *kind = r->stored.kind; kind != active; steps_left--) {
        const frl_upgrade_step *step = steps_left > 0 ? step_from(plan, kind) : NULL;
        kind = step ? frl_registry_entry(registry, frl_str_of(plan->kind), frl_str_of(step->to)) : NULL;
        if (!kind)
            return refuse(r, FRL_UNSUPPORTED_MAJOR, "schema_version",
                          "no upgrade steps lead from this version to the active one");
        void *next = kind == active ? memset(out, 0, plan->size) : frl_allocate(r->cx, kind->size);
        if (!next) return frl_set_status(r->cx, FRL_NO_SPACE);
        FRL_REQUIRE(run_step(r, step, kind, next, value));
        value = next;
    }
    return frl_set_status(r->cx, FRL_OK);
}

frl_status frl_record_read(frl_context *cx, void *out, frl_refusal *why, const frl_records *records,
                           const frl_upgrade_plan *plan, const char *version, frl_json json) {
    frl_mark mark = frl_context_mark(cx);
    reading r = {.cx = cx, .records = records, .plan = plan, .why.text = json};
    frl_status status = read_and_upgrade(&r, out, version, json);
    if (status == FRL_OK) return FRL_OK;
    memset(out, 0, plan->size);
    frl_context_release(cx, mark);
    r.why.error = cx->error;
    if (why) *why = r.why;
    return status;
}
