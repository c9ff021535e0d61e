/* JSON text that this layer makes in the arena. */
#ifndef FRL_TEXTS_H
#define FRL_TEXTS_H

#include "frl_value.h"

frl_status frli_canon_in_arena(frl_context *cx, frl_json *out, const frl_profile *profile, frl_json json);

/* `text` as a JSON string. Fails only with FRL_NO_SPACE, and leaves the context's error alone. */
frl_status frli_quote_in_arena(frl_context *cx, frl_json *out, frl_str text);

#endif
