#include "frl_seal.h"

#include "frl_registry.h"
#include "frl_rules.h"

typedef struct unsealed {
    const char *kind;
    void *value;
    frl_str *digest;         /* Within `value`. */
    const char *const *path; /* To the same member in its text. */
} unsealed;

static frl_status seal(frl_context *cx, frl_verdict *out, const frl_records *records, unsealed record,
                       char *buf, size_t cap, size_t *len) {
    *out = (frl_verdict){0};
    *len = 0;
    const frl_kind *kind;
    FRL_REQUIRE(frl_set_status(cx, frl_registry_resolve(&kind, records->registry, frl_str_of(record.kind),
                                                        (frl_str){NULL, 0}, FRL_FOR_WRITING)));
    out->schema = kind->schema;

    /* The encoder needs a well-formed digest, so the text to be hashed gets one of all zeros. */
    frl_digest digest = {.algorithm = records->algorithm};
    frl_digest_text *formatted = frl_allocate(cx, sizeof *formatted);
    if (!formatted) return frl_set_status(cx, FRL_NO_SPACE);
    *formatted = frl_digest_format(&digest);
    *record.digest = (frl_str){formatted->text, formatted->len};
    FRL_REQUIRE(kind->encode(cx, record.value, buf, cap, len));
    FRL_REQUIRE(frl_digest_record_without(cx, &digest, records->ports, records->algorithm, kind->profile,
                                          (frl_json){buf, *len}, record.path));
    *formatted = frl_digest_format(&digest);
    return frl_record_write(cx, out, records, kind, record.value, buf, cap, len);
}

frl_status frl_seal_envelope(frl_context *cx, frl_verdict *out, const frl_records *records,
                             frl_artifact_envelope *envelope, char *buf, size_t cap, size_t *len) {
    envelope->integrity.algorithm = records->algorithm == FRL_SHA256
                                        ? FRL_ARTIFACT_ENVELOPE_INTEGRITY_ALGORITHM_SHA256
                                        : FRL_ARTIFACT_ENVELOPE_INTEGRITY_ALGORITHM_BLAKE2B_256;
    unsealed record = {"ArtifactEnvelope", envelope, &envelope->integrity.digest, frli_envelope_digest_path};
    return seal(cx, out, records, record, buf, cap, len);
}

frl_status frl_seal_grant(frl_context *cx, frl_verdict *out, const frl_records *records,
                          frl_capability_grant_spec *grant, char *buf, size_t cap, size_t *len) {
    unsealed record = {"CapabilityGrantSpec", grant, &grant->grant_digest, frli_grant_digest_path};
    return seal(cx, out, records, record, buf, cap, len);
}
