#include "frl_id_text.h"

#include "internal/layers/frl_hex.h"

enum { UUID_LEN = 36, VERSION_BYTE = 6, VARIANT_BYTE = 8, RFC_VARIANT = 2 };

static const uint8_t group_bytes[] = {4, 2, 2, 2, 6};

static unsigned version_of(frl_origin origin) {
    return origin == FRL_LEGACY_IMPORT ? 5 : 7;
}

static bool is_prefix(frl_str prefix) {
    for (size_t i = 0; i < prefix.len; i++) {
        char c = prefix.text[i];
        if (!(c >= 'a' && c <= 'z') && !(i > 0 && c >= '0' && c <= '9')) return false;
    }
    return prefix.len > 0;
}

bool frl_uuid_parse(frl_uuid *out, frl_str text) {
    if (text.len != UUID_LEN) return false;
    const char *p = text.text;
    uint8_t *bytes = out->bytes;
    for (size_t group = 0; group < sizeof group_bytes; group++) {
        if ((group > 0 && *p++ != '-') || !frl_hex_read(bytes, group_bytes[group], p)) return false;
        bytes += group_bytes[group];
        p += 2 * (size_t)group_bytes[group];
    }
    return true;
}

frl_status frl_id_check(frl_str id, const char *prefix, frl_origin origin) {
    size_t len = strlen(prefix);
    frl_uuid uuid;
    if (id.len <= len || !is_prefix((frl_str){prefix, len}) || memcmp(id.text, prefix, len) != 0 ||
        id.text[len] != '_' || !frl_uuid_parse(&uuid, (frl_str){id.text + len + 1, id.len - len - 1}) ||
        uuid.bytes[VARIANT_BYTE] >> 6 != RFC_VARIANT)
        return FRL_PREFIX_KIND_MISMATCH;
    return (unsigned)uuid.bytes[VERSION_BYTE] >> 4 == version_of(origin) ? FRL_OK : FRL_INVALID_ID;
}

frl_status frli_id_prepare(size_t cap, const char *prefix) {
    if (!is_prefix(frl_str_of(prefix))) return FRL_INVALID_PREFIX;
    return cap < FRL_ID_SIZE(strlen(prefix)) ? FRL_NO_SPACE : FRL_OK;
}

void frli_id_write(char *out, const char *prefix, frl_uuid uuid, frl_origin origin) {
    uuid.bytes[VERSION_BYTE] = (uint8_t)(version_of(origin) << 4 | (uuid.bytes[VERSION_BYTE] & 0x0fU));
    uuid.bytes[VARIANT_BYTE] = (uint8_t)(RFC_VARIANT << 6 | (uuid.bytes[VARIANT_BYTE] & 0x3f));
    while (*prefix) *out++ = *prefix++;
    const uint8_t *bytes = uuid.bytes;
    for (size_t group = 0; group < sizeof group_bytes; group++) {
        *out++ = group == 0 ? '_' : '-';
        out = frl_hex_write(out, bytes, group_bytes[group]);
        bytes += group_bytes[group];
    }
    *out = '\0';
}
