/* Digests of bytes as they are (blobs), and of JSON values in canonical form (records).
 *
 * A hash port that is missing or fails gives FRL_INTERNAL_ERROR. */
#ifndef FRL_DIGEST_H
#define FRL_DIGEST_H

#include "frl_kind.h"
#include "frl_ports.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct frl_digest {
    frl_algorithm algorithm;
    uint8_t hash[32];
} frl_digest;

/* The algorithm, a colon, 64 hex digits and a NUL. FRL_EQUALS takes it as it does any string. */
typedef struct frl_digest_text {
    size_t len;
    char text[sizeof "blake2b-256:" + 64];
} frl_digest_text;

const char *frl_algorithm_name(frl_algorithm algorithm);

/* Both give FRL_INVALID_DIGEST for any other spelling. */
FRL_NODISCARD frl_status frl_algorithm_parse(frl_algorithm *out, frl_str name);
FRL_NODISCARD frl_status frl_digest_parse(frl_digest *out, frl_str text);

frl_digest_text frl_digest_format(const frl_digest *digest);
bool frl_digest_equal(const frl_digest *a, const frl_digest *b);

/* A blob digest in progress. Once begun it must be finished, since its port may hold resources. */
typedef struct frl_hasher {
    const frl_hash_port *port;
    frl_algorithm algorithm;
    frl_hash_state state;
} frl_hasher;

void frl_hasher_begin(frl_hasher *hasher, const frl_ports *ports, frl_algorithm algorithm);
void frl_hasher_update(frl_hasher *hasher, const void *bytes, size_t len);
FRL_NODISCARD frl_status frl_hasher_finish(frl_hasher *hasher, frl_digest *out);

FRL_NODISCARD frl_status frl_digest_blob(frl_digest *out, const frl_ports *ports, frl_algorithm algorithm,
                                         const void *bytes, size_t len);

/* Needs FRL_CANON_MEMORY(json.len), and keeps none. */
FRL_NODISCARD frl_status frl_digest_record(frl_context *cx, frl_digest *out, const frl_ports *ports,
                                           frl_algorithm algorithm, const frl_profile *profile,
                                           frl_json json);

/* The same with one member left out, if it is there. `path` lists the names that lead to it, and ends in
 * NULL. */
FRL_NODISCARD frl_status frl_digest_record_without(frl_context *cx, frl_digest *out, const frl_ports *ports,
                                                   frl_algorithm algorithm, const frl_profile *profile,
                                                   frl_json json, const char *const *path);
#define FRL_DIGEST_WITHOUT_MEMORY(len)                                                                       \
    FRL_MEMORY_SUM(FRL_CANON_MEMORY(len), FRL_LENGTH(len) + FRL_ALIGNMENT_MEMORY)

#ifdef __cplusplus
}
#endif

#endif
