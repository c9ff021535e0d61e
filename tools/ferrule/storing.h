/* What the commands on a store share. */
#ifndef CLI_STORING_H
#define CLI_STORING_H

#include "command.h"
#include "frl_posix.h"
#include "report.h"

#define CLI_CEILING_OPTION                                                                                   \
    { "ceiling", "CLASS", "for reading: the highest classification that may be read" }

/* A job that shows its progress on a terminal. */
frl_job cli_job(const cli_call *call);

typedef struct cli_open {
    frl_storage_port storage;
    frl_store *store;
} cli_open;

/* Opens the store that `root` names, and sets `job->store`; or refuses, and is false. Close it either way. */
bool cli_open_store(cli_open *out, frl_job *job, const cli_call *call, const char *root, frl_store_mode mode,
                    const frl_algorithm *algorithm);
void cli_close_store(cli_open *open);

typedef int cli_store_action(const cli_call *call, frl_job *job);

/* Opens the store that `option` names, and returns the action's exit status. */
int cli_with_store(const cli_call *call, const char *option, frl_store_mode mode, cli_store_action *action);

/* Ends the process with CLI_WRONG_USAGE if the option was not given. */
const char *cli_required(const cli_call *call, const char *option);

/* The same if any option was given but those in the space-separated list. */
void cli_allow_only(const cli_call *call, const char *options);

/* Each refuses, and is false, if the option names no classification. The authority may read anything within
 * --ceiling. */
bool cli_classification(const cli_call *call, frl_classification *out, const char *option);
bool cli_authority(const cli_call *call, frl_authority *out);

typedef int cli_job_action(const cli_call *call, frl_job *job, cli_document document);

/* Reads the file, and returns the action's exit status. */
int cli_with_file(const cli_call *call, frl_job *job, const char *path, cli_job_action *action);

/* Tells why a call on `subject` failed. `subject.json` is the text that was handed in, if any. */
int cli_refuse_job(const frl_job *job, frl_status status, cli_document subject);

/* Prints the text as a line. Returns CLI_DONE. */
int cli_print_line(frl_json json);

#endif
