/* Writes the text of an ID, for new IDs and imported ones. */
#ifndef FRL_ID_TEXT_H
#define FRL_ID_TEXT_H

#include "frl_id.h"

/* Checks the prefix, and that its ID fits in `cap` bytes. */
frl_status frli_id_prepare(size_t cap, const char *prefix);

/* Sets the version and variant bits, and writes the ID. */
void frli_id_write(char *out, const char *prefix, frl_uuid uuid, frl_origin origin);

#endif
