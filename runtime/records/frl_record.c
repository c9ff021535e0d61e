/* The checks of a record, in their order. */
#include "frl_record.h"

#include "frl_classification.h"
#include "frl_record_parse.h"
#include "frl_registry.h"
#include "frl_registry_parts.h"
#include "frl_rule_search.h"
#include "internal/frl_pick.h"
#include "internal/frl_token.h"
#include "internal/layers/frl_record_header.h"
#include "internal/layers/frl_result.h"
#include "internal/layers/frl_size.h"

/* In the order of FRL_HEADER_PICKS. */
enum { KIND, VERSION, CLASSIFICATION, ID, ORIGIN, HEADER_MEMBERS };

/* The caller gives `entry`, or else any of `name` and `version`. */
typedef struct request {
    const frl_kind *entry;
    const char *name, *version;
    void **value; /* As for frli_record_parse; or NULL. */
    bool is_header_only;
} request;

typedef struct validation {
    frl_subject subject;
    const frl_profile *profile; /* The kind's; the default until the kind is known. */
    frl_pick picks[HEADER_MEMBERS];
    frl_str header[HEADER_MEMBERS];
} validation;

static frl_status read_header(validation *v) {
    FRL_REQUIRE(frl_pick_members(v->subject.cx, v->picks, HEADER_MEMBERS, NULL, v->subject.json));
    for (size_t i = 0; i < HEADER_MEMBERS; i++)
        FRL_REQUIRE(frl_pick_string(v->subject.cx, &v->header[i], &v->picks[i]));
    return FRL_OK;
}

static frl_status resolve(validation *v, request asked) {
    const frl_subject *subject = &v->subject;
    const frl_registry *registry = subject->records->registry;
    frl_str name = asked.name ? frl_str_of(asked.name) : v->header[KIND];
    frl_str version = asked.version ? frl_str_of(asked.version) : v->header[VERSION];
    if (!name.text) return frl_blame(subject, "kind", FRL_MISSING_DISCRIMINATOR);

    /* The usual case needs one look-up. */
    if (!asked.name && version.text &&
        frl_registry_resolve(&subject->verdict->kind, registry, name, version, FRL_FOR_READING) == FRL_OK)
        return FRL_OK;

    const frl_kind *known = frl_registry_find(registry, name);
    if (known) v->profile = known->profile;
    bool takes_active = asked.name && !asked.version && (!known || !known->has_version);
    if (takes_active)
        version = (frl_str){NULL, 0};
    else if (!version.text)
        return frl_blame(subject, "schema_version", FRL_MISSING_DISCRIMINATOR);
    frl_status status =
        frl_registry_resolve(&subject->verdict->kind, registry, name, version, FRL_FOR_READING);
    if (status == FRL_UNKNOWN_KIND) {
        frl_fail_at_member(subject->cx, status, subject->json, asked.name ? NULL : "kind", FRL_NO_INDEX);
        if (registry->omits_bootstrap) subject->cx->error.cause = FRL_CAUSE_OWN_KINDS_ONLY;
        return status;
    }
    return asked.version ? frl_set_status(subject->cx, status) : frl_blame(subject, "schema_version", status);
}

static frl_status check_discriminators(const validation *v, const frl_kind *kind) {
    if (kind->has_version && !FRL_EQUALS(v->header[VERSION], kind->version))
        return frl_blame(&v->subject, "schema_version", FRL_DISCRIMINATOR_MISMATCH);
    if (kind->has_kind && !FRL_EQUALS(v->header[KIND], kind->name))
        return frl_blame(&v->subject, "kind", FRL_DISCRIMINATOR_MISMATCH);
    return FRL_OK;
}

static frl_status check_schema(validation *v, const frl_kind *kind, bool needs_value, void **kept) {
    frl_subject *subject = &v->subject;
    subject->verdict->schema = kind->schema;
    if (!needs_value && !kept) return kind->validate(subject->cx, subject->json.text, subject->json.len);
    void *value =
        kept && kind->lifecycle == FRL_LIFECYCLE_ACTIVE ? *kept : frl_allocate(subject->cx, kind->size);
    if (!value) return frl_set_status(subject->cx, FRL_NO_SPACE);
    if (kept) *kept = value;
    subject->value = value;
    return kind->parse(subject->cx, value, subject->json.text, subject->json.len);
}

static frl_status check_entry(validation *v, const frl_kind *kind) {
    frl_verdict *verdict = v->subject.verdict;
    verdict->has_classification =
        frl_classification_parse(&verdict->classification, v->header[CLASSIFICATION]) == FRL_OK;
    if (kind->classifications &&
        !(verdict->has_classification && kind->classifications >> verdict->classification & 1))
        return frl_blame(&v->subject, "classification", FRL_CLASSIFICATION_MISMATCH);
    if (!kind->id_prefix) return FRL_OK;
    verdict->id = v->header[ID];
    verdict->origin = FRL_EQUALS(v->header[ORIGIN], "legacy_import") ? FRL_LEGACY_IMPORT : FRL_NATIVE;
    return frl_blame(&v->subject, "id", frl_id_check(verdict->id, kind->id_prefix, verdict->origin));
}

/* Called after any failure. If the text is not even strict JSON, that error replaces the one found. */
static frl_status blame_text_first(const validation *v) {
    frl_context *cx = v->subject.cx;
    frl_error later = cx->error;
    frl_scan s;
    const char *p = frl_begin(&s, cx, v->subject.json.text, v->subject.json.len);
    frl_restrict(&s, v->profile->admits);
    if (frl_finish(&s, p ? frl_skip(&s, p) : NULL) == FRL_OK) cx->error = later;
    return cx->error.status;
}

