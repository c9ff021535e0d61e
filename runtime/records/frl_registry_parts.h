/* Walks a registry's own table, and then its parts. */
#ifndef FRL_REGISTRY_PARTS_H
#define FRL_REGISTRY_PARTS_H

#include "frl_kind.h"

/* Count `index` up from 0, until this gives NULL. */
FRL_INLINE const frl_registry *frli_registry_part(const frl_registry *registry, size_t index) {
    if (index == 0) return registry;
    return registry->parts ? registry->parts[index - 1] : NULL;
}

#endif
