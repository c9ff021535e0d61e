#include "internal/layers/frl_adapter.h"

static const frl_adapter adapters[] = {
    {"LegacyClaim", "claim_id", false, FRL_PUBLIC, "durable"},
    {"LegacyMechanism", "mechanism_id", false, FRL_PUBLIC, "durable"},
    {"LegacyQueueRecord", "id", true, FRL_PRIVATE_OPERATIONAL, "review_cycle"},
    {"LegacyRunState", "run_id", false, FRL_PRIVATE_OPERATIONAL, "review_cycle"},
};

const frl_uuid frl_import_namespace = {
    {0x5e, 0xa9, 0xf7, 0xa6, 0x8f, 0x4e, 0x4d, 0x37, 0xa6, 0xf8, 0xc9, 0xf4, 0xd5, 0xc2, 0x2c, 0x90}};

const frl_adapter *frl_adapter_find(frl_str kind) {
    for (size_t i = 0; i < sizeof adapters / sizeof *adapters; i++)
        if (FRL_EQUALS(kind, adapters[i].kind)) return &adapters[i];
    return NULL;
}

frl_status frl_adapter_id(char out[FRL_ENVELOPE_ID_SIZE], const frl_ports *ports, const frl_adapter *adapter,
                          frl_str key, frl_str source_path) {
    if (key.len == 0) return FRL_LEGACY_ID_MISSING;
    if (adapter->is_scoped && source_path.len == 0) return FRL_LEGACY_SCOPE_MISSING;
    const frl_str colon = {":", 1};
    const frl_str name[] = {frl_str_of(adapter->kind), colon, adapter->is_scoped ? source_path : key, colon,
                            key};
    return frl_id_import(out, FRL_ENVELOPE_ID_SIZE, ports, "rec", &frl_import_namespace, name,
                         adapter->is_scoped ? 5 : 3);
}
