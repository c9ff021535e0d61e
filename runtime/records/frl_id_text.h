/* What minting and importing share. */
#ifndef FRL_ID_TEXT_H
#define FRL_ID_TEXT_H

#include "frl_id.h"

/* Checks the prefix, and that its ID fits in `cap` bytes. */
frl_status frl_id_prepare(size_t cap, const char *prefix);

/* Sets the version and variant bits, and writes the ID. */
void frl_id_write(char *out, const char *prefix, frl_uuid uuid, frl_origin origin);

#endif
