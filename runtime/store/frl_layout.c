#include "frl_layout.h"

#include "internal/layers/frl_hex.h"

/* Returns the end, where it has put a NUL. */
static char *append(char *out, const char *text) {
    size_t len = strlen(text);
    memcpy(out, text, len + 1);
    return out + len;
}

void frli_path_in(frli_path *out, const char *folder, const frl_digest *key, const char *suffix) {
    append(out->folder, folder);
    append(frl_hex_write(out->name, key->hash, sizeof key->hash), suffix);
}

void frli_body_path(frli_path *out, const frl_digest *digest, uint32_t copy) {
    char suffix[FRL_NAME_SIZE - FRLI_HEX_DIGITS] = "";
    char *start = suffix + sizeof suffix - 1;
    for (uint32_t rest = copy; rest > 0; rest /= 10) *--start = (char)('0' + rest % 10);
    if (copy > 0) *--start = '.';
    frli_path_in(out, frl_algorithm_name(digest->algorithm), digest, start);
    *frl_hex_write(append(out->folder + strlen(out->folder), "/"), digest->hash, 1) = '\0';
}

frl_locator frl_locator_of(const frl_digest *digest) {
    frli_path path;
    frli_body_path(&path, digest, 0);
    frl_locator locator;
    append(append(append(locator.text, path.folder), "/"), path.name);
    return locator;
}

bool frli_read_hash(frl_digest *out, frl_str text) {
    return text.len >= FRLI_HEX_DIGITS &&
           frl_hex_read(out->hash, sizeof out->hash, text.text + text.len - FRLI_HEX_DIGITS);
}

frl_status frli_key_of(const frl_job *job, frl_digest *out, const char *scope, frl_str name) {
    frl_hasher hasher;
    frl_hasher_begin(&hasher, job->store->records.ports, job->store->records.algorithm);
    frl_hasher_update(&hasher, scope, strlen(scope));
    frl_hasher_update(&hasher, name.text, name.len);
    return frl_hasher_finish(&hasher, out);
}

frl_status frli_id_path(const frl_job *job, frli_path *out, const char *folder, frl_str id) {
    frl_digest key;
    FRL_REQUIRE(frli_key_of(job, &key, "", id));
    frli_path_in(out, folder, &key, FRLI_JSON);
    return FRL_OK;
}

const frl_records *frli_records_of(const frl_store *store) {
    return &store->records;
}
