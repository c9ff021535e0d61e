/* Validates records against a registry: their header, schema, classification, ID and further rules. */
#ifndef FRL_RECORD_H
#define FRL_RECORD_H

#include "frl_digest.h"
#include "frl_id.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FRL_DEFAULT_RECORD_SIZE (16U << 20)

struct frl_rule;

/* All that record operations depend on. It is only read, so threads may share it. */
typedef struct frl_records {
    const frl_registry *registry;
    const frl_ports *ports;
    /* A NULL-terminated array of rule lists (frl_rule.h), or NULL. They apply beside the rules of the
     * bootstrap kinds and those of the registry. A policy kind is FRL_INTERNAL_ERROR unless frl_policy_rules
     * is among them, so forgetting that list skips no check. */
    const struct frl_rule *const *rules;
    frl_algorithm algorithm; /* Of the digests that are made here. Those in records name their own. */
    uint32_t max_size;       /* Of a record, in bytes; 0 for FRL_DEFAULT_RECORD_SIZE. */
} frl_records;

/* What validation has found out. */
typedef struct frl_verdict {
    const frl_kind *kind; /* NULL until it is resolved. */
    frl_str id;           /* If the kind has typed IDs. Points into the text, or the arena; has no NUL. */
    frl_origin origin;
    bool has_classification;
    frl_classification classification;

    const frl_schema *schema; /* After a failure: for frl_error_format. It may be that of a payload. */
    frl_digest blob;          /* After a failure that frl_is_quarantined: the digest of the input. */
} frl_verdict;

/* Whether the input is of a kind or version that is not known here. Set it aside, and do not act on it. */
bool frl_is_quarantined(frl_status status);

/* Memory that always suffices for any call below on `len` bytes. Typical records need a few times `len`. */
size_t frl_record_memory(const frl_registry *registry, size_t len);

/* `kind` and `version` may be NULL, and then come from the record; name the kind if its records do not.
 * After a failure, cx->error tells what and where. It keeps no memory, but for an ID spelt with escapes. */
FRL_NODISCARD frl_status frl_record_validate(frl_context *cx, frl_verdict *out, const frl_records *records,
                                             const char *kind, const char *version, frl_json json);

/* The same for an entry that the caller has chosen, whatever its status. */
FRL_NODISCARD frl_status frl_record_validate_as(frl_context *cx, frl_verdict *out, const frl_records *records,
                                                const frl_kind *kind, frl_json json);

/* Encodes the kind's generated struct, if the kind may be written, and validates the text. The kind's rule
 * may first change `value` into its written form. `buf`, `cap` and `len` are those of N_encode. After any
 * failure but FRL_NO_SPACE, cx->error refers to the `*len` bytes of `buf`. */
FRL_NODISCARD frl_status frl_record_write(frl_context *cx, frl_verdict *out, const frl_records *records,
                                          const frl_kind *kind, void *value, char *buf, size_t cap,
                                          size_t *len);

#ifdef __cplusplus
}
#endif

#endif
