/* Trades a grant for a single-use token, and the token for a secret. The provider is a fake for conformance
 * tests: it lives in memory, and authenticates nobody. */
#ifndef FRL_CAPABILITY_H
#define FRL_CAPABILITY_H

#include "frl_record.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct frl_credential {
    frl_str id, secret;
} frl_credential;

typedef struct frl_resource {
    frl_str name;
    frl_classification classification;
} frl_resource;

/* "cap_", 43 characters of base64url and a NUL. */
#define FRL_TOKEN_SIZE 48

/* Private. One unspent token. */
typedef struct frl_token_slot {
    char token[FRL_TOKEN_SIZE];
    int64_t expiry_second;
    size_t grant_len; /* 0 if the slot is free. */
} frl_token_slot;

/* Fill it in, then call frl_provider_open. It borrows all it points to. With a lock port, threads may share
 * it. */
typedef struct frl_provider {
    const frl_records *records;
    const frl_credential *credentials;
    size_t credential_count;
    const frl_resource *resources;
    size_t resource_count;
    frl_token_slot *slots;
    size_t slot_count;
    char *grants; /* `grant_size` bytes for each slot, for the provider's own copy of the grant. */
    size_t grant_size;
} frl_provider;

/* Frees every slot. FRL_CAPABILITY_PROVIDER_INVALID for an empty or repeated key, a NULL secret, or a stray
 * classification. */
FRL_NODISCARD frl_status frl_provider_open(frl_provider *provider);

/* Writes a new token, which is empty after a failure. `now` is RFC 3339 text with a zone. It needs
 * frl_record_memory for the two records together, and keeps none. If all slots are taken, a token that has
 * expired is forgotten; failing that, or if the grant outgrows `grant_size`, the result is FRL_NO_SPACE. */
FRL_NODISCARD frl_status frl_capability_issue(frl_context *cx, char token[FRL_TOKEN_SIZE],
                                              frl_provider *provider, frl_json grant, frl_json credential_ref,
                                              frl_str audience, frl_str now);

/* What the bearer of a token wants to do. */
typedef struct frl_capability_use {
    frl_str audience, operation, resource, work_order_id, attempt_id;
} frl_capability_use;

/* `operation` and `resource` are those of the use, and the rest lies in the arena. */
typedef struct frl_lease {
    frl_str credential_id, operation, resource;
    struct frl_leased_secret *sealed; /* Private. */
} frl_lease;

/* Spends the token, even if the use is then refused. After a failure `out` is zeroed. It needs `grant_size`
 * bytes, the memory to parse as many, and room for the secret. */
FRL_NODISCARD frl_status frl_capability_resolve(frl_context *cx, frl_lease *out, frl_provider *provider,
                                                frl_str token, const frl_capability_use *use, frl_str now);

/* The lease's own copy of the secret; `text` is NULL once it is released. */
frl_str frl_lease_secret(const frl_lease *lease);

/* Describes the lease without its secret, as snprintf would. */
size_t frl_lease_format(char *out, size_t cap, const frl_lease *lease);

/* Wipes the copy of the secret. Call it before the context is reset. */
void frl_lease_release(frl_lease *lease);

#ifdef __cplusplus
}
#endif

#endif
