/* Who may read what. A refusal has no cause, so that a caller cannot tell one reason from another. */
#include "frl_blobs.h"

#include "frl_classification.h"

static bool is_listed(const char *const *list, const char *wanted) {
    for (; list && *list; list++)
        if (FRL_EQUALS(frl_str_of(wanted), *list)) return true;
    return false;
}

frl_status frli_authorise(const frl_authority *authority, const char *resource) {
    if (!authority || !is_listed(authority->operations, "artifact.read")) return FRL_ACCESS_DENIED;
    if (resource && !is_listed(authority->resources, "*") && !is_listed(authority->resources, resource))
        return FRL_ACCESS_DENIED;
    return (unsigned)authority->ceiling < FRL_CLASSIFICATION_COUNT ? FRL_OK : FRL_UNKNOWN_CLASSIFICATION;
}

frl_status frli_check_ceiling(const frl_authority *authority, frl_classification classification) {
    return frl_classification_within(classification, authority->ceiling) ? FRL_OK : FRL_ACCESS_DENIED;
}
