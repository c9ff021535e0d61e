/* The constant table that ferrule-gen makes of a registry. It holds types only, so a table needs just the
 * core. */
#ifndef FRL_KIND_H
#define FRL_KIND_H

#include "frl_value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum frl_algorithm { FRL_BLAKE2B_256, FRL_SHA256 } frl_algorithm;
#define FRL_ALGORITHM_COUNT 2

/* From the least sensitive to the most: the constant, and its name in records. */
#define FRL_CLASSIFICATIONS(X)                                                                               \
    X(PUBLIC, "public")                                                                                      \
    X(PUBLIC_DERIVED, "public_derived")                                                                      \
    X(PRIVATE_OPERATIONAL, "private_operational")                                                            \
    X(PRIVATE_HUMAN, "private_human")                                                                        \
    X(RESTRICTED_SOURCE, "restricted_source")                                                                \
    X(SECRET_REFERENCE, "secret_reference")

/* FRL_PUBLIC and so on. */
typedef enum frl_classification {
#define FRL_ENUMERATOR(NAME, name) FRL_##NAME,
    FRL_CLASSIFICATIONS(FRL_ENUMERATOR)
#undef FRL_ENUMERATOR
} frl_classification;
#define FRL_CLASSIFICATION_COUNT (FRL_SECRET_REFERENCE + 1)

typedef enum frl_lifecycle {
    FRL_LIFECYCLE_DRAFT,
    FRL_LIFECYCLE_REGISTERED,
    FRL_LIFECYCLE_ACTIVE,     /* Read and written. */
    FRL_LIFECYCLE_DEPRECATED, /* Only read. */
    FRL_LIFECYCLE_RETIRED
} frl_lifecycle;

typedef enum frl_compatibility {
    FRL_COMPATIBILITY_EXACT,
    FRL_COMPATIBILITY_BACKWARD_ADDITIVE,
    FRL_COMPATIBILITY_LEGACY_ADAPTER
} frl_compatibility;

/* Where there is no operating system, a table leaves out what would only cost flash. */
#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32)
#define FRL_HAS_OS 1
#define FRL_WITH_OS(pointer) pointer
#else
#define FRL_HAS_OS 0
#define FRL_WITH_OS(pointer) NULL
#endif

struct frl_rule;
struct frl_stream;

/* One version of one kind: its registry entry, and the code compiled from its schema. */
typedef struct frl_kind {
    const char *name, *version;
    const char *id_prefix; /* NULL if its records have no typed ID. */
    /* These describe the project's files, and are NULL unless FRL_HAS_OS. */
    const char *owner_spec;
    const char *schema_path, *schema_id;
    const char *schema_digest;       /* Of the very bytes that were compiled. */
    const char *const *golden_paths; /* Ends in NULL. */

    frl_lifecycle lifecycle;
    frl_compatibility compatibility;
    unsigned classifications;   /* A bit for each permitted frl_classification; 0 turns the check off. */
    bool has_version, has_kind; /* Whether its records state "schema_version" and "kind". */
    bool is_inherited;          /* One of ferrule's own kinds in a host's table. The host lacks its files. */
    bool needs_rule;            /* Its records are refused unless a rule is given for it. */
    const struct frl_rule *rules; /* The host's list (frl_rule.h), or NULL. */

    const frl_profile *profile;
    const frl_schema *schema;
    size_t size; /* Of the generated struct. */
    frl_status (*validate)(frl_context *cx, const char *json, size_t len);
    frl_status (*parse)(frl_context *cx, void *out, const char *json, size_t len);
    frl_status (*encode)(frl_context *cx, const void *in, char *buf, size_t cap, size_t *len);
    void (*validate_begin)(frl_context *cx, struct frl_stream *in); /* NULL unless FRL_HAS_OS. */
    size_t (*memory)(size_t len); /* Always suffices to parse `len` bytes and then encode as many. */
} frl_kind;

typedef struct frl_registry {
    const frl_kind *kinds; /* In byte order of name, then version. */
    size_t count;
    const char *path; /* The registry's file, from the project root; NULL unless FRL_HAS_OS. */
    const char *digests[FRL_ALGORITHM_COUNT];      /* That file's blob digest in each algorithm. */
    const char *full_digests[FRL_ALGORITHM_COUNT]; /* See frl_registry_digest. */
    bool omits_bootstrap;                          /* Only changes the message of FRL_UNKNOWN_KIND. */
    /* A NULL-terminated list of further tables to look in, or NULL. Each kind is taken from the first table
     * that has it. The parts of a part are not searched. */
    const struct frl_registry *const *parts;
} frl_registry;

#ifdef __cplusplus
}
#endif

#endif
