/* The actions of `ferrule store` that have files of their own. */
#ifndef CLI_STORE_ACTIONS_H
#define CLI_STORE_ACTIONS_H

#include "storing.h"

cli_store_action cli_put_blob, cli_get_blob, cli_verify_blob, cli_remove_blob;
cli_store_action cli_list_store, cli_check_store, cli_gc_store, cli_sync_store;

/* Prints the blob's members, and ends the object that the caller has begun. Returns CLI_DONE. */
int cli_print_blob(const frl_blob *blob);

#endif
