/* Finishes the records that carry their own digest. */
#ifndef FRL_SEAL_H
#define FRL_SEAL_H

#include "frl_artifact_envelope.h"
#include "frl_capability_grant_spec.h"
#include "frl_record.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each fills in the digest, with `records->algorithm` and in the arena, and then does as frl_record_write. */

FRL_NODISCARD frl_status frl_seal_envelope(frl_context *cx, frl_verdict *out, const frl_records *records,
                                           frl_artifact_envelope *envelope, char *buf, size_t cap,
                                           size_t *len);

FRL_NODISCARD frl_status frl_seal_grant(frl_context *cx, frl_verdict *out, const frl_records *records,
                                        frl_capability_grant_spec *grant, char *buf, size_t cap, size_t *len);

#ifdef __cplusplus
}
#endif

#endif
