/* How the command reports its refusals. Each is a line on standard error that starts with [CODE]. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "frl_record.h"
#include "frl_refusal.h"

/* Returns CLI_REFUSED. */
int cli_refuse(frl_status status, const char *format, ...) __attribute__((format(printf, 2, 3)));

typedef struct cli_document {
    const char *path;
    size_t line; /* Of a document that is one line of its file; otherwise 0. */
    frl_json json;
} cli_document;

enum { CLI_LONGEST_CAUSE = 2048 };

/* A fault in a document, as a message that no longer needs its text. */
typedef struct cli_fault {
    const char *path;
    frl_error error;
    frl_position position; /* Its line is 0 if it is unknown. */
    char pointer[CLI_LONGEST_CAUSE], cause[CLI_LONGEST_CAUSE];
} cli_fault;

cli_fault cli_fault_in(cli_document document, const frl_error *error, const frl_schema *schema);

/* As cli_refuse_document. */
int cli_refuse_fault(cli_fault *fault, const frl_verdict *verdict, bool as_json);

/* Tells what is wrong with a document, and where. `verdict` may be NULL. With `as_json`, it also prints the
 * same as an object on standard output. Returns CLI_REFUSED. */
int cli_refuse_document(cli_document document, const frl_error *error, const frl_verdict *verdict,
                        bool as_json);

/* Refuses with `status` and what `why` says. `file` is the one that the call was given. Returns CLI_REFUSED.
 */
int cli_refuse_for(frl_status status, const char *file, const frl_refusal *why);

/* Prints `before`, and then the text as a JSON string, or null. Ill-formed UTF-8 becomes U+FFFD. */
void cli_print_json(const char *before, const char *text);

#endif
