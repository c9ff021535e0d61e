/* How the calls of this layer fail. */
#ifndef FRL_OUTCOME_H
#define FRL_OUTCOME_H

#include "frl_core.h"

#define FRL_REQUIRE(call)                                                                                    \
    do {                                                                                                     \
        frl_status required = (call);                                                                        \
        if (FRL_UNLIKELY(required != FRL_OK)) return required;                                               \
    } while (0)

/* Records a result that concerns no one place in the input. */
FRL_INLINE frl_status frl_conclude(frl_context *cx, frl_status status) {
    cx->error = (frl_error){.status = status};
    return status;
}

#endif
