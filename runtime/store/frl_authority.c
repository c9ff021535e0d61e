/* A refusal has no detail, so that a caller cannot tell one reason from another. */
#include "frl_blobs.h"

#include "frl_classification.h"

static bool is_listed(const char *const *list, frl_str wanted) {
    for (; list && *list; list++)
        if (FRL_EQUALS(wanted, *list)) return true;
    return false;
}

frl_status frl_authorise(const frl_authority *authority, frl_str resource) {
    if (!authority || !is_listed(authority->operations, frl_str_of("artifact.read")) ||
        !(is_listed(authority->resources, resource) || is_listed(authority->resources, frl_str_of("*"))))
        return FRL_ACCESS_DENIED;
    return (unsigned)authority->ceiling < FRL_CLASSIFICATION_COUNT ? FRL_OK : FRL_UNKNOWN_CLASSIFICATION;
}

frl_status frl_check_ceiling(const frl_authority *authority, frl_classification classification) {
    return frl_classification_within(classification, authority->ceiling) ? FRL_OK : FRL_ACCESS_DENIED;
}
