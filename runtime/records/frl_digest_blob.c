#include "frl_digest.h"

void frl_hasher_begin(frl_hasher *hasher, const frl_ports *ports, frl_algorithm algorithm) {
    hasher->port = NULL;
    if (ports && algorithm == FRL_SHA256) hasher->port = ports->sha256;
    if (ports && algorithm == FRL_BLAKE2B_256) hasher->port = ports->blake2b_256;
    hasher->algorithm = algorithm;
    if (hasher->port) hasher->port->begin(hasher->port->user, &hasher->state);
}

void frl_hasher_update(frl_hasher *hasher, const void *bytes, size_t len) {
    if (hasher->port && len > 0) hasher->port->update(hasher->port->user, &hasher->state, bytes, len);
}

frl_status frl_hasher_finish(frl_hasher *hasher, frl_digest *out) {
    const frl_hash_port *port = hasher->port;
    out->algorithm = hasher->algorithm;
    return port && port->finish(port->user, &hasher->state, out->hash) ? FRL_OK : FRL_INTERNAL_ERROR;
}

frl_status frl_digest_blob(frl_digest *out, const frl_ports *ports, frl_algorithm algorithm,
                           const void *bytes, size_t len) {
    frl_hasher hasher;
    frl_hasher_begin(&hasher, ports, algorithm);
    frl_hasher_update(&hasher, bytes, len);
    return frl_hasher_finish(&hasher, out);
}
