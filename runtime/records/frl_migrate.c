#include "frl_migrate.h"

#include "frl_classification.h"
#include "frl_seal.h"
#include "frl_texts.h"
#include "internal/frl_pick.h"
#include "internal/layers/frl_adapter.h"
#include "internal/layers/frl_result.h"
#include "internal/layers/frl_size.h"

enum { KEY, CREATED, REVIEWED, PICKS };
enum { LONGEST_ESCAPE = 6, FIXED_TEXT = 1024 };

/* An envelope repeats the key twice, and the time once. */
static size_t envelope_size(size_t len, size_t path_len) {
    return frl_size_sum(frl_size_product(3, len),
                        frl_size_sum(frl_size_product(LONGEST_ESCAPE, path_len), FIXED_TEXT));
}

size_t frl_migrate_memory(const frl_registry *registry, size_t len, size_t path_len) {
    size_t size = envelope_size(len, path_len);
    return frl_size_sum(frl_size_product(3, size), frl_record_memory(registry, size));
}

static frl_status add_string(frl_context *cx, frl_members *payload, const char *name, frl_str value) {
    frl_member *member = &payload->items[payload->count++];
    member->name = frl_str_of(name);
    return frli_quote_in_arena(cx, &member->value, value);
}

static frl_status join(frl_context *cx, frl_str *text, const char *ending) {
    size_t len = text->len + strlen(ending);
    char *joined = frl_allocate(cx, len + 1);
    if (!joined) return FRL_NO_SPACE;
    memcpy(joined, text->text, text->len);
    memcpy(joined + text->len, ending, len - text->len + 1);
    *text = (frl_str){joined, len};
    return FRL_OK;
}

/* The envelope's created_at. The legacy schemas are closed, so a member's presence tells the record's kind.
 */
static frl_status creation_time(frl_context *cx, frl_str *out, const frl_pick *picks) {
    if (picks[REVIEWED].at) {
        FRL_REQUIRE(frl_pick_string(cx, out, &picks[REVIEWED]));
        return join(cx, out, "T00:00:00Z");
    }
    if (!picks[CREATED].at) {
        *out = frl_str_of("1970-01-01T00:00:00Z");
        return FRL_OK;
    }
    FRL_REQUIRE(frl_pick_string(cx, out, &picks[CREATED]));
    const frl_str utc = frl_str_of("+00:00");
    if (out->len < utc.len || memcmp(out->text + out->len - utc.len, utc.text, utc.len) != 0) return FRL_OK;
    out->len -= utc.len;
    return join(cx, out, "Z");
}

static frl_status wrap(frl_context *cx, frl_proposal *out, const frl_records *records,
                       const frl_adapter *adapter, const frl_pick *picks, frl_str source_path) {
    frl_digest_text formatted = frl_digest_format(&out->source_digest);
    frl_str source_digest = {formatted.text, formatted.len};
    frl_member members[5] = {{frl_str_of("legacy_key"), picks[KEY].value},
                             {frl_str_of("source_record"), out->source}};
    frl_artifact_envelope envelope = {
        .id = frl_str_of(out->id),
        .id_origin = FRL_ARTIFACT_ENVELOPE_ID_ORIGIN_LEGACY_IMPORT,
        .artifact_kind = frl_str_of(adapter->kind),
        .artifact_schema_version = frl_str_of("1.0.0"),
        .producer_actor_id = frl_str_of("legacy_adapter"),
        .retention = frl_str_of(adapter->retention),
        .input_digests = {.items = &source_digest, .count = 1},
        .aliases = {.items = &out->key, .count = 1},
        .payload.entries = {.items = members, .count = 2},
    };
    frl_str classification = frl_str_of(frl_classification_name(adapter->classification));
    if (!frl_artifact_envelope_classification_from_name(&envelope.classification, classification.text,
                                                        classification.len))
        return FRL_INTERNAL_ERROR;
    FRL_REQUIRE(creation_time(cx, &envelope.created_at, picks));
    FRL_REQUIRE(add_string(cx, &envelope.payload.entries, "legacy_kind", envelope.artifact_kind));
    FRL_REQUIRE(add_string(cx, &envelope.payload.entries, "source_digest", source_digest));
    if (source_path.len > 0)
        FRL_REQUIRE(add_string(cx, &envelope.payload.entries, "source_path", source_path));

    size_t cap = envelope_size(out->source.len, source_path.len);
    char *text = frl_allocate(cx, cap);
    if (!text) return FRL_NO_SPACE;
    frl_verdict verdict;
    frl_status status = frl_seal_envelope(cx, &verdict, records, &envelope, text, cap, &out->envelope.len);
    out->envelope.text = text;
    out->schema = verdict.schema;
    return status == FRL_OK ? frl_digest_parse(&out->envelope_digest, envelope.integrity.digest) : status;
}

