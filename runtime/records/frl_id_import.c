/* UUIDv5 (RFC 9562). */
#include "frl_id_text.h"

#include "internal/layers/frl_result.h"

frl_status frl_id_import(char *out, size_t cap, const frl_ports *ports, const char *prefix,
                         const frl_uuid *name_space, const frl_str *parts, size_t part_count) {
    FRL_REQUIRE(frli_id_prepare(cap, prefix));
    size_t name_len = 0;
    for (size_t i = 0; i < part_count; i++) name_len += parts[i].len;
    if (name_len == 0) return FRL_INVALID_ID;

    const frl_hash_port *sha1 = ports->sha1;
    if (!sha1) return FRL_INTERNAL_ERROR;
    frl_hash_state state;
    sha1->begin(sha1->user, &state);
    sha1->update(sha1->user, &state, name_space->bytes, sizeof name_space->bytes);
    for (size_t i = 0; i < part_count; i++)
        if (parts[i].len > 0) sha1->update(sha1->user, &state, parts[i].text, parts[i].len);
    uint8_t hash[20];
    if (!sha1->finish(sha1->user, &state, hash)) return FRL_INTERNAL_ERROR;

    frl_uuid uuid;
    memcpy(uuid.bytes, hash, sizeof uuid.bytes);
    frli_id_write(out, prefix, uuid, FRL_LEGACY_IMPORT);
    return FRL_OK;
}
