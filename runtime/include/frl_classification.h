/* How sensitive content is. */
#ifndef FRL_CLASSIFICATION_H
#define FRL_CLASSIFICATION_H

#include "frl_kind.h"

#ifdef __cplusplus
extern "C" {
#endif

const char *frl_classification_name(frl_classification classification);

/* FRL_UNKNOWN_CLASSIFICATION for any other name. */
FRL_NODISCARD frl_status frl_classification_parse(frl_classification *out, frl_str name);

/* Whether the rank is at most the ceiling's. The two public ones rank the same, so never compare with `<`.
 * False if either is no classification. */
bool frl_classification_within(frl_classification classification, frl_classification ceiling);

#ifdef __cplusplus
}
#endif

#endif
