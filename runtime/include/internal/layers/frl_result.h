/* How the layers above the core pass a failure on. */
#ifndef FRL_RESULT_H
#define FRL_RESULT_H

#include "frl_core.h"

/* Returns from the calling function unless `call` gives FRL_OK. */
#define FRL_REQUIRE(call)                                                                                    \
    do {                                                                                                     \
        frl_status required = (call);                                                                        \
        if (FRL_UNLIKELY(required != FRL_OK)) return required;                                               \
    } while (0)

/* Sets the context's error to a status that has no position in the input, and returns that status. */
FRL_INLINE frl_status frl_set_status(frl_context *cx, frl_status status) {
    cx->error = (frl_error){.status = status};
    return status;
}

#endif