static frl_status check_rules(const frl_subject *subject) {
    frli_rule_search search = {.records = subject->records, .kind = subject->verdict->kind};
    frl_mark mark = frl_context_mark(subject->cx);
    for (const frl_rule *rule; (rule = frli_rule_next(&search));) {
        if (rule->check) FRL_REQUIRE(rule->check(subject));
        frl_context_release(subject->cx, mark);
    }
    return FRL_OK;
}

static frl_status run_checks(validation *v, request asked) {
    frl_verdict *verdict = v->subject.verdict;
    const frl_records *records = v->subject.records;
    const frl_kind *expected =
        asked.name ? frl_registry_find(records->registry, frl_str_of(asked.name)) : asked.entry;
    verdict->kind = asked.entry;
    v->profile = expected ? expected->profile : &frl_profile_safe_integer;

    frl_status status = read_header(v);
    if (status == FRL_OK && !asked.entry) status = resolve(v, asked);
    if (status != FRL_OK) return blame_text_first(v);

    v->profile = verdict->kind->profile;
    frli_rule_cover cover = frli_rule_cover_of(records, verdict->kind);
    if (cover == FRL_RULES_MISSING) {
        v->subject.cx->error = (frl_error){.status = FRL_INTERNAL_ERROR, .cause = FRL_CAUSE_RULE_MISSING};
        return FRL_INTERNAL_ERROR;
    }
    if (check_discriminators(v, verdict->kind) != FRL_OK) return blame_text_first(v);
    if (asked.is_header_only) return check_entry(v, verdict->kind);
    if (check_schema(v, verdict->kind, cover == FRL_RULES_CHECK, asked.value) != FRL_OK)
        return blame_text_first(v);
    FRL_REQUIRE(check_entry(v, verdict->kind));
    return cover == FRL_RULES_CHECK ? check_rules(&v->subject) : FRL_OK;
}

static frl_status validate(frl_context *cx, frl_verdict *out, const frl_records *records, request asked,
                           frl_json json) {
    *out = (frl_verdict){0};
    if (json.len > (records->max_size ? records->max_size : FRL_DEFAULT_RECORD_SIZE))
        return frl_set_status(cx, FRL_LIMIT_EXCEEDED);
    validation v = {
        .subject = {cx, records, out, json, NULL},
        .picks = {FRL_HEADER_PICKS},
    };
    frl_mark mark = frl_context_mark(cx);
    frl_status status = run_checks(&v, asked);
    if (status == FRL_OK && asked.value) return frl_set_status(cx, FRL_OK);
    frl_context_release(cx, mark);
    if (status == FRL_OK) {
        /* An ID with escapes was unescaped into the memory that was just released, so pick it again. */
        bool is_escaped = out->id.text && out->id.len + 2 != v.picks[ID].value.len;
        return frl_set_status(cx, is_escaped ? frl_pick_string(cx, &out->id, &v.picks[ID]) : FRL_OK);
    }
    out->id = (frl_str){NULL, 0};
    if (cx->error.status != status)
        frl_set_status(cx, status); /* A rule may fail without setting the error. */
    if (frl_is_quarantined(status) &&
        frl_digest_blob(&out->blob, records->ports, records->algorithm, json.text, json.len) != FRL_OK)
        return frl_set_status(cx, FRL_INTERNAL_ERROR);
    return status;
}

frl_status frl_record_validate(frl_context *cx, frl_verdict *out, const frl_records *records,
                               const char *kind, const char *version, frl_json json) {
    return validate(cx, out, records, (request){.name = kind, .version = version}, json);
}

frl_status frli_record_parse(frl_context *cx, frl_verdict *out, void **value, const frl_records *records,
                             const char *kind, const char *version, frl_json json) {
    return validate(cx, out, records, (request){.name = kind, .version = version, .value = value}, json);
}

frl_status frl_record_validate_as(frl_context *cx, frl_verdict *out, const frl_records *records,
                                  const frl_kind *kind, frl_json json) {
    return validate(cx, out, records, (request){.entry = kind}, json);
}

frl_status frl_record_check_header(frl_context *cx, frl_verdict *out, const frl_records *records,
                                   const char *kind, const char *version, frl_json header) {
    return validate(cx, out, records, (request){.name = kind, .version = version, .is_header_only = true},
                    header);
}

bool frl_kind_has_check(const frl_records *records, const frl_kind *kind) {
    return frli_rule_cover_of(records, kind) == FRL_RULES_CHECK;
}

bool frl_is_quarantined(frl_status status) {
    return status == FRL_UNKNOWN_KIND || status == FRL_UNSUPPORTED_MAJOR;
}

size_t frl_record_memory(const frl_registry *registry, size_t len) {
    size_t largest = 0;
    const frl_registry *part;
    for (size_t p = 0; (part = frli_registry_part(registry, p)); p++) {
        for (size_t i = 0; i < part->count; i++) {
            size_t needed = frl_size_sum(part->kinds[i].size, part->kinds[i].memory(len));
            if (needed > largest) largest = needed;
        }
    }
    /* An envelope and its payload are parsed at once. Each may unescape strings and sort paths. */
    size_t strings = frl_size_sum(frl_size_product(2, len), HEADER_MEMBERS * (size_t)FRL_ALIGNMENT_MEMORY);
    return frl_size_sum(frl_size_product(2, frl_size_sum(largest, strings)), FRL_DIGEST_WITHOUT_MEMORY(len));
}
