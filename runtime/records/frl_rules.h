/* The rules of the bootstrap kinds, and what they share. */
#ifndef FRL_RULES_H
#define FRL_RULES_H

#include "frl_rule.h"
#include "internal/layers/frl_result.h"

extern const frl_rule frli_bootstrap_rules[];

frl_status frli_check_envelope(const frl_subject *subject);
frl_status frli_check_receipt(const frl_subject *subject);

/* Where an envelope and a grant keep their own digest. */
extern const char *const frli_envelope_digest_path[];
extern const char *const frli_grant_digest_path[];

/* Whether `stated` is the record digest of `part`, less the member at `without` unless that is NULL. */
frl_status frli_digest_holds(const frl_subject *subject, bool *holds, frl_str stated, frl_json part,
                             const char *const *without);

/* Resolves for reading what the members "artifact_kind" and "artifact_schema_version" name. */
frl_status frli_resolve_target(const frl_subject *subject, const frl_kind **target, frl_str name,
                               frl_str version);

/* The record that a payload for `kind` holds as a string; `out->text` is NULL if the payload is the record
 * itself. See note [text payloads]. */
frl_status frli_payload_text(frl_context *cx, frl_json *out, const frl_kind *kind, frl_json payload);

bool frli_is_among(frl_str text, const frl_str *items, size_t count);

#endif
