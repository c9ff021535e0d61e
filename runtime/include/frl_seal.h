/* Puts a record into an envelope, and finishes the records that carry their own digest. */
#ifndef FRL_SEAL_H
#define FRL_SEAL_H

#include "frl_artifact_envelope.h"
#include "frl_capability_grant_spec.h"
#include "frl_record.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Sets the envelope's payload, `artifact_kind` and `artifact_schema_version`, in the arena. A record whose
 * numbers an envelope does not admit goes in as a string. Sealing validates the record. */
FRL_NODISCARD frl_status frl_envelope_set_payload(frl_context *cx, frl_artifact_envelope *out,
                                                  const frl_kind *kind, frl_json record);

/* Validates the envelope, and gives the record in it. That points into `envelope`, or into the arena. */
FRL_NODISCARD frl_status frl_envelope_payload(frl_context *cx, frl_json *out, const frl_records *records,
                                              frl_json envelope);

/* Each of these fills in the digest, with `records->algorithm` and in the arena, and then does as
 * frl_record_write. */

FRL_NODISCARD frl_status frl_seal_envelope(frl_context *cx, frl_verdict *out, const frl_records *records,
                                           frl_artifact_envelope *envelope, char *buf, size_t cap,
                                           size_t *len);

FRL_NODISCARD frl_status frl_seal_grant(frl_context *cx, frl_verdict *out, const frl_records *records,
                                        frl_capability_grant_spec *grant, char *buf, size_t cap, size_t *len);

#ifdef __cplusplus
}
#endif

#endif
