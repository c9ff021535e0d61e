/* Puts a record into a native envelope, and takes it out.
 *
 * Note [text payloads]. An envelope admits only integers within 2^53-1. A record with other numbers travels
 * as a string, in a payload of one member: {"$canonical_json": "<the record, canonical in its own profile>"}.
 */
#include "frl_seal.h"

#include "frl_json.h"
#include "frl_registry.h"
#include "frl_rules.h"
#include "frl_texts.h"
#include "internal/frl_pick.h"

#define TEXT_MEMBER "$canonical_json"

frl_status frli_payload_text(frl_context *cx, frl_json *out, const frl_kind *kind, frl_json payload) {
    *out = (frl_json){NULL, 0};
    if (kind->profile == &frl_profile_safe_integer) return FRL_OK;
    frl_pick member = {.name = TEXT_MEMBER};
    size_t others;
    FRL_REQUIRE(frl_pick_members(cx, &member, 1, &others, payload));
    frl_str text = {NULL, 0};
    if (others == 0) FRL_REQUIRE(frl_pick_string(cx, &text, &member));
    *out = (frl_json){text.text, text.len};
    return FRL_OK;
}

static frl_status set_text(frl_context *cx, frl_members *payload, frl_json record) {
    frl_member *member = FRL_APPEND(cx, *payload);
    if (!member) return FRL_NO_SPACE;
    member->name = frl_str_of(TEXT_MEMBER);
    return frli_quote_in_arena(cx, &member->value, (frl_str){record.text, record.len});
}

static frl_status set_members(frl_context *cx, frl_members *payload, frl_json record) {
    const frl_node *root;
    FRL_REQUIRE(frl_json_open(cx, &root, record));
    if (frl_node_type(root) != FRL_JSON_OBJECT) return FRL_ENVELOPE_PAYLOAD_INVALID;
    for (const frl_node *value = frl_node_first(root); value; value = frl_node_next(value)) {
        size_t cap = frl_node_json(frl_node_name(value)).len;
        char *name = frl_allocate(cx, cap);
        frl_member *member = name ? FRL_APPEND(cx, *payload) : NULL;
        if (!member || !frl_node_string(name, cap, &member->name.len, frl_node_name(value)))
            return FRL_NO_SPACE;
        member->name.text = name;
        member->value = frl_node_json(value);
    }
    return FRL_OK;
}

static void discard(void *user, const char *bytes, size_t len) {
    (void)user, (void)bytes, (void)len;
}

static frl_status set_payload(frl_context *cx, frl_members *payload, const frl_kind *kind, frl_json record) {
    frl_status fits = frl_canon_stream(cx, &frl_profile_safe_integer, discard, NULL, record.text, record.len);
    if (fits == FRL_UNSAFE_NUMBER) return set_text(cx, payload, record);
    FRL_REQUIRE(fits);
    frl_json lookalike; /* A record that would be read back as a text payload must be written as one. */
    FRL_REQUIRE(frli_payload_text(cx, &lookalike, kind, record));
    return lookalike.text ? set_text(cx, payload, record) : set_members(cx, payload, record);
}

frl_status frl_envelope_set_payload(frl_context *cx, frl_artifact_envelope *out, const frl_kind *kind,
                                    frl_json record) {
    out->artifact_kind = frl_str_of(kind->name);
    out->artifact_schema_version = frl_str_of(kind->version);
    out->payload.entries = (frl_members){0};
    frl_json canonical;
    FRL_REQUIRE(frli_canon_in_arena(cx, &canonical, kind->profile, record));
    return frl_set_status(cx, set_payload(cx, &out->payload.entries, kind, canonical));
}

frl_status frl_envelope_payload(frl_context *cx, frl_json *out, const frl_records *records,
                                frl_json envelope) {
    *out = (frl_json){NULL, 0};
    frl_verdict verdict;
    FRL_REQUIRE(frl_record_validate(cx, &verdict, records, "ArtifactEnvelope", NULL, envelope));
    enum { KIND, VERSION, PAYLOAD, PICKS };
    frl_pick picks[PICKS] = {
        {.name = "artifact_kind"}, {.name = "artifact_schema_version"}, {.name = "payload"}};
    FRL_REQUIRE(frl_pick_members(cx, picks, PICKS, NULL, envelope));
    if (verdict.origin == FRL_LEGACY_IMPORT) {
        frl_pick source = {.name = "source_record"};
        FRL_REQUIRE(frl_pick_members(cx, &source, 1, NULL, picks[PAYLOAD].value));
        *out = source.value;
        return FRL_OK;
    }
    frl_str name;
    frl_str version;
    const frl_kind *kind;
    FRL_REQUIRE(frl_pick_string(cx, &name, &picks[KIND]));
    FRL_REQUIRE(frl_pick_string(cx, &version, &picks[VERSION]));
    FRL_REQUIRE(
        frl_set_status(cx, frl_registry_resolve(&kind, records->registry, name, version, FRL_FOR_READING)));
    FRL_REQUIRE(frli_payload_text(cx, out, kind, picks[PAYLOAD].value));
    if (!out->text) *out = picks[PAYLOAD].value;
    return FRL_OK;
}
