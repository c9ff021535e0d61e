/* Finds kinds in a table. */
#ifndef FRL_REGISTRY_H
#define FRL_REGISTRY_H

#include "frl_kind.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum frl_purpose { FRL_FOR_READING, FRL_FOR_WRITING } frl_purpose;

/* Fails with FRL_UNKNOWN_KIND, FRL_UNSUPPORTED_MAJOR or FRL_SCHEMA_INACTIVE, and `*out` is then NULL. A
 * version whose `text` is NULL stands for the active one. */
FRL_NODISCARD frl_status frl_registry_resolve(const frl_kind **out, const frl_registry *registry,
                                              frl_str name, frl_str version, frl_purpose purpose);

/* The kind's active entry, or else its last whatever the status; NULL if it has none. */
const frl_kind *frl_registry_find(const frl_registry *registry, frl_str name);

/* The entry of exactly this version, whatever its status; NULL if there is none. */
const frl_kind *frl_registry_entry(const frl_registry *registry, frl_str name, frl_str version);

/* The digest that binds a receipt to this registry. It covers the registry's file, and each inherited entry
 * with its schema. NULL for a table of only some of the kinds. */
const char *frl_registry_digest(const frl_registry *registry, frl_algorithm algorithm);

/* Whether a stored receipt's digest is this registry's. Receipts of release 0.1 cover only the file. */
bool frl_registry_has_digest(const frl_registry *registry, frl_algorithm algorithm, frl_str stated);

/* As the registry file spells them. */
const char *frl_lifecycle_name(frl_lifecycle lifecycle);
const char *frl_compatibility_name(frl_compatibility compatibility);

#ifdef __cplusplus
}
#endif

#endif
