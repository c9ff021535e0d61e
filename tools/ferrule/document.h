/* For the commands that work on one whole document. */
#ifndef CLI_DOCUMENT_H
#define CLI_DOCUMENT_H

#include "command.h"
#include "report.h"

typedef int cli_document_action(const cli_call *call, cli_document document);

/* Reads the file, and returns the action's exit status. A file that is unreadable or too large is refused. */
int cli_with_document(const cli_call *call, const char *path, cli_document_action *action);

#endif