static frl_status propose(frl_context *cx, frl_proposal *out, const frl_records *records,
                          const frl_adapter *adapter, frl_json record, frl_str source_path) {
    frl_pick picks[PICKS] = {
        {.name = adapter->key_member}, {.name = "created_at"}, {.name = "last_reviewed"}};
    FRL_REQUIRE(frl_pick_members(cx, picks, PICKS, NULL, record));
    FRL_REQUIRE(frl_pick_string(cx, &out->key, &picks[KEY]));
    FRL_REQUIRE(frl_adapter_id(out->id, records->ports, adapter, out->key, source_path));
    char *canonical = frl_allocate(cx, record.len);
    if (!canonical) return FRL_NO_SPACE;
    out->source.text = canonical;
    FRL_REQUIRE(frl_canon(cx, &frl_profile_safe_integer, canonical, record.len, &out->source.len, record.text,
                          record.len));
    FRL_REQUIRE(
        frl_digest_blob(&out->source_digest, records->ports, records->algorithm, canonical, out->source.len));

    frl_status status = wrap(cx, out, records, adapter, picks, source_path);
    /* The error's offset must lie in the legacy record. Only its created_at can break the envelope's schema.
     */
    bool blames_time = status == FRL_SCHEMA_VALIDATION && picks[CREATED].at;
    cx->error.offset = blames_time ? (size_t)(picks[CREATED].value.text - record.text) : 0;
    return status;
}

frl_status frl_migrate(frl_context *cx, frl_proposal *out, const frl_records *records, const char *kind,
                       frl_json record, frl_str source_path) {
    *out = (frl_proposal){0};
    const frl_adapter *adapter = frl_adapter_find(frl_str_of(kind));
    if (!adapter) return frl_set_status(cx, FRL_UNKNOWN_LEGACY_KIND);
    frl_verdict verdict;
    frl_status status = frl_record_validate(cx, &verdict, records, kind, "1.0.0", record);
    out->schema = verdict.schema;
    if (status != FRL_OK) return status;

    out->is_valid_source = true;
    frl_mark mark = frl_context_mark(cx);
    status = propose(cx, out, records, adapter, record, source_path);
    if (status != FRL_OK) frl_context_release(cx, mark);
    return cx->error.status == status ? status : frl_set_status(cx, status);
}

frl_status frl_rollback(frl_context *cx, frl_json *record, const frl_records *records, frl_json envelope) {
    *record = (frl_json){NULL, 0};
    frl_verdict verdict;
    FRL_REQUIRE(frl_record_validate(cx, &verdict, records, "ArtifactEnvelope", NULL, envelope));
    if (verdict.origin != FRL_LEGACY_IMPORT) return frl_set_status(cx, FRL_ROLLBACK_UNSUPPORTED);
    frl_pick payload = {.name = "payload"};
    frl_pick source = {.name = "source_record"};
    FRL_REQUIRE(frl_pick_members(cx, &payload, 1, NULL, envelope));
    FRL_REQUIRE(frl_pick_members(cx, &source, 1, NULL, payload.value));
    *record = source.value;
    return FRL_OK;
}
