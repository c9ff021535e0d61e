/* For the commands that work on one whole document. */
#ifndef CLI_DOCUMENT_H
#define CLI_DOCUMENT_H

#include "command.h"
#include "input.h"
#include "report.h"

typedef int cli_document_action(const cli_call *call, cli_document document);

/* Reads the file, and returns the action's exit status. A file that is unreadable or too large is refused. */
int cli_with_document(const cli_call *call, const char *path, cli_document_action *action);

/* The same for a caller that keeps the text, and then frees `out->json.text`. Returns the exit status. */
int cli_read_document(cli_document *out, const cli_call *call, const char *path);

/* The same for an input that is open. It closes it. */
int cli_take_document(cli_document *out, const cli_call *call, cli_input *input);

/* For an input that has failed, or is larger than --max-size. Closing it names a failure's cause. */
void cli_refuse_unread(const cli_call *call, const cli_input *input);

/* As frl_record_validate, in the command's context, which grows as needed. Gives that context, whose error is
 * the result. `entry` is that of frl_record_validate_as, or else NULL. */
frl_context *cli_validate_record(frl_verdict *out, const cli_call *call, const frl_kind *entry,
                                 frl_json json);

#endif
