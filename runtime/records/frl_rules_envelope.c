#include "frl_rules.h"

#include "frl_artifact_envelope.h"
#include "frl_classification.h"
#include "internal/frl_pick.h"
#include "internal/layers/frl_adapter.h"

const char *const frli_envelope_digest_path[] = {"integrity", "digest", NULL};

/* The payload of an import. A string's `text` is NULL if it is absent or of another type. */
typedef struct legacy_payload {
    frl_str kind, key, digest, path;
    frl_json source;
} legacy_payload;

static frl_status check_integrity(const frl_subject *subject, const frl_artifact_envelope *envelope) {
    frl_str stated = envelope->integrity.digest;
    bool holds;
    FRL_REQUIRE(frli_digest_holds(subject, &holds, stated, subject->json, frli_envelope_digest_path));
    frl_digest digest;
    bool names_sha256 = envelope->integrity.algorithm == FRL_ARTIFACT_ENVELOPE_INTEGRITY_ALGORITHM_SHA256;
    if (holds && frl_digest_parse(&digest, stated) == FRL_OK &&
        names_sha256 == (digest.algorithm == FRL_SHA256))
        return FRL_OK;
    return frl_blame(subject, "integrity", FRL_INTEGRITY_MISMATCH);
}

/* Validates a record that lies within the subject's text, and reports its faults as the subject's. */
static frl_status check_inner(const frl_subject *subject, frl_verdict *inner, const frl_kind *kind,
                              frl_json json) {
    frl_status status = frl_record_validate_as(subject->cx, inner, subject->records, kind, json);
    if (status != FRL_OK) {
        subject->cx->error.offset += (size_t)(json.text - subject->json.text);
        subject->verdict->schema = inner->schema;
    }
    return status;
}

static frl_status check_native(const frl_subject *subject, const frl_kind *target, frl_json payload) {
    frl_verdict inner;
    frl_json text;
    FRL_REQUIRE(frli_payload_text(subject->cx, &text, target, payload));
    FRL_REQUIRE(text.text
                    ? frl_blame(subject, "payload",
                                frl_record_validate_as(subject->cx, &inner, subject->records, target, text))
                    : check_inner(subject, &inner, target, payload));
    if (inner.has_classification &&
        !frl_classification_within(inner.classification, subject->verdict->classification))
        return frl_blame(subject, "classification", FRL_CLASSIFICATION_DOWNGRADE);
    return FRL_OK;
}

static frl_status read_legacy(frl_context *cx, legacy_payload *out, bool *has_form, frl_json payload) {
    enum { KIND, KEY, DIGEST, PATH, SOURCE, MEMBERS };
    frl_pick picks[MEMBERS] = {
        {.name = "legacy_kind"}, {.name = "legacy_key"},    {.name = "source_digest"},
        {.name = "source_path"}, {.name = "source_record"},
    };
    size_t others;
    FRL_REQUIRE(frl_pick_members(cx, picks, MEMBERS, &others, payload));
    FRL_REQUIRE(frl_pick_string(cx, &out->kind, &picks[KIND]));
    FRL_REQUIRE(frl_pick_string(cx, &out->key, &picks[KEY]));
    FRL_REQUIRE(frl_pick_string(cx, &out->digest, &picks[DIGEST]));
    FRL_REQUIRE(frl_pick_string(cx, &out->path, &picks[PATH]));
    out->source = picks[SOURCE].value;
    bool lacks_path = !picks[PATH].at || FRL_EQUALS(picks[PATH].value, "null");
    *has_form = others == 0 && out->key.len > 0 && (lacks_path || out->path.len > 0) && picks[SOURCE].at &&
                *out->source.text == '{';
    return FRL_OK;
}

static frl_status check_agreement(const frl_subject *subject, bool *agrees, const frl_adapter *adapter,
                                  const legacy_payload *legacy) {
    const frl_artifact_envelope *envelope = subject->value;
    frl_pick key_member = {.name = adapter->key_member};
    frl_str key;
    FRL_REQUIRE(frl_pick_members(subject->cx, &key_member, 1, NULL, legacy->source));
    FRL_REQUIRE(frl_pick_string(subject->cx, &key, &key_member));
    FRL_REQUIRE(frli_digest_holds(subject, agrees, legacy->digest, legacy->source, NULL));
    *agrees = *agrees && FRL_EQUALS(legacy->kind, adapter->kind) &&
              (legacy->path.text || !adapter->is_scoped) && frli_is_among(legacy->key, &key, 1) &&
              frli_is_among(legacy->key, envelope->aliases.items, envelope->aliases.count) &&
              frli_is_among(legacy->digest, envelope->input_digests.items, envelope->input_digests.count);
    return FRL_OK;
}

static frl_status check_legacy(const frl_subject *subject, const frl_kind *target, frl_json payload) {
    const frl_adapter *adapter = frl_adapter_find(frl_str_of(target->name));
    if (!adapter) return frl_blame(subject, "artifact_kind", FRL_ENVELOPE_TARGET_INVALID);
    legacy_payload legacy;
    bool is_sound;
    FRL_REQUIRE(read_legacy(subject->cx, &legacy, &is_sound, payload));
    if (is_sound) FRL_REQUIRE(check_agreement(subject, &is_sound, adapter, &legacy));
    if (!is_sound) return frl_blame(subject, "payload", FRL_ENVELOPE_PAYLOAD_INVALID);
    frl_verdict inner;
    FRL_REQUIRE(check_inner(subject, &inner, target, legacy.source));

    char id[FRL_ENVELOPE_ID_SIZE];
    frl_status status = frl_adapter_id(id, subject->records->ports, adapter, legacy.key, legacy.path);
    if (status == FRL_OK && !FRL_EQUALS(subject->verdict->id, id)) status = FRL_INVALID_ID;
    return frl_blame(subject, "id", status);
}

frl_status frli_check_envelope(const frl_subject *subject) {
    const frl_artifact_envelope *envelope = subject->value;
    FRL_REQUIRE(check_integrity(subject, envelope));
    const frl_kind *target;
    FRL_REQUIRE(
        frli_resolve_target(subject, &target, envelope->artifact_kind, envelope->artifact_schema_version));
    bool is_import = subject->verdict->origin == FRL_LEGACY_IMPORT;
    if (FRL_EQUALS(envelope->artifact_kind, "ArtifactEnvelope") ||
        is_import != (target->compatibility == FRL_COMPATIBILITY_LEGACY_ADAPTER))
        return frl_blame(subject, "artifact_kind", FRL_ENVELOPE_TARGET_INVALID);

    /* The struct holds a copy of the payload, but an error must point into the input. */
    frl_pick payload = {.name = "payload"};
    FRL_REQUIRE(frl_pick_members(subject->cx, &payload, 1, NULL, subject->json));
    return is_import ? check_legacy(subject, target, payload.value)
                     : check_native(subject, target, payload.value);
}
