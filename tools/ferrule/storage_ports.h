/* Chooses the storage port by the store's name: s3://BUCKET/PREFIX, or a folder. */
#ifndef CLI_STORAGE_PORTS_H
#define CLI_STORAGE_PORTS_H

#include "frl_store.h"

/* Refuses, and is false, if it cannot. `*out` comes zeroed, and may be closed either way. */
bool cli_open_storage(frl_storage_port *out, const char *name, frl_store_mode mode);
void cli_close_storage(frl_storage_port *storage);

#endif
