/* The legacy kinds, and how each gets its envelope. */
#ifndef FRL_ADAPTER_H
#define FRL_ADAPTER_H

#include "frl_migrate.h"

typedef struct frl_adapter {
    const char *kind;
    const char *key_member;
    bool is_scoped; /* Its keys are unique only within one source file. */
    frl_classification classification;
    const char *retention;
} frl_adapter;

/* NULL for any other kind. */
const frl_adapter *frl_adapter_find(frl_str kind);

/* The namespace of all imported envelopes. */
extern const frl_uuid frl_import_namespace;

/* Writes the envelope's ID. `source_path` counts only if the adapter is scoped, and may otherwise be empty.
 * Fails with FRL_LEGACY_ID_MISSING or FRL_LEGACY_SCOPE_MISSING. */
FRL_NODISCARD frl_status frl_adapter_id(char out[FRL_ENVELOPE_ID_SIZE], const frl_ports *ports,
                                        const frl_adapter *adapter, frl_str key, frl_str source_path);

#endif
