/* Typed IDs: a prefix, an underscore and a UUID. */
#ifndef FRL_ID_H
#define FRL_ID_H

#include "frl_bytes.h"
#include "frl_ports.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Room for an ID and its NUL. */
#define FRL_ID_SIZE(prefix_len) ((size_t)(prefix_len) + sizeof "_01234567-0123-0123-0123-0123456789ab")

/* A native ID holds a UUIDv7, and an imported one a UUIDv5. */
typedef enum frl_origin { FRL_NATIVE, FRL_LEGACY_IMPORT } frl_origin;

/* Takes lowercase hex, grouped 8-4-4-4-12. */
bool frl_uuid_parse(frl_uuid *out, frl_str text);

/* FRL_PREFIX_KIND_MISMATCH for another form or prefix, and FRL_INVALID_ID for another origin's version. */
FRL_NODISCARD frl_status frl_id_check(frl_str id, const char *prefix, frl_origin origin);

/* Set `ports`, and zero the rest. With a lock port, threads may share it and a forked child may keep it. */
typedef struct frl_id_generator {
    const frl_ports *ports;
    /* Private: the last UUID, and the process that made it. */
    bool has_last;
    uint16_t random_high;
    uint64_t random_low, unix_ms, generation;
} frl_id_generator;

/* Writes an ID whose UUID is above all that this generator has given, and a NUL. Fails with
 * FRL_INVALID_PREFIX, FRL_NO_SPACE, FRL_CLOCK_RANGE or FRL_ENTROPY_RANGE, and then changes nothing. */
FRL_NODISCARD frl_status frl_id_new(frl_id_generator *generator, char *out, size_t cap, const char *prefix);

/* Writes the ID that a name has in a namespace, and a NUL. The name is its parts joined, and if that is
 * empty the result is FRL_INVALID_ID. */
FRL_NODISCARD frl_status frl_id_import(char *out, size_t cap, const frl_ports *ports, const char *prefix,
                                       const frl_uuid *name_space, const frl_str *parts, size_t part_count);

#ifdef __cplusplus
}
#endif

#endif
