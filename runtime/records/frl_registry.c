#include "frl_registry.h"

#include "frl_registry_parts.h"

/* Most names differ in their first bytes, so this compares without calling strlen first. */
FRL_INLINE int compare_name(const frl_kind *kind, frl_str name) {
    const unsigned char *own = (const unsigned char *)kind->name;
    size_t i = 0;
    for (; i < name.len && own[i]; i++)
        if (own[i] != (unsigned char)name.text[i]) return own[i] - (unsigned char)name.text[i];
    return (own[i] != 0) - (i < name.len);
}

/* Finds the first of a kind's entries, which are adjacent, and returns their number. */
static size_t find_in_part(const frl_kind **first, const frl_registry *registry, frl_str name) {
    size_t low = 0;
    for (size_t high = registry->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_name(&registry->kinds[middle], name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == registry->count) return 0;
    *first = registry->kinds + low;
    size_t count = 0;
    while (low + count < registry->count && compare_name(*first + count, name) == 0) count++;
    return count;
}

static size_t find_versions(const frl_kind **first, const frl_registry *registry, frl_str name) {
    size_t count = 0;
    const frl_registry *part;
    for (size_t i = 0; count == 0 && (part = frli_registry_part(registry, i)); i++)
        count = find_in_part(first, part, name);
    return count;
}

const frl_kind *frl_registry_entry(const frl_registry *registry, frl_str name, frl_str version) {
    const frl_kind *kind = NULL;
    for (size_t count = find_versions(&kind, registry, name); count > 0; count--, kind++)
        if (FRL_EQUALS(version, kind->version)) return kind;
    return NULL;
}

frl_status frl_registry_resolve(const frl_kind **out, const frl_registry *registry, frl_str name,
                                frl_str version, frl_purpose purpose) {
    const frl_kind *kind = NULL;
    size_t count = find_versions(&kind, registry, name);
    *out = NULL;
    if (count == 0) return FRL_UNKNOWN_KIND;
    for (; count > 0; count--, kind++) {
        bool is_active = kind->lifecycle == FRL_LIFECYCLE_ACTIVE;
        if (version.text ? !FRL_EQUALS(version, kind->version) : !is_active) continue;
        if (!is_active && (kind->lifecycle != FRL_LIFECYCLE_DEPRECATED || purpose != FRL_FOR_READING))
            return FRL_SCHEMA_INACTIVE;
        *out = kind;
        return FRL_OK;
    }
    return version.text ? FRL_UNSUPPORTED_MAJOR : FRL_SCHEMA_INACTIVE;
}

const frl_kind *frl_registry_find(const frl_registry *registry, frl_str name) {
    const frl_kind *kind = NULL;
    size_t count = find_versions(&kind, registry, name);
    if (count == 0) return NULL;
    while (--count > 0 && kind->lifecycle != FRL_LIFECYCLE_ACTIVE) kind++;
    return kind;
}

const char *frl_registry_digest(const frl_registry *registry, frl_algorithm algorithm) {
    if ((unsigned)algorithm >= FRL_ALGORITHM_COUNT) return NULL;
    return registry->full_digests[algorithm] ? registry->full_digests[algorithm]
                                             : registry->digests[algorithm];
}

bool frl_registry_has_digest(const frl_registry *registry, frl_algorithm algorithm, frl_str stated) {
    const char *full = frl_registry_digest(registry, algorithm);
    if (!full) return false;
    const char *of_file = registry->digests[algorithm];
    return FRL_EQUALS(stated, full) || (of_file && FRL_EQUALS(stated, of_file));
}

const char *frl_lifecycle_name(frl_lifecycle lifecycle) {
    static const char *const names[] = {"draft", "registered", "active", "deprecated", "retired"};
    return (size_t)lifecycle < sizeof names / sizeof *names ? names[lifecycle] : "?";
}

const char *frl_compatibility_name(frl_compatibility compatibility) {
    static const char *const names[] = {"exact", "backward-additive", "legacy-adapter"};
    return (size_t)compatibility < sizeof names / sizeof *names ? names[compatibility] : "?";
}
