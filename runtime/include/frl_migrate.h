/* Wraps one legacy record in an envelope, and unwraps it. Neither reads a clock or draws entropy. */
#ifndef FRL_MIGRATE_H
#define FRL_MIGRATE_H

#include "frl_record.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FRL_ENVELOPE_ID_SIZE FRL_ID_SIZE(sizeof "rec" - 1)

/* The envelope that would replace a legacy record. Its texts lie in the arena or in the record. */
typedef struct frl_proposal {
    frl_json envelope; /* Canonical. */
    frl_json source;   /* The record in canonical form. */
    frl_str key;
    char id[FRL_ENVELOPE_ID_SIZE];
    frl_digest source_digest, envelope_digest;

    /* These two also hold after a failure. */
    bool is_valid_source;     /* Whether the record fits its adapter. */
    const frl_schema *schema; /* For frl_error_format, with the record's text. */
} frl_proposal;

/* `source_path.len` is 0 if there is none. Digests use `records->algorithm`. Beside the codes of validation,
 * it fails with FRL_UNKNOWN_LEGACY_KIND or FRL_LEGACY_SCOPE_MISSING, and then keeps no memory. */
FRL_NODISCARD frl_status frl_migrate(frl_context *cx, frl_proposal *out, const frl_records *records,
                                     const char *kind, frl_json record, frl_str source_path);

/* Memory that always suffices to migrate `len` bytes, and then to roll the envelope back. */
size_t frl_migrate_memory(const frl_registry *registry, size_t len, size_t path_len);

/* Validates the envelope, and points `record` at the source record within it. FRL_ROLLBACK_UNSUPPORTED if the
 * envelope is native. */
FRL_NODISCARD frl_status frl_rollback(frl_context *cx, frl_json *record, const frl_records *records,
                                      frl_json envelope);

#ifdef __cplusplus
}
#endif

#endif
